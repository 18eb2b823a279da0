// affine.for %i = 0 to 10 {           affine.for %i = 0 to 8 step 4 {
//   %x = affine.load %m[%i]     =>      %x = vector.transfer_read %m[%i] {in_bounds = [true]}
//   ...                                 ...
// }                                   }
//                                     affine.for %i = 8 to 10 { the scalar body }
import { arith, vector } from "@terrace-ir/dialect-std";
import { Builder, collect, isDead, type Operation, option, TerraceError, walk } from "@terrace-ir/ir-core";
import type { Legality } from "../analysis/legality.ts";
import { enclosingLoops } from "../analysis/loops.ts";
import { reductionsOf } from "../analysis/reductions.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { hasSimpleBounds, peelRemainder } from "./unroll.ts";
import { Lanes, type VectorLoop, Widener } from "./widen.ts";

// biome-ignore format: a table
const COMBINING_KINDS: Record<arith.ReductionKind, vector.CombiningKind> = {
  addf: "add", addi: "add", mulf: "mul", muli: "mul", andi: "and", ori: "or", xori: "xor",
  maximumf: "maximumf", minimumf: "minimumf", maxnumf: "maxnumf", minnumf: "minnumf",
  maxs: "maxsi", mins: "minsi", maxu: "maxui", minu: "minui",
};

/** The most elements of a vector. */
const MAX_LANES = 4096;

/** Whether the loops have vector forms. Only a lone loop may carry reductions. */
function canWiden(loops: readonly VectorLoop[]): boolean {
  const fits = ({ loop, width }: VectorLoop): boolean =>
    hasSimpleBounds(loop) &&
    (affine.constantTripCount(loop) ?? width) >= width &&
    reductionsOf(loop).every((reduction) => reduction && loops.length === 1);
  return loops.every(fits) && new Lanes(loops).isSupported;
}

/** The remainder of an inner loop would be scalar code among the lanes of the outer ones, so it must have none. */
function widen(loops: readonly VectorLoop[]): affine.ForOp {
  const [{ loop, width }] = loops;
  const { operation } = loop;
  peelRemainder(loop, width);
  const b = Builder.before(operation);
  const widener = new Widener(new Lanes(loops));
  const reductions = reductionsOf(loop).filter((reduction) => reduction !== undefined);
  for (const { combiner } of reductions) combiner.setAttribute("overflowFlags", undefined);
  const identities = reductions.map(({ kind, accumulator }) =>
    arith.identity(b, kind, widener.vectorType(accumulator.type)),
  );
  const wide = widener.loop(b, loop, identities);
  operation.replaceWith(
    reductions.map(({ kind }, i) => vector.reduction(b, COMBINING_KINDS[kind], wide.results[i], loop.inits[i])),
  );
  const ops: Operation[] = [];
  walk(wide.region, (op) => ops.push(op));
  for (const op of ops.reverse()) if (op.regions.length === 0 && isDead(op)) op.erase();
  return wide;
}

/**
 * Runs `width` iterations of a loop at a time on vectors, and the rest in a scalar loop after it. It declines where an
 * op has no vector form or an access does not step by one element. `Legality.vectorize` tells whether it keeps the results.
 */
export function vectorize(loop: affine.ForOp, width: number): affine.ForOp | undefined {
  return canWiden([{ loop, width }]) ? widen([{ loop, width }]) : undefined;
}

/** Whether each loop moves only along its dimension of the memrefs, counted from the last. */
function movesAlong(loops: readonly VectorLoop[], fromLast: readonly number[]): boolean {
  const accesses = [...new Lanes(loops).directions];
  const fits = ([op, directions]: (typeof accesses)[number]): boolean => {
    const rank = affine.MemoryAccess.match(op)?.memref.type.rank ?? 0;
    return directions.every((d, k) => d === undefined || k >= fromLast.length || d === rank - 1 - fromLast[k]);
  };
  return accesses.length > 0 && accesses.every(fits);
}

function isSafe(loops: readonly VectorLoop[], legality: Legality): boolean {
  if (loops.length === 1) return !legality.vectorize(loops[0].loop, loops[0].width);
  const isWhole = ({ loop, width }: VectorLoop): boolean =>
    (affine.constantTripCount(loop) ?? Number.NaN) % width === 0;
  return loops.slice(1).every(isWhole) && loops.every(({ loop }) => !legality.parallel(loop));
}

export const superVectorize = defineLoopPass({
  name: "affine-super-vectorize",
  summary: "Runs the iterations of loops as the lanes of vectors, which vector.transfer_read and transfer_write move.",
  options: {
    virtualVectorSize: option.integers("The shape of the vectors: one size for each of some nested loops.", 1),
    testFastestVarying: option.integers("The dimension of the memrefs, from the last, that each loop must move along."),
    vectorizeReductions: option.flag("Also takes loops that carry reductions, even where that reorders floats."),
  },
  reordersFloats: ({ vectorizeReductions }) => vectorizeReductions,
  run(root, { virtualVectorSize: widths, testFastestVarying, vectorizeReductions }, legality) {
    if (widths.length === 0 || widths.reduce((a, b) => a * b) > MAX_LANES) {
      throw new TerraceError(
        `the pass 'affine-super-vectorize' needs a 'virtual-vector-size' of up to ${MAX_LANES} lanes`,
      );
    }
    if (testFastestVarying.length > 0 && testFastestVarying.length !== widths.length) {
      throw new TerraceError("the option 'test-fastest-varying' needs one number for each of 'virtual-vector-size'");
    }
    // Loops that walk along rows come first, and then, unless dimensions are named, any others.
    const rounds = testFastestVarying.length > 0 ? [testFastestVarying] : [[...widths.keys()].reverse(), []];
    const taken = new Set<Operation>();
    const candidates = collect(root, affine.For).reverse();
    for (const fromLast of rounds) {
      for (const innermost of candidates.filter(({ operation }) => !taken.has(operation))) {
        const nest = [...enclosingLoops(innermost.operation), innermost].slice(-widths.length);
        const loops = nest.map((loop, k) => ({ loop, width: widths[k] }));
        if (nest.length < widths.length || nest.some(({ operation }) => taken.has(operation))) continue;
        if (!vectorizeReductions && nest.some(({ inits }) => inits.length > 0)) continue;
        if (!canWiden(loops) || !movesAlong(loops, fromLast) || !isSafe(loops, legality)) continue;
        for (const { operation } of [...enclosingLoops(nest[0].operation), ...collect(nest[0].operation, affine.For)]) {
          taken.add(operation);
        }
        widen(loops);
      }
    }
  },
});
