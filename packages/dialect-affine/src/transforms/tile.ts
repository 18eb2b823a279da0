// affine.for %i = 0 to %n {          affine.for %ii = 0 to %n step 32 {
//   affine.for %j = 0 to %i {   =>     affine.for %jj = 0 to %ii + 31 step 32 {
//     ...                                affine.for %i = %ii to min(%ii + 32, %n) {
//                                          affine.for %j = %jj to min(%jj + 32, %i) {
import { type AffineExpr, Builder, MemRefType, option, type Value } from "@terrace-ir/ir-core";
import { elementBytes } from "../analysis/footprint.ts";
import type { Legality } from "../analysis/legality.ts";
import { hasInvariantBounds, opCount, outermostLoops, perfectNest } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { allNonNegative, extremumOf, MAX_COPIED_OPS, splitLinear, tightened } from "./ranges.ts";

/** The loops over the tiles, and those over the points of one tile, each outermost first. */
export interface Tiled {
  readonly tileLoops: readonly affine.ForOp[];
  readonly pointLoops: readonly affine.ForOp[];
}

function isFixedIn({ operation }: affine.ForOp, bound: affine.ValueMap): boolean {
  return affine.composed(bound).operands.every((value) => !operation.defines(value));
}

/** The bounds of a band's loops, as they vary over one tile. */
class TileSpace {
  readonly inputs = new affine.Inputs();
  /** The first value of each loop's variable in the tile, for the loops whose tile loop has been built. */
  readonly origins: AffineExpr[] = [];
  private readonly variables: AffineExpr[];

  constructor(
    readonly band: readonly affine.ForOp[],
    readonly sizes: readonly number[],
  ) {
    this.variables = band.map((loop) => this.inputs.of(affine.inductionVariable(loop)));
  }

  /** Whether each result of a bound is a sum of multiples of the band's variables and of what is free of them. */
  isLinear(bound: affine.ValueMap): boolean {
    return this.inputs.results(bound).every((result) => splitLinear(result, this.variables));
  }

  /** The last value of a loop's variable in a full tile. */
  last(k: number): AffineExpr {
    return this.origins[k].add((this.sizes[k] - 1) * this.band[k].step);
  }

  /** The least or the greatest value over the tile of each result of a bound. */
  extremes(bound: affine.ValueMap, which: "least" | "greatest"): AffineExpr[] {
    return this.inputs.results(bound).map((result) => {
      const { coefficients = [], rest = result } = splitLinear(result, this.variables) ?? {};
      const corner = (k: number): AffineExpr =>
        coefficients[k] > 0n === (which === "least") ? this.origins[k] : this.last(k);
      return coefficients.reduce((sum, factor, k) => (factor === 0n ? sum : sum.add(corner(k).mul(factor))), rest);
    });
  }

  /** What must not be negative for a tile to be full. */
  fullness(ranges: readonly affine.LoopRange[]): AffineExpr[] {
    return ranges.flatMap(({ from, to }, k) => [
      ...(isFixedIn(this.band[0], from) ? [] : this.extremes(from, "greatest")).map((lower) =>
        this.origins[k].sub(lower),
      ),
      ...this.extremes(to, "least").map((upper) => upper.sub(this.last(k)).sub(1)),
    ]);
  }
}

/** How many of the outer loops of a perfect nest have bounds that `tile` can handle. */
export function tileableDepth(band: readonly affine.ForOp[]): number {
  const space = new TileSpace(band, []);
  const misfit = band.findIndex((loop) => {
    const { from, to, step } = affine.rangeOf(loop);
    const startsInStep = step === 1 || isFixedIn(band[0], from);
    return loop.inits.length > 0 || !startsInStep || !space.isLinear(from) || !space.isLinear(to);
  });
  return misfit < 0 ? band.length : misfit;
}

/**
 * Cuts a perfect nest into tiles of `sizes` iterations. With `separate`, full tiles get a nest of their own, with
 * constant trip counts. `Legality.permutable` tells whether it keeps the results.
 */
