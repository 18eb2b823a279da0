import {
  collapsedShape,
  foldIndex,
  indexValue,
  type Reassociation,
  type Slice,
  sliceFields,
  staticIndex,
} from "@terrace-ir/dialect-std";
import {
  type Builder,
  DYNAMIC,
  indexType,
  type MixedIndex,
  splitMixed,
  TensorType,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { Empty, Generate, Yield } from "./creation.ts";
import { Dim, Extract, Insert } from "./elements.ts";
import { Cast, CollapseShape, ExpandShape } from "./reshapes.ts";
import { ExtractSlice, InsertSlice } from "./slices.ts";

function values(b: Builder, indices: readonly MixedIndex[]): Value[] {
  return indices.map((index) => indexValue(b, index));
}

/** A tensor without contents. `dynamicSizes` has a value for each `?` of the type. */
export function empty(b: Builder, type: Type, dynamicSizes: readonly Value[] = []): Value<TensorType> {
  return b.create(Empty, { result: type, dynamicSizes }).result;
}

/** A tensor without contents, whose type states the sizes that are numbers. */
export function emptyOfSizes(b: Builder, shape: readonly MixedIndex[], element: Type): Value<TensorType> {
  const [dynamicSizes, numbers] = splitMixed(shape);
  return empty(b, TensorType.get(numbers, element), dynamicSizes);
}

/** Of all sizes, the values for those that the type leaves open. */
export function dynamicSizes(b: Builder, type: { shape: readonly number[] }, all: readonly MixedIndex[]): Value[] {
  return values(
    b,
    all.filter((_, d) => type.shape[d] === DYNAMIC),
  );
}

export function dim(b: Builder, source: Value, dimension: MixedIndex): Value {
  const known = typeof dimension === "number" && source.is(TensorType) ? source.type.shape[dimension] : DYNAMIC;
  return known === DYNAMIC ? b.value(Dim, { source, index: indexValue(b, dimension) }) : indexValue(b, known);
}

/** All sizes of a ranked tensor: numbers where its type has them. */
export function sizes(b: Builder, tensor: Value): MixedIndex[] {
  return tensor.as(TensorType).type.shape.map((size, d) => (size === DYNAMIC ? dim(b, tensor, d) : size));
}

export function extract(b: Builder, tensor: Value, indices: readonly MixedIndex[] = []): Value {
  return b.value(Extract, { tensor, indices: values(b, indices) });
}

export function insert(b: Builder, scalar: Value, dest: Value, indices: readonly MixedIndex[] = []): Value {
  return b.value(Insert, { scalar, dest, indices: values(b, indices) });
}

/** The tensor as `type`, which needs no op if it has that type. */
export function cast(b: Builder, source: Value, type: Type): Value {
  return source.type === type ? source : b.value(Cast, { source, dest: type });
}

/** A slice of a tensor. It has the source's dimensions `kept`, or all; the others must have size 1. */
export function extractSlice(b: Builder, source: Value, slice: Slice, kept?: readonly number[]): Value {
  const shape = (kept ?? [...slice.sizes.keys()]).map((d) => staticIndex(slice.sizes[d]));
  return b.value(ExtractSlice, { source, ...sliceFields(slice), result: source.as(TensorType).type.withShape(shape) });
}

export function insertSlice(b: Builder, source: Value, dest: Value, slice: Slice): Value {
  return b.value(InsertSlice, { source, dest, ...sliceFields(slice) });
}

/** The box of consecutive elements that has these sizes and starts at `offsets`, or at the origin. */
export function box(extents: readonly MixedIndex[], offsets: readonly MixedIndex[] = extents.map(() => 0)): Slice {
  return { offsets: offsets.map((each) => foldIndex(each, 0)), sizes: extents, strides: extents.map(() => 1) };
}

export function expandShape(b: Builder, src: Value, reassociation: Reassociation, shape: readonly MixedIndex[]): Value {
  const [output_shape, static_output_shape] = splitMixed(shape);
  const { type } = src.as(TensorType);
  const source = cast(b, src, type.withShape(collapsedShape(static_output_shape, reassociation)));
  const result = type.withShape(static_output_shape);
  return b.value(ExpandShape, { src: source, reassociation, output_shape, static_output_shape, result });
}

export function collapseShape(b: Builder, src: Value, reassociation: Reassociation): Value {
  const { type } = src.as(TensorType);
  return b.value(CollapseShape, {
    src,
    reassociation,
    result: type.withShape(collapsedShape(type.shape, reassociation)),
  });
}

/** A tensor whose elements `element` computes from their subscripts. */
export function generate(
  b: Builder,
  type: TensorType,
  dynamicExtents: readonly Value[],
  element: (b: Builder, indices: readonly Value[]) => Value,
): Value<TensorType> {
  const subscripts = type.shape.map(() => indexType);
  const body = b.region(subscripts, (inner, indices) => inner.create(Yield, { value: element(inner, indices) }));
  return b.create(Generate, { result: type, dynamicExtents, body }).result;
}
