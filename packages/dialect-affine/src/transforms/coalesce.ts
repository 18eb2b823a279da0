// affine.for %i = 0 to 4 {              affine.for %k = 0 to 32 {
//   affine.for %j = 0 to 8 {      =>      affine.load %m[%k floordiv 8, %k mod 8]
//     affine.load %m[%i, %j]
import { type AffineExpr, affineConstant, type Block, Builder, definePass } from "@terrace-ir/ir-core";
import { outermostLoops } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { coalesceCountedLoops, handsThrough } from "./coalesce-scf.ts";
import { moveBody, substitute } from "./ranges.ts";

/** Whether a loop's range is made of symbols from outside `outermost`, so that its trip count can divide. */
function isBox(loop: affine.ForOp, outermost: affine.ForOp): boolean {
  return [affine.lowerBound(loop), affine.upperBound(loop)]
    .map(affine.composed)
    .every(({ map, operands }) => map.dimCount === 0 && !operands.some((value) => outermost.operation.defines(value)));
}

/** The loops from `loop` inwards that hold nothing but the next, hand their carried values through it, and form a box. */
function boxNest(loop: affine.ForOp): affine.ForOp[] {
  const band: affine.ForOp[] = [];
  for (let next: affine.ForOp | undefined = loop; next && isBox(next, loop); ) {
    band.push(next);
    const body: Block = next.region.entry;
    const inner = body.first?.next === body.last ? affine.For.match(body.first) : undefined;
    next = inner && handsThrough(body, inner.inits, inner.results) ? inner : undefined;
  }
  return band;
}

/** Replaces a perfect nest over a box with one loop, in the same order, and returns it. */
function coalesce(band: readonly affine.ForOp[]): affine.ForOp {
  const [{ operation, inits }] = band;
  const b = Builder.before(operation);
  const inputs = new affine.Inputs();
  const starts = band.map((loop) => inputs.of(affine.max(b, affine.lowerBound(loop))));
  // Two negative counts would have a positive product.
  const counts = band.map((loop, k) => {
    const span = inputs.of(affine.min(b, affine.upperBound(loop))).sub(starts[k]);
    return inputs.of(affine.max(b, inputs.map([span.ceilDiv(loop.step), affineConstant(0)])));
  });
  const to = inputs.map([counts.reduce((product, count) => product.mul(count))]);
  const innermost = band[band.length - 1];
  const loop = affine.createFor(b, { from: 0, to, inits }, (b, _, carried) =>
    moveBody(b, innermost, [affine.inductionVariable(innermost), ...carried]),
  );
  let outer: AffineExpr = inputs.of(affine.inductionVariable(loop));
  for (const [k, old] of [...band.entries()].reverse()) {
    const position = k === 0 ? outer : outer.mod(counts[k]);
    substitute(affine.inductionVariable(old), inputs.map([position.mul(old.step).add(starts[k])]));
    outer = outer.floorDiv(counts[k]);
  }
  operation.replaceWith(loop.results);
  return loop;
}

export const loopCoalescing = definePass({
  name: "affine-loop-coalescing",
  summary: "Turns each perfect nest whose bounds do not depend on each other into one loop.",
  run(root) {
    coalesceCountedLoops(root);
    const pending = outermostLoops(root);
    for (const loop of pending) {
      const band = boxNest(loop);
      const total = band.reduce((product, each) => product * (affine.constantTripCount(each) ?? 1), 1);
      const coalesces = band.length > 1 && total > 0 && Number.isSafeInteger(total);
      pending.push(...outermostLoops((coalesces ? coalesce(band) : loop).region));
    }
  },
});
