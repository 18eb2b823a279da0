import {
  ConditionallySpeculatable,
  constantIndex,
  DYNAMIC,
  defineOp,
  InfersRanges,
  IntegerAttr,
  IntegerRange,
  indexType,
  joinMixed,
  MemRefType,
  type MixedIndex,
  NoMemoryEffects,
  Pure,
  type Value,
  ViewLike,
  variadic,
  where,
} from "@terrace-ir/ir-core";
import { mixedSizes, sliceOf } from "../shaping/index.ts";
import { Alloc, Alloca, Realloc } from "./allocation.ts";
import { AssumeAlignment, Cast, MemorySpaceCast } from "./casts.ts";
import { RankedOrUnranked, StridedMemRef } from "./constraints.ts";
import { ExpandShape } from "./reassociating.ts";
import { ReinterpretCast, SubView, subViewDimensions, View } from "./views.ts";

/** The sizes that the op which makes a memref is given. */
function givenSizes(memref: Value<MemRefType>): readonly MixedIndex[] | undefined {
  const dynamicSizes =
    (Alloc.producing(memref) ?? Alloca.producing(memref))?.dynamicSizes ?? View.producing(memref)?.sizes;
  if (dynamicSizes) return mixedSizes(memref.type, dynamicSizes);
  const subview = SubView.producing(memref);
  if (subview) return subViewDimensions(subview).map((d) => sliceOf(subview).sizes[d]);
  const cast = ReinterpretCast.producing(memref);
  if (cast) return sliceOf(cast).sizes;
  const expansion = ExpandShape.producing(memref);
  if (expansion) return joinMixed(expansion.output_shape, expansion.static_output_shape);
  const size = Realloc.producing(memref)?.dynamicResultSize;
  return size && [size];
}

/** How many casts a size is followed through. */
const MAX_CASTS = 16;

/** A size of a memref, as a number or a value that exists, where its type or the op that makes it tells. */
export function knownSize(memref: Value, dimension: number): MixedIndex | undefined {
  let value: Value | undefined = memref;
  for (let casts = 0; value && casts <= MAX_CASTS; casts++) {
    if (value.is(MemRefType)) {
      const size = value.type.shape[dimension];
      const known = size === DYNAMIC ? givenSizes(value)?.[dimension] : size;
      if (known !== undefined) return known;
    }
    value =
      (Cast.producing(value) ?? MemorySpaceCast.producing(value))?.source ?? AssumeAlignment.producing(value)?.memref;
  }
  return undefined;
}

const WithDimensions = where(
  RankedOrUnranked,
  "a memref whose rank is not 0",
  (type) => !(type instanceof MemRefType && type.rank === 0),
);

export const Dim = defineOp("memref.dim", {
  summary: "Gives the size of one dimension.",
  operands: { source: WithDimensions, index: indexType },
  results: { result: indexType },
  traits: [NoMemoryEffects],
  format: "attr-dict $source `,` $index `:` type($source)",
  resultNames: "dim",
  fold({ source, index }, constant) {
    const dimension = constant(index);
    const size = dimension instanceof IntegerAttr ? knownSize(source, Number(dimension.value)) : undefined;
    return typeof size === "number" ? IntegerAttr.get(indexType, size) : size;
  },
  interfaces: (implement) => [
    implement(InfersRanges, () => () => IntegerRange.between(indexType.width, 0n, 2n ** 63n - 1n)),
    implement(
      ConditionallySpeculatable,
      ({ source: { type }, index }) => type instanceof MemRefType && (constantIndex(index) ?? -1) in type.shape,
    ),
  ],
});

export const Rank = defineOp("memref.rank", {
  summary: "Gives the number of dimensions.",
  operands: { memref: RankedOrUnranked },
  results: { result: indexType },
  traits: [Pure],
  format: "$memref attr-dict `:` type($memref)",
  fold({ memref }) {
    const { type } = memref.type instanceof MemRefType ? memref : (Cast.producing(memref)?.source ?? memref);
    return type instanceof MemRefType ? IntegerAttr.get(indexType, type.rank) : undefined;
  },
});

export const ExtractAlignedPointerAsIndex = defineOp("memref.extract_aligned_pointer_as_index", {
  summary: "Gives the address of a memref's buffer, without its offset.",
  operands: { source: RankedOrUnranked },
  results: { aligned_pointer: indexType },
  traits: [Pure],
  format: "$source `:` type($source) `->` type($aligned_pointer) attr-dict",
  resultNames: "intptr",
});

export const ExtractStridedMetadata = defineOp("memref.extract_strided_metadata", {
  summary: "Takes a memref apart into its buffer, offset, sizes and strides.",
  operands: { source: StridedMemRef },
  results: { base_buffer: StridedMemRef, offset: indexType, sizes: variadic(indexType), strides: variadic(indexType) },
  equalSizes: true,
  traits: [Pure],
  format: "$source `:` type($source) `->` type(results) attr-dict",
  inferResultTypes: ({ source: { type } }) => [type.withShape([]), ...Array(1 + 2 * type.rank).fill(indexType)],
  resultNames: ({ sizes }) => [
    "base_buffer",
    "offset",
    ...["sizes", "strides"].flatMap((name) => sizes.map((_, d) => (d === 0 ? name : undefined))),
  ],
  interfaces: (implement) => [implement(ViewLike, ({ source, base_buffer }) => ({ source, view: base_buffer }))],
});
