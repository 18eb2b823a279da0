import {
  AffineMap,
  type Builder,
  DYNAMIC,
  MemRefType,
  type MixedIndex,
  splitMixed,
  TerraceError,
  type Type,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import { indexValue, type Reassociation, type Slice, sliceFields, staticIndex } from "../shaping/index.ts";
import { staticSlice } from "../shaping/slices.ts";
import { Copy, Load, Store } from "./access.ts";
import { Alloc, Alloca, AllocaScope, AllocaScopeReturn, Dealloc, Realloc } from "./allocation.ts";
import { Cast } from "./casts.ts";
import { GetGlobal } from "./globals.ts";
import { collapsedType, expandedType, stridedType, subViewType, transposedType } from "./layouts.ts";
import { Dim, knownSize } from "./metadata.ts";
import { CollapseShape, ExpandShape } from "./reassociating.ts";
import { ReinterpretCast, SubView, Transpose } from "./views.ts";

function values(b: Builder, indices: readonly MixedIndex[]): Value[] {
  return indices.map((index) => indexValue(b, index));
}

export function load(b: Builder, memref: Value, indices: readonly MixedIndex[] = []): Value {
  return b.create(Load, { memref, indices: values(b, indices) }).result;
}

export function store(b: Builder, value: Value, memref: Value, indices: readonly MixedIndex[] = []): void {
  b.create(Store, { value, memref, indices: values(b, indices) });
}

export function copy(b: Builder, source: Value, target: Value): void {
  b.create(Copy, { source, target });
}

/** A buffer on the heap. `dynamicSizes` has a value for each `?` of the type. */
export function alloc(b: Builder, type: Type, dynamicSizes: readonly Value[] = []): Value<MemRefType> {
  return b.create(Alloc, { memref: type, dynamicSizes }).memref;
}

/** A buffer on the stack. `dynamicSizes` has a value for each `?` of the type. */
export function alloca(b: Builder, type: Type, dynamicSizes: readonly Value[] = []): Value<MemRefType> {
  return b.create(Alloca, { memref: type, dynamicSizes }).memref;
}

/** Runs `body`, frees what it allocated on the stack, and gives the values that it returns. */
export function allocaScope(b: Builder, body: (b: Builder) => readonly Value[]): readonly Value[] {
  const bodyRegion = b.region([], (inner) => inner.create(AllocaScopeReturn, { results: body(inner) }));
  return b.create(AllocaScope, { bodyRegion, results: typesOf(bodyRegion.entry.terminator.operands) }).results;
}

export function realloc(b: Builder, source: Value, size: MixedIndex): Value<MemRefType> {
  const result = source.as(MemRefType).type.withShape([staticIndex(size)]);
  return b.create(Realloc, { source, dynamicResultSize: typeof size === "number" ? undefined : size, result }).result;
}

export function dealloc(b: Builder, memref: Value): void {
  b.create(Dealloc, { memref });
}

export function getGlobal(b: Builder, name: string, type: Type): Value<MemRefType> {
  return b.create(GetGlobal, { name, result: type }).result;
}

export function dim(b: Builder, source: Value, dimension: MixedIndex): Value {
  const known = typeof dimension === "number" ? knownSize(source, dimension) : undefined;
  return known === undefined ? b.value(Dim, { source, index: indexValue(b, dimension) }) : indexValue(b, known);
}

/** All sizes of a ranked memref: numbers where its type has them. */
export function sizes(b: Builder, memref: Value): MixedIndex[] {
  return memref.as(MemRefType).type.shape.map((size, d) => (size === DYNAMIC ? dim(b, memref, d) : size));
}

/** The memref as `type`, which needs no op if it has that type. */
export function cast(b: Builder, source: Value, type: Type): Value {
  return source.type === type ? source : b.value(Cast, { source, dest: type });
}

/** A slice of a memref. It has the source's dimensions `kept`, or all; the others must have size 1. */
export function subview(b: Builder, source: Value, slice: Slice, kept?: readonly number[]): Value<MemRefType> {
  const result = subViewType(source.as(MemRefType).type, slice, kept);
  return b.value(SubView, { source, ...sliceFields(slice), result }).as(MemRefType);
}

/** An offset, sizes and strides, all in elements. */
export interface StridedShape {
  readonly offset: MixedIndex;
  readonly sizes: readonly MixedIndex[];
  readonly strides: readonly MixedIndex[];
}

/** The buffer of a memref in another layout. Unless given, the type states all that is a number. */
export function reinterpretCast(b: Builder, source: Value, shape: StridedShape, type?: Type): Value<MemRefType> {
  const slice = { offsets: [shape.offset], sizes: shape.sizes, strides: shape.strides };
  const { offsets, sizes: extents, strides } = staticSlice(slice);
  const result = type ?? stridedType(source.as(MemRefType).type, extents, { offset: offsets[0], strides });
  return b.value(ReinterpretCast, { source, ...sliceFields(slice), result }).as(MemRefType);
}

export function expandShape(
  b: Builder,
  src: Value,
  reassociation: Reassociation,
  shape: readonly MixedIndex[],
): Value<MemRefType> {
  const [output_shape, static_output_shape] = splitMixed(shape);
  const result = expandedType(src.as(MemRefType).type, reassociation, static_output_shape);
  return b.value(ExpandShape, { src, reassociation, output_shape, static_output_shape, result }).as(MemRefType);
}

export function collapseShape(b: Builder, src: Value, reassociation: Reassociation): Value<MemRefType> {
  const result = collapsedType(src.as(MemRefType).type, reassociation);
  if (!result) throw new TerraceError(`cannot collapse dimensions of ${src.type} that are not contiguous`, b.location);
  return b.value(CollapseShape, { src, reassociation, result }).as(MemRefType);
}

/** Dimension `d` of the result is dimension `order[d]` of the source. */
export function transpose(b: Builder, source: Value, order: readonly number[]): Value<MemRefType> {
  const result = transposedType(source.as(MemRefType).type, order);
  return b
    .value(Transpose, { in: source, permutation: AffineMap.projection(order.length, order), result })
    .as(MemRefType);
}
