import {
  applyPatterns,
  type Builder,
  definePass,
  MemRefType,
  type MixedIndex,
  type Pattern,
  pattern,
  type Value,
  ViewLike,
} from "@terrace-ir/ir-core";
import * as memref from "../../ir/memref/index.ts";
import { refineShape, StridedViews } from "../../ir/memref/strided-views.ts";
import { IndexMath, indexValue, mixedSizes, sliceOf } from "../../ir/shaping/index.ts";

interface Metadata extends memref.StridedShape {
  /** A memref of the same buffer. */
  readonly base: Value;
}

function extract(b: Builder, source: Value<MemRefType>): Metadata {
  const view = b.create(memref.ExtractStridedMetadata, { source });
  return { base: view.base_buffer, ...refineShape(source.type, view) };
}

/** What the op that makes a memref says of it, where it says all. */
function resolve(b: Builder, value: Value<MemRefType>): Metadata | undefined {
  const { type } = value;
  const reinterpreted = memref.ReinterpretCast.producing(value);
  if (reinterpreted?.source.is(MemRefType) && reinterpreted.source.type.strided) {
    const { offsets, sizes, strides } = sliceOf(reinterpreted);
    return { base: extract(b, reinterpreted.source).base, offset: offsets[0], sizes, strides };
  }
  const source = memref.Cast.producing(value)?.source ?? memref.AssumeAlignment.producing(value)?.memref;
  if (source?.is(MemRefType) && source.type.strided) return extract(b, source);
  if (memref.ExtractStridedMetadata.producing(value)) return { base: value, offset: 0, sizes: [], strides: [] };

  const dynamicSizes = (memref.Alloc.producing(value) ?? memref.Alloca.producing(value))?.dynamicSizes;
  if (type.layout || !(dynamicSizes || memref.GetGlobal.producing(value))) return undefined;
  const sizes = mixedSizes(type, dynamicSizes ?? []);
  const base = memref.reinterpretCast(b, value, { offset: 0, sizes: [], strides: [] }, type.withShape([]));
  return { base, offset: 0, sizes, strides: new IndexMath(b).strides(sizes) };
}

const patterns: readonly Pattern[] = [
  pattern(StridedViews, ({ source, result, derive }, b) => {
    const from = extract(b, source);
    const { offset, sizes, strides } = derive(new IndexMath(b), from);
    // A negative constant is an error only where it is reached, so it stays an operand.
    const valid = (index: MixedIndex): MixedIndex =>
      typeof index === "number" && index < 0 ? indexValue(b, index) : index;
    const shape = refineShape(result.type, { offset: valid(offset), sizes: sizes.map(valid), strides });
    return memref.reinterpretCast(b, from.base, shape, result.type);
  }),
  pattern(memref.ExtractStridedMetadata, ({ source }, b) => {
    const resolved = resolve(b, source);
    if (!resolved) return false;
    const { offset, sizes, strides } = refineShape(source.type, resolved);
    return [resolved.base, ...[offset, ...sizes, ...strides].map((index) => indexValue(b, index))];
  }),
  pattern(memref.ExtractAlignedPointerAsIndex, ({ source }, b) => {
    const { definingOp } = source;
    const keepsPointer = [memref.ReinterpretCast, memref.Cast, memref.ExtractStridedMetadata].some((kind) =>
      kind.is(definingOp),
    );
    const inner = keepsPointer && ViewLike.match(definingOp)?.source;
    return inner && b.value(memref.ExtractAlignedPointerAsIndex, { source: inner });
  }),
];

export const expandStridedMetadata = definePass({
  name: "expand-strided-metadata",
  summary: "Spells out the offset, sizes and strides of each view, as arithmetic and a 'memref.reinterpret_cast'.",
  run(root) {
    applyPatterns(root, patterns);
  },
});