export function tile(band: readonly affine.ForOp[], sizes: readonly number[], { separate = false } = {}): Tiled {
  const { operation } = band[0];
  if (tileableDepth(band) < band.length) throw operation.error("has bounds or carried values that rule out tiling");
  const space = new TileSpace(band, sizes);
  const { inputs, origins } = space;
  const ranges = band.map(affine.rangeOf);
  const tileLoops: affine.ForOp[] = [];
  let b = Builder.before(operation);
  for (const [k, { from, to, step }] of ranges.entries()) {
    const hull = { from: inputs.map(space.extremes(from, "least")), to: inputs.map(space.extremes(to, "greatest")) };
    const loop = affine.createFor(
      b.withLocation(band[k].operation.location),
      { ...hull, step: step * sizes[k] },
      () => {},
    );
    origins.push(inputs.of(affine.inductionVariable(loop)));
    tileLoops.push(loop);
    b = Builder.before(loop.region.entry.terminator);
  }
  b.insert(operation);
  const fullRange = (k: number): { from: affine.ValueMap; to: affine.ValueMap } => ({
    from: inputs.map([origins[k]]),
    to: inputs.map([space.last(k).add(ranges[k].step)]),
  });
  const fullness = space.fullness(ranges);
  const dividesEvenly = band.map((loop, k) => {
    return hasInvariantBounds(loop, band[0]) && (affine.constantTripCount(loop) ?? Number.NaN) % sizes[k] === 0;
  });
  for (const [k, loop] of band.entries()) {
    const { from, to } = fullRange(k);
    const startsAtOrigin = isFixedIn(band[0], ranges[k].from);
    affine.setBounds(loop, {
      from: startsAtOrigin ? from : tightened("max", extremumOf("max", from, ranges[k].from), loop.operation),
      to: dividesEvenly[k] ? to : tightened("min", extremumOf("min", to, ranges[k].to), loop.operation),
    });
  }
  if (separate && dividesEvenly.includes(false) && opCount(operation) <= MAX_COPIED_OPS) {
    const buildFull = (b: Builder): void => {
      const copies = perfectNest(affine.For.view(b.clone(operation)));
      for (const k of band.keys()) affine.setBounds(copies[k], fullRange(k));
    };
    affine.ifThen(b, allNonNegative(inputs, fullness), buildFull, (b) => void b.insert(operation));
  }
  return { tileLoops, pointLoops: band };
}

const LARGEST_DEFAULT_SIZE = 32;

/** The largest power of two at which one tile of each memref fits in the cache together. */
function sizeForCache(band: readonly affine.ForOp[], bytes: number, legality: Legality): number {
  const memrefs = new Set<Value | undefined>(legality.accessesIn(band[0].operation).map(({ memref }) => memref));
  const types = [...memrefs].flatMap((memref) => (memref?.is(MemRefType) ? memref.type : []));
  const footprint = (size: number): number =>
    types.reduce(
      (sum, { rank, elementType }) => sum + size ** Math.min(rank, band.length) * elementBytes(elementType),
      0,
    );
  let size = LARGEST_DEFAULT_SIZE;
  while (size > 2 && footprint(size) > bytes) size /= 2;
  return size;
}

export const loopTile = defineLoopPass({
  name: "affine-loop-tile",
  summary: "Tiles the outer loops of each nest, as deep as they may be reordered.",
  options: {
    cacheSize: option.integer("The size in KiB of the cache that tiles of the default size must fit in.", 512),
    separate: option.flag("Gives full tiles a nest of their own, with constant trip counts."),
    tileSize: option.integer("The size for all loops.", undefined, 1),
    tileSizes: option.integers("The size for each loop of a nest, outermost first, unless tile-size is given.", 1),
  },
  run(root, { cacheSize, separate, tileSize, tileSizes }, legality) {
    for (const loop of outermostLoops(root)) {
      const nest = perfectNest(loop);
      const band = nest.slice(0, tileableDepth(nest));
      while (band.length > 1 && legality.permutable(band)) band.pop();
      if (band.length === 0) continue;
      const fitting = sizeForCache(band, cacheSize * 1024, legality);
      const sizes = band.map((_, k) => tileSize ?? tileSizes[k] ?? fitting);
      if (band.every(({ step }, k) => Number.isSafeInteger(step * sizes[k]))) tile(band, sizes, { separate });
    }
  },
});
