import { Builder, collect, Mapping, type Operation, option, type Value } from "@terrace-ir/ir-core";
import { innermostLoops, opCount } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { composeIntoUsers } from "./canonicalize.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { allNonNegative, copyLoop, extremumOf, MAX_COPIED_OPS, tightened } from "./ranges.ts";

/** Builds several iterations of a loop, given the variable of the first, and returns what the last one carries on. */
export type GroupBuilder = (b: Builder, first: Value, carried: readonly Value[]) => readonly Value[];

/** The loops that stand where one stood: `main` takes whole groups of iterations, and `remainder` those left over. */
export interface Grouped {
  readonly main: affine.ForOp;
  readonly remainder: affine.ForOp | undefined;
}

/**
 * Splits off the iterations after the last whole group of `size`, if there can be any. The bounds must have one result.
 * Returns the new loop, which follows the old one.
 */
export function peelRemainder(loop: affine.ForOp, size: number): affine.ForOp | undefined {
  const { from, to, step } = affine.rangeOf(loop);
  const inputs = new affine.Inputs();
  const [[first], [end]] = [inputs.results(from), inputs.results(to)];
  const trips = affine.simplifyExpr(end.sub(first).ceilDiv(step));
  if (trips.knownDivisor() % BigInt(size) === 0n) return undefined;
  const split = inputs.map([first.add(trips.floorDiv(size).mul(size * step))]);
  // A range that is empty can have its split before its start.
  const start = tightened("max", extremumOf("max", split, from), loop.operation);
  const remainder = copyLoop(Builder.after(loop.operation), loop, { from: start });
  for (const [i, result] of loop.results.entries()) result.replaceAllUsesWith(remainder.results[i]);
  affine.For.update(remainder.operation, { inits: loop.results });
  affine.setBounds(loop, { to: split });
  return remainder;
}

export function hasSimpleBounds({ lowerBoundMap, upperBoundMap }: affine.ForOp): boolean {
  return lowerBoundMap.results.length === 1 && upperBoundMap.results.length === 1;
}

/**
 * Replaces a loop with one that does `size` iterations at a time. Where a bound is a minimum or a maximum, no affine
 * expression says where the whole groups end, so each group tests whether it is whole.
 */
export function groupIterations(loop: affine.ForOp, size: number, build: GroupBuilder): Grouped {
  const { operation, step } = loop;
  const isSimple = hasSimpleBounds(loop);
  let remainder = isSimple ? peelRemainder(loop, size) : undefined;
  const { from, to } = affine.rangeOf(loop);
  const range = { from, to, step: step * size, inits: loop.inits };
  const main = affine.createFor(Builder.before(operation), range, (b, first, carried) => {
    if (isSimple) return build(b, first, carried);
    const inputs = new affine.Inputs();
    const last = inputs.of(first).add((size - 1) * step);
    const room = inputs.results(to).map((end) => end.sub(last).sub(1));
    return affine.ifThen(
      b,
      allNonNegative(inputs, room),
      (b) => build(b, first, carried),
      (b) => {
        remainder = copyLoop(b, loop, { from: first }, carried);
        return remainder.results;
      },
    );
  });
  operation.replaceWith(main.results);
  return { main, remainder };
}

/** Builds with the value of a loop's variable in each of `count` iterations from `first` on. */
export function withIterations(
  b: Builder,
  first: affine.Bound,
  { count, step }: { readonly count: number; readonly step: number },
  build: (variables: readonly Value[]) => readonly Value[],
): readonly Value[] {
  const inputs = new affine.Inputs();
  const [start] = inputs.results(first);
  const variables = Array.from({ length: count }, (_, i) => affine.apply(b, inputs.map([start.add(i * step)])));
  const built = build(variables);
  const needed = new Set([...built, ...inputs.dims, ...inputs.symbols]);
  for (const variable of variables) if (!needed.has(variable)) composeIntoUsers(variable);
  return built;
}

function copyIterations(b: Builder, loop: affine.ForOp, first: affine.Bound, count: number, inits: readonly Value[]) {
  const body = loop.region.entry;
  return withIterations(b, first, { count, step: loop.step }, (variables) => {
    let carried = inits;
    for (const variable of variables) carried = b.cloneBody(body, new Mapping(body.arguments, [variable, ...carried]));
    return carried;
  });
}

export function fitsCopies(loop: affine.ForOp, copies: number): boolean {
  return copies * opCount(loop.region) <= MAX_COPIED_OPS && Number.isSafeInteger(copies * loop.step);
}

/** Replaces a loop whose trip count is constant with copies of its body. Tells whether it did. */
export function unrollFully(loop: affine.ForOp): boolean {
  const { operation } = loop;
  const trips = affine.constantTripCount(loop);
  const first = extremumOf("max", affine.lowerBound(loop));
  if (trips === undefined || (trips > 1 && !fitsCopies(loop, trips))) return false;
  if (trips > 0 && first.map.results.length > 1) return false;
  operation.replaceWith(copyIterations(Builder.before(operation), loop, first, trips, loop.inits));
  return true;
}

/** Repeats the body of a loop `factor` times in each iteration. It declines if that would make too many ops. */
export function unroll(loop: affine.ForOp, factor: number): Grouped | undefined {
  if (factor < 2 || !fitsCopies(loop, factor)) return undefined;
  return groupIterations(loop, factor, (b, first, carried) => copyIterations(b, loop, first, factor, carried));
}

/** Replaces a loop that runs exactly once with its body. */
export function promoteSingleIteration(loop: affine.ForOp | undefined): void {
  if (loop && affine.constantTripCount(loop) === 1) unrollFully(loop);
}

function unrollShortLoops(root: Operation, threshold: number): void {
  for (const loop of collect(root, affine.For).reverse()) {
    if ((affine.constantTripCount(loop) ?? Infinity) <= threshold) unrollFully(loop);
  }
}

export const loopUnroll = defineLoopPass({
  name: "affine-loop-unroll",
  summary: "Unrolls the innermost loops.",
  options: {
    unrollFactor: option.integer("How many iterations become one; -1 unrolls fully.", 4, -1),
    unrollUpToFactor: option.flag("Unrolls fully a loop that has fewer iterations than the factor."),
    unrollNumReps: option.integer("How often the loops that are innermost by then are unrolled.", 1),
    unrollFullThreshold: option.integer(
      "With a factor of -1, unrolls all loops with at most this trip count.",
      undefined,
    ),
    cleanupUnroll: option.flag("Unrolls the remainder loop fully where its trip count is constant."),
  },
  run(root, { unrollFactor, unrollUpToFactor, unrollNumReps, unrollFullThreshold, cleanupUnroll }) {
    if (unrollFactor === -1 && unrollFullThreshold !== undefined) return unrollShortLoops(root, unrollFullThreshold);
    const { context } = root;
    for (let round = 0, revision = -1; round < unrollNumReps && revision !== context.revision; round++) {
      revision = context.revision;
      for (const loop of innermostLoops(root)) {
        const trips = affine.constantTripCount(loop) ?? Infinity;
        if (unrollFactor === -1 || trips === unrollFactor) unrollFully(loop);
        else if (trips > unrollFactor) {
          const { main, remainder } = unroll(loop, unrollFactor) ?? {};
          promoteSingleIteration(main);
          if (remainder && cleanupUnroll) unrollFully(remainder);
          else promoteSingleIteration(remainder);
        } else if (unrollUpToFactor || cleanupUnroll) unrollFully(loop);
      }
    }
  },
});
