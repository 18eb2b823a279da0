import { arith, math, memref, staticIndex } from "@terrace-ir/dialect-std";
import {
  AffineMap,
  affineDims,
  type Builder,
  FloatType,
  MemRefType,
  type Pattern,
  pattern,
  RankedType,
  type Value,
} from "@terrace-ir/ir-core";
import * as linalg from "../../ir/linalg/index.ts";
import * as tensor from "../../ir/tensor/index.ts";

/** `exp(x - max(x)) / sum(exp(x - max(x)))` along a dimension, on tensors or on buffers. */
export const decomposeSoftmax: Pattern = pattern(linalg.Softmax, ({ operation, input, output, dimension }, b) => {
  const { rank, elementType } = input.as(RankedType).type;
  if (!(elementType instanceof FloatType)) throw operation.error(`runs only on floats, not on ${elementType}`);
  const onBuffers = output.is(MemRefType);
  const each = AffineMap.identity(rank);
  const line = each.withResults(affineDims(rank).toSpliced(dimension, 1));
  const sizes = (onBuffers ? memref : tensor).sizes(b, input).toSpliced(dimension, 1);
  const perLine = (start: number): Value => {
    const type = MemRefType.get(sizes.map(staticIndex), elementType);
    const room = onBuffers
      ? memref.alloc(b, type, tensor.dynamicSizes(b, type, sizes))
      : tensor.emptyOfSizes(b, sizes, elementType);
    return linalg.fill(b, arith.constant(b, elementType, start), room);
  };
  const step = (inputs: Value[], init: Value, maps: AffineMap[], body: (b: Builder, xs: readonly Value[]) => Value) =>
    linalg.generic(b, { inputs, inits: [init], indexingMaps: maps }, (b, xs) => [body(b, xs)])[0] ?? init;

  const max = step([input], perLine(Number.NaN), [each, line], (b, [x, most]) => arith.maxnumf(b, x, most));
  const powers = step([input, max], output, [each, line, each], (b, [x, most]) => math.exp(b, arith.subf(b, x, most)));
  const sum = step([powers], perLine(0), [each, line], (b, [x, total]) => arith.addf(b, x, total));
  const result = step([sum], powers, [line, each], (b, [total, x]) => arith.divf(b, x, total));
  if (!onBuffers) return result;
  for (const buffer of [max, sum]) memref.dealloc(b, buffer);
  return [];
});
