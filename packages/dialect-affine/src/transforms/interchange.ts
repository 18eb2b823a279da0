import { type AffineExpr, Builder, option } from "@terrace-ir/ir-core";
import type { Legality } from "../analysis/legality.ts";
import { boundOperands, hasInvariantBounds, outermostLoops, perfectNest } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { extremumOf, moveBody, splitLinear, tightened } from "./ranges.ts";

/** Elimination squares the number of constraints at worst, so it stops here. */
const MAX_CONSTRAINTS = 64;

interface Limits {
  readonly lowers: AffineExpr[];
  readonly uppers: AffineExpr[];
}

/**
 * The bounds of each variable in terms of those before it, by Fourier-Motzkin elimination. `constraints` must not be
 * negative. Each of them becomes a bound of its last variable, so the points are exactly those that meet them.
 */
function limitsInOrder(constraints: readonly AffineExpr[], variables: readonly AffineExpr[]): Limits[] | undefined {
  const limits: Limits[] = [];
  let open = constraints;
  for (const variable of variables.toReversed()) {
    const parts = open.flatMap((constraint) => splitLinear(constraint, [variable]) ?? []);
    if (parts.length < open.length || parts.length > MAX_CONSTRAINTS) return undefined;
    const solved = parts.map(({ coefficients: [factor], rest }) => ({ factor, rest }));
    const [below, above] = [solved.filter(({ factor }) => factor > 0n), solved.filter(({ factor }) => factor < 0n)];
    limits.unshift({
      lowers: below.map(({ factor, rest }) => rest.neg().ceilDiv(factor)),
      uppers: above.map(({ factor, rest }) => rest.floorDiv(-factor).add(1)),
    });
    const joined = below.flatMap((low) =>
      above.map((high) => low.rest.mul(-high.factor).add(high.rest.mul(low.factor))),
    );
    const free = solved.flatMap(({ factor, rest }) => (factor === 0n ? rest : []));
    open = [...new Set([...free, ...joined.map(affine.simplifyExpr)])];
  }
  return limits;
}

/** The range of each loop in the new order, still in terms of the old variables. */
function rangesInOrder(band: readonly affine.ForOp[], order: readonly number[]): affine.LoopRange[] | undefined {
  const used = new Set(band.flatMap(boundOperands));
  const isCoupled = (loop: affine.ForOp): boolean =>
    !hasInvariantBounds(loop, band[0]) || used.has(affine.inductionVariable(loop));
  const reordered = order.map((k) => band[k]);
  const coupled = reordered.filter(isCoupled);
  if (coupled.some(({ step }) => step > 1)) return undefined;
  const inputs = new affine.Inputs();
  const variables = coupled.map((loop) => inputs.of(affine.inductionVariable(loop)));
  const constraints = coupled.flatMap((loop, k) => [
    ...inputs.results(affine.lowerBound(loop)).map((lower) => variables[k].sub(lower)),
    ...inputs.results(affine.upperBound(loop)).map((upper) => upper.sub(variables[k]).sub(1)),
  ]);
  const limits = limitsInOrder(constraints, variables);
  if (!limits) return undefined;
  return reordered.map((loop) => {
    if (!isCoupled(loop)) return affine.rangeOf(loop);
    const { lowers, uppers } = limits[coupled.indexOf(loop)];
    return { from: extremumOf("max", inputs.map(lowers)), to: extremumOf("min", inputs.map(uppers)), step: 1 };
  });
}

function isPermutation(order: readonly number[]): boolean {
  return order.every((_, k) => order.includes(k));
}

/**
 * Rebuilds a perfect nest with `band[order[0]]` outermost, and so on, and returns the new loops. Bounds may be linear in
 * the band's variables where the steps are 1; it declines for others. `Legality.permute` tells whether it keeps the results.
 */
export function interchange(band: readonly affine.ForOp[], order: readonly number[]): affine.ForOp[] | undefined {
  const { operation } = band[0];
  if (order.length !== band.length || !isPermutation(order)) {
    throw operation.error(`heads ${band.length} loops, which [${order.join(", ")}] does not put in an order`);
  }
  const ranges = band.every(({ inits }) => inits.length === 0) && rangesInOrder(band, order);
  if (!ranges) return undefined;
  const loops: affine.ForOp[] = [];
  let b = Builder.before(operation);
  for (const [position, k] of order.entries()) {
    const loop = affine.createFor(b.withLocation(band[k].operation.location), ranges[position], () => {});
    loops.push(loop);
    b = Builder.before(loop.region.entry.terminator);
  }
  const innermost = band[band.length - 1];
  moveBody(b, innermost, innermost.region.entry.arguments);
  for (const [position, k] of order.entries()) {
    affine.inductionVariable(band[k]).replaceAllUsesWith(affine.inductionVariable(loops[position]));
  }
  operation.erase();
  for (const loop of loops) {
    const { from, to } = affine.rangeOf(loop);
    affine.setBounds(loop, { from: tightened("max", from, loop.operation), to: tightened("min", to, loop.operation) });
  }
  return loops;
}

/** The loops by falling cost as the innermost one: each access that a loop moves across rows counts against it. */
function orderForLocality(band: readonly affine.ForOp[], legality: Legality): number[] {
  const accesses = legality.accessesIn(band[0].operation);
  const costs = band.map((loop) => {
    const inputs = new affine.Inputs();
    const variable = inputs.of(affine.inductionVariable(loop));
    const rows = accesses.flatMap(({ subscripts }) => (subscripts ? [inputs.results(subscripts).slice(0, -1)] : []));
    return rows.filter((row) => row.some((subscript) => subscript.contains(variable))).length;
  });
  return [...band.keys()].sort((a, b) => costs[b] - costs[a]);
}

export const loopInterchange = defineLoopPass({
  name: "affine-loop-interchange",
  summary: "Reorders the loops of each perfect nest, by default so that the innermost ones walk along rows.",
  options: { permutation: option.integers("The old position of each of the outer loops, in their new order.") },
  run(root, { permutation }, legality) {
    if (!isPermutation(permutation)) {
      throw root.error(`cannot have its loops ordered by [${permutation.join(", ")}], which is not a permutation`);
    }
    const pending = outermostLoops(root);
    for (const loop of pending) {
      const nest = perfectNest(loop);
      pending.push(...outermostLoops(nest[nest.length - 1].region));
      const order = permutation.length > 0 ? permutation : orderForLocality(nest, legality);
      const band = nest.slice(0, order.length);
      if (band.length < order.length || order.every((k, position) => k === position)) continue;
      if (!legality.permute(band, order)) interchange(band, order);
    }
  },
});
