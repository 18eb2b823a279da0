// affine.for %i = 0 to min #map(%n) {        %end = arith.minsi ...
//   affine.load %m[%i + 1]              =>   scf.for %i = %c0 to %end step %c1 {
// }                                            %next = arith.addi %i, %c1
//                                              memref.load %m[%next]
//                                            }
import { arith, memref, scf, vector } from "@terrace-ir/dialect-std";
import {
  type AffineMap,
  applyPatterns,
  Builder,
  definePass,
  type Operation,
  type Pattern,
  pattern,
  type Region,
  type Step,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";
import { delinearizationMap, linearizationMap } from "../ir/index-maps.ts";
import { expandMap, expandMax, expandMin } from "./expand-expr.ts";

/** Takes a body from its op, and ends it with what `finish` builds from the yielded values. */
function takeBody(region: Region, finish: (b: Builder, yielded: readonly Value[]) => void): Region {
  for (const { terminator } of region.blocks) {
    finish(Builder.before(terminator), terminator.operands);
    terminator.erase();
  }
  return region.take();
}

function yieldResults(b: Builder, results: readonly Value[]): void {
  b.create(scf.Yield, { results });
}

const lowerFor = pattern(affine.For, (loop, b) => {
  return b.create(scf.For, {
    lowerBound: expandMax(b, affine.lowerBound(loop)),
    upperBound: expandMin(b, affine.upperBound(loop)),
    step: arith.index(b, loop.step),
    initArgs: loop.inits,
    results: typesOf(loop.results),
    region: takeBody(loop.region, yieldResults),
    attributes: loop.operation.discardableAttributes,
  }).results;
});

const lowerParallel = pattern(affine.Parallel, (loop, b) => {
  const { operation, reductions, results, region } = loop;
  const ranges = affine.rangesOf(loop);
  if (ranges.length === 0) return region.entry.inlineBefore(operation);
  const reduce = (b: Builder, operands: readonly Value[]): void => {
    const combiners = operands.map(({ type }, i) =>
      b.region([type, type], (b, [x, y]) => {
        b.create(scf.ReduceReturn, { result: arith.combine(b, reductions[i], x, y) });
      }),
    );
    b.create(scf.Reduce, { values: operands, reductions: combiners });
  };
  return b.create(scf.Parallel, {
    lowerBound: ranges.map(({ from }) => expandMax(b, from)),
    upperBound: ranges.map(({ to }) => expandMin(b, to)),
    step: ranges.map(({ step }) => arith.index(b, step)),
    initVals: reductions.map((kind, i) => {
      if (kind === "assign") throw operation.error('cannot run an "assign" reduction, which has no identity');
      return arith.identity(b, kind, results[i].type);
    }),
    results: typesOf(results),
    region: takeBody(region, reduce),
    attributes: operation.discardableAttributes,
  }).results;
});

const lowerIf = pattern(affine.If, ({ condition, operands, results, thenRegion, elseRegion }, b) => {
  const tests = expandMap(b, { map: condition.map, operands }).map((value, i) =>
    arith.cmpi(b, condition.constraints[i].isEquality ? "eq" : "sge", value, arith.index(b, 0)),
  );
  return b.create(scf.If, {
    condition: tests.reduce((all, test) => arith.andi(b, all, test)),
    results: typesOf(results),
    thenRegion: takeBody(thenRegion, yieldResults),
    elseRegion: takeBody(elseRegion, yieldResults),
  }).results;
});

function indicesOf(b: Builder, { map, indices }: { map: AffineMap; indices: readonly Value[] }): Value[] {
  return expandMap(b, { map, operands: indices });
}

function expandPlaces(b: Builder, op: Operation): { places: Value[][]; counts: readonly Value[] } {
  const { places, counts } = affine.dmaOperands(op);
  return { places: places.map((place) => [place.memref, ...expandMap(b, place.subscripts)]), counts };
}

const memoryLowering: readonly Pattern[] = [
  pattern(affine.Load, (view, b) => memref.load(b, view.memref, indicesOf(b, view))),
  pattern(affine.Store, (view, b) => {
    memref.store(b, view.value, view.memref, indicesOf(b, view));
    return [];
  }),
  pattern(affine.VectorLoad, (view, b) => vector.load(b, view.result.type, view.memref, indicesOf(b, view))),
  pattern(affine.VectorStore, (view, b) => {
    vector.store(b, view.value, view.memref, indicesOf(b, view));
    return [];
  }),
  pattern(affine.Prefetch, (view, b) => {
    const { isWrite, localityHint, isDataCache } = view;
    b.create(memref.Prefetch, { memref: view.memref, indices: indicesOf(b, view), isWrite, localityHint, isDataCache });
    return [];
  }),
  pattern(affine.DmaStart, ({ operation }, b) => {
    const { places, counts } = expandPlaces(b, operation);
    b.create(memref.DmaStart, { values: [...places[0], ...places[1], counts[0], ...places[2], ...counts.slice(1)] });
    return [];
  }),
  pattern(affine.DmaWait, ({ operation }, b) => {
    const { places, counts } = expandPlaces(b, operation);
    const [tagMemRef, ...tagIndices] = places[0];
    b.create(memref.DmaWait, { tagMemRef, tagIndices, numElements: counts[0] });
    return [];
  }),
];

const indexLowering: readonly Pattern[] = [
  pattern(affine.DelinearizeIndex, (view, b) => expandMap(b, delinearizationMap(view))),
  pattern(affine.LinearizeIndex, (view, b) => expandMap(b, linearizationMap(view))),
];

const lowering: readonly Pattern[] = [
  lowerFor,
  lowerParallel,
  lowerIf,
  pattern(affine.Apply, ({ map, mapOperands }, b) => expandMap(b, { map, operands: mapOperands })),
  pattern(affine.Min, (view, b) => expandMin(b, view)),
  pattern(affine.Max, (view, b) => expandMax(b, view)),
  ...memoryLowering,
  ...indexLowering,
];

export const lowerAffine = definePass({
  name: "lower-affine",
  summary: "Lowers affine ops to scf, memref, vector and arith.",
  run(op) {
    applyPatterns(op, lowering, { fold: false });
  },
});

export const expandIndexOps = definePass({
  name: "affine-expand-index-ops",
  summary: "Lowers affine.linearize_index and affine.delinearize_index to arith.",
  run(op) {
    applyPatterns(op, indexLowering);
  },
});

export const lowerAffineStep: Step = {
  name: "lower-affine",
  stage: "std",
  before: ["lower-std"],
  passes: () => [lowerAffine],
};
