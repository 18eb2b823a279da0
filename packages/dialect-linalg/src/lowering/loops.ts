import * as affine from "@terrace-ir/dialect-affine/affine";
import { memref, scf } from "@terrace-ir/dialect-std";
import {
  type AffineMap,
  affineDims,
  applyPatterns,
  type Builder,
  definePass,
  Mapping,
  MemRefType,
  type MixedIndex,
  type Operation,
  type Pass,
  type Pattern,
  pattern,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as linalg from "../ir/linalg/index.ts";
import { isTensor } from "../ir/tensor/index.ts";
import { decomposeSoftmax } from "../transforms/decompose/softmax.ts";

// for i, j, k:
//   a = load A[i, k];  b = load B[k, j];  c = load C[i, j]
//   store body(a, b, c), C[i, j]

type Body = (b: Builder, counters: readonly Value[]) => void;

/** One kind of loop, with the loads and stores that go with it. */
interface LoopKind {
  nest(b: Builder, sizes: readonly MixedIndex[], op: linalg.StructuredOp, body: Body): void;
  load(b: Builder, buffer: Value, map: AffineMap, counters: readonly Value[]): Value;
  store(b: Builder, value: Value, buffer: Value, map: AffineMap, counters: readonly Value[]): void;
}

function subscripts(b: Builder, map: AffineMap, operands: readonly Value[]): Value[] {
  return map.results.map((result) =>
    result.kind === "dim" ? operands[result.position] : affine.apply(b, { map: map.withResults([result]), operands }),
  );
}

const ranges = (sizes: readonly MixedIndex[]) => sizes.map((to) => ({ from: 0, to }));

const serial: LoopKind = {
  nest: (b, sizes, _, body) => void scf.loopNest(b, ranges(sizes), body),
  load: (b, buffer, map, counters) => memref.load(b, buffer, subscripts(b, map, counters)),
  store: (b, value, buffer, map, counters) => memref.store(b, value, buffer, subscripts(b, map, counters)),
};

/** Each run of parallel loops is one `scf.parallel`. */
const parallel: LoopKind = {
  ...serial,
  nest(b, sizes, { iteratorTypes }, body) {
    const level = (b: Builder, outer: readonly Value[]): void => {
      const first = outer.length;
      const end = [...iteratorTypes, "reduction"].indexOf("reduction", first);
      if (first === sizes.length) body(b, outer);
      else if (end === first) scf.forLoop(b, { from: 0, to: sizes[first] }, (b, i) => level(b, [...outer, i]));
      else scf.parallelLoop(b, { to: sizes.slice(first, end) }, (b, counters) => level(b, [...outer, ...counters]));
    };
    level(b, []);
  },
};

const analysable: LoopKind = {
  nest: (b, sizes, _, body) => void affine.loopNest(b, ranges(sizes), body),
  load: (b, buffer, map, operands) => affine.load(b, buffer, { map, operands }),
  store: (b, value, buffer, map, operands) => affine.store(b, value, buffer, { map, operands }),
};

/** A body may pass `linalg.index` to `affine.apply` as a symbol, which an induction variable cannot be. */
function symbolsToDims(op: Operation): void {
  const map = affine.Apply.match(op)?.map;
  if (!map || map.symbolCount === 0) return;
  affine.Apply.update(op, { map: map.substitute([], affineDims(map.symbolCount, map.dimCount), map.inputCount, 0) });
}

function emit(b: Builder, op: linalg.StructuredOp, sizes: readonly MixedIndex[], kind: LoopKind): void {
  const { inputs, inits, indexingMaps, body } = op;
  kind.nest(b, sizes, op, (b, counters) => {
    const mapping = new Mapping();
    for (const [i, operand] of [...inputs, ...inits].entries()) {
      if (!body.arguments[i].isUsed) continue;
      mapping.set(
        body.arguments[i],
        operand.is(MemRefType) ? kind.load(b, operand, indexingMaps[i], counters) : operand,
      );
    }
    for (const nested of body.withoutTerminator) {
      const index = linalg.Index.match(nested);
      if (index) mapping.set(index.result, counters[index.dim]);
      else walk(b.clone(nested, mapping), symbolsToDims);
    }
    for (const [i, value] of mapping.getAll(body.terminator.operands).entries()) {
      kind.store(b, value, inits[i], indexingMaps[inputs.length + i], counters);
    }
  });
}

/** The loops' sizes as constants and affine symbols, from whichever operands give such. */
export function symbolicSizes(b: Builder, op: linalg.StructuredOp): MixedIndex[] | undefined {
  const extents = linalg.loopExtents(op);
  const sizes = linalg.loopSizes(b, op).map((size, loop) => {
    if (typeof size === "number" || affine.isValidSymbol(size)) return size;
    const others = extents[loop].map(({ operand, dimension }) => memref.dim(b, operand, dimension));
    return others.find((other) => affine.isValidSymbol(other));
  });
  return sizes.every((size) => size !== undefined) ? sizes : undefined;
}

function lowerTo(kind: LoopKind): Pattern[] {
  const onBuffers = (op: Operation): boolean => !op.operands.some(({ type }) => isTensor(type));
  const structured = pattern(linalg.Structured, (op, b) => {
    if (!onBuffers(op.operation)) return undefined;
    const symbolic = kind === analysable ? symbolicSizes(b, op) : undefined;
    emit(b, op, symbolic ?? linalg.loopSizes(b, op), kind === analysable && !symbolic ? serial : kind);
    return [];
  });
  return [structured, { root: linalg.Softmax, apply: (op) => onBuffers(op) && decomposeSoftmax.apply(op) }];
}

/** Affine loops wherever the sizes are affine symbols, and `scf.for` elsewhere. */
export const affineLoopPatterns: readonly Pattern[] = lowerTo(analysable);

function loweringPass(name: string, loops: string, kind: LoopKind): Pass {
  return definePass({
    name,
    summary: `Rewrites each structured op on buffers as ${loops}.`,
    run(op) {
      applyPatterns(op, lowerTo(kind));
    },
  });
}

export const convertLinalgToLoops = loweringPass("convert-linalg-to-loops", "a nest of `scf.for`", serial);
export const convertLinalgToAffineLoops = loweringPass("convert-linalg-to-affine-loops", "affine loops", analysable);
export const convertLinalgToParallelLoops = loweringPass(
  "convert-linalg-to-parallel-loops",
  "`scf.parallel` for its parallel loops and `scf.for` for its reductions",
  parallel,
);
