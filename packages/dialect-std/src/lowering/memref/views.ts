import {
  type ConversionPattern,
  constantIndex,
  conversion,
  indexType,
  MemRefType,
  type MixedIndex,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import * as memref from "../../ir/memref/index.ts";
import { refineShape, StridedViews } from "../../ir/memref/strided-views.ts";
import { IndexMath, indexValue, mixedSizes, sliceOf } from "../../ir/shaping/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { advance } from "./addresses.ts";
import { contiguous, describe, partsOf, pointersOf, StoredDescriptor } from "./descriptor.ts";

const dim = conversion(memref.Dim, ({ source, index }, b, c) => {
  if (!(source.type instanceof MemRefType))
    return llvm.load(b, indexType, StoredDescriptor.of(c, source).sizeAddress(b, index));
  const math = new IndexMath(b);
  const { sizes } = describe(c, source);
  const choose = (others: MixedIndex, size: MixedIndex, d: number) =>
    math.select(math.compare("eq", index, d), size, others);
  return math.value(sizes[constantIndex(index) ?? -1] ?? sizes.reduce(choose));
});

/** Views compute a new descriptor from the old one, and queries read it. */
export const viewPatterns: readonly ConversionPattern[] = [
  conversion(StridedViews, ({ source, result, derive }, b, c) => {
    const from = describe(c, source);
    return [partsOf(b, from, refineShape(result.type, derive(new IndexMath(b), from)))];
  }),
  conversion(memref.ReinterpretCast, (view, b, c) => {
    const { offsets, sizes, strides } = sliceOf(view);
    return [partsOf(b, pointersOf(b, c, view.source), { offset: offsets[0], sizes, strides })];
  }),
  conversion(memref.View, ({ source, byte_shift, sizes, result }, b, c) => {
    const { allocated, aligned } = describe(c, source);
    const pointers = { allocated, aligned: llvm.gep(b, aligned, byte_shift) };
    return [partsOf(b, pointers, contiguous(b, mixedSizes(result.type, sizes)))];
  }),
  conversion(vector.TypeCast, ({ memref, result }, b, c) => {
    const { allocated, aligned, offset, type } = describe(c, memref);
    const pointers = { allocated, aligned: advance(b, aligned, offset, type.elementType) };
    return [partsOf(b, pointers, contiguous(b, result.type.shape))];
  }),
  conversion(memref.MemorySpaceCast, ({ source }, _, c) => [c.parts(source)]),
  conversion(memref.AssumeAlignment, ({ memref }, _, c) => [c.parts(memref)]),
  conversion(memref.DistinctObjects, ({ memrefs }, _, c) => memrefs.map((each) => c.parts(each))),
  conversion(memref.Rank, ({ memref }, b, c) =>
    indexValue(b, memref.type instanceof MemRefType ? memref.type.rank : StoredDescriptor.of(c, memref).rank),
  ),
  conversion(memref.ExtractAlignedPointerAsIndex, ({ source }, b, c) =>
    arith.indexCast(b, llvm.ptrtoint(b, pointersOf(b, c, source).aligned), indexType),
  ),
  conversion(memref.ExtractStridedMetadata, ({ source }, b, c) => {
    const from = describe(c, source);
    return [partsOf(b, from, contiguous(b, [])), ...partsOf(b, from, from).slice(2)];
  }),
  dim,
];
