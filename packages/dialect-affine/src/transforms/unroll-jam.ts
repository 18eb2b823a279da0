import { type Block, type Builder, Mapping, type Operation, option } from "@terrace-ir/ir-core";
import { boundOperands, isInnermost, outermostLoops } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { fitsCopies, type Grouped, groupIterations, promoteSingleIteration, withIterations } from "./unroll.ts";

/** The loops of a body, and of theirs, that the copies will share. */
function jammedLoops(body: Block): affine.ForOp[] {
  const loops = body.operations.flatMap((op) => affine.For.match(op) ?? []);
  return loops.flatMap((loop) => [loop, ...jammedLoops(loop.region.entry)]);
}

/** The same range in terms of the first copy's values. */
function mappedRange(loop: affine.ForOp, mapping: Mapping): affine.Range {
  const mapped = ({ map, operands }: affine.ValueMap): affine.ValueMap => ({ map, operands: mapping.getAll(operands) });
  return { from: mapped(affine.lowerBound(loop)), to: mapped(affine.upperBound(loop)), step: loop.step };
}

function jamLoop(b: Builder, loop: affine.ForOp, copies: readonly Mapping[]): void {
  const width = loop.inits.length;
  const body = loop.region.entry;
  const inits = copies.flatMap((copy) => copy.getAll(loop.inits));
  const results = affine.forLoop(b, { ...mappedRange(loop, copies[0]), inits }, (b, variable, carried) => {
    for (const [i, copy] of copies.entries()) {
      copy.setAll(body.arguments, [variable, ...carried.slice(i * width, (i + 1) * width)]);
    }
    jamBody(b, body, copies);
    return copies.flatMap((copy) => copy.getAll(affine.yieldedBy(body)));
  });
  for (const [i, copy] of copies.entries()) copy.setAll(loop.results, results.slice(i * width));
}

/** Copies each run of ops between two loops once for each iteration, and each loop once for all. */
function jamBody(b: Builder, body: Block, copies: readonly Mapping[]): void {
  let run: Operation[] = [];
  for (const op of body.operations) {
    const loop = affine.For.match(op);
    if (loop || op === body.last) {
      for (const copy of copies) for (const each of run) b.clone(each, copy);
      run = [];
    } else run.push(op);
    if (loop) jamLoop(b, loop, copies);
  }
}

/** Whether each loop inside runs over the same range in all iterations of `loop`. */
function hasUniformLoops(loop: affine.ForOp): boolean {
  const inner = jammedLoops(loop.region.entry);
  const shared = new Set(inner.map(affine.inductionVariable));
  return inner.flatMap(boundOperands).every((value) => shared.has(value) || !loop.operation.defines(value));
}

/**
 * Runs `factor` iterations of a loop together, through one copy of each loop inside it. It declines where the bounds of
 * those depend on the loop. `Legality.unrollAndJam` tells whether it keeps the results.
 */
export function unrollAndJam(loop: affine.ForOp, factor: number): Grouped | undefined {
  if (factor < 2 || loop.inits.length > 0 || !fitsCopies(loop, factor) || !hasUniformLoops(loop)) return undefined;
  const body = loop.region.entry;
  return groupIterations(loop, factor, (b, first) =>
    withIterations(b, first, { count: factor, step: loop.step }, (variables) => {
      const copies = variables.map((variable) => new Mapping(body.arguments, [variable]));
      jamBody(b, body, copies);
      return [];
    }),
  );
}

export const loopUnrollJam = defineLoopPass({
  name: "affine-loop-unroll-jam",
  summary: "Unrolls the outermost loop of each nest that allows it, and fuses the copies of the loops inside.",
  options: { unrollJamFactor: option.integer("How many iterations become one.", 4, 1) },
  run(root, { unrollJamFactor }, legality) {
    const pending = outermostLoops(root);
    for (const loop of pending) {
      if (isInnermost(loop)) continue;
      const factor = Math.min(unrollJamFactor, affine.constantTripCount(loop) ?? Infinity);
      const jammed = legality.unrollAndJam(loop, factor) ? undefined : unrollAndJam(loop, factor);
      if (!jammed) pending.push(...outermostLoops(loop.region));
      promoteSingleIteration(jammed?.remainder);
      promoteSingleIteration(jammed?.main);
    }
  },
});
