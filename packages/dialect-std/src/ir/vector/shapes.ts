import {
  AnyVector,
  containerOf,
  elementTypeOf,
  i1,
  type Operation,
  type Type,
  type TypeConstraint,
  VectorType,
  where,
} from "@terrace-ir/ir-core";

export const NonZeroRank: TypeConstraint<VectorType> = where(
  AnyVector,
  "a vector of rank 1 or more",
  (t) => t.rank > 0,
);
export const FixedVector: TypeConstraint<VectorType> = where(AnyVector, "a fixed-size vector", (t) => !t.isScalable);
export const AnyMask: TypeConstraint<VectorType> = containerOf(NonZeroRank, i1);

/** The shape of a vector. A scalar has no dimensions. */
export function shapeOf(type: Type): readonly number[] {
  return type instanceof VectorType ? type.shape : [];
}

/** How many elements a vector has. A scalar has one. */
export function lengthOf(type: Type): number {
  return type instanceof VectorType ? type.elementCount : 1;
}

export function isScalable(type: Type): boolean {
  return type instanceof VectorType && type.isScalable;
}

/** `0, 1, ..., length - 1` */
export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/** The coordinates of the element at a row-major position. */
export function coordinatesOf(position: number, shape: readonly number[]): number[] {
  const coordinates = shape.slice();
  for (let d = shape.length - 1, rest = position; d >= 0; d--) {
    coordinates[d] = rest % shape[d];
    rest = Math.floor(rest / shape[d]);
  }
  return coordinates;
}

/** The row-major position of an element. Coordinates that are left out at the end are zero. */
export function positionOf(coordinates: readonly number[], shape: readonly number[]): number {
  return shape.reduce((position, size, d) => position * size + (coordinates[d] ?? 0), 0);
}

/** The vector type with some of another's dimensions, in the order given. */
export function pickDims(type: VectorType, dims: readonly number[], element: Type = type.elementType): VectorType {
  return VectorType.get(
    dims.map((d) => type.shape[d]),
    element,
    dims.map((d) => type.scalable[d]),
  );
}

/** What is left of a vector without some of its dimensions: a vector, or the scalar if none is left. */
export function dropDims(type: VectorType, isDropped: (dim: number) => boolean): Type {
  const kept = range(type.rank).filter((d) => !isDropped(d));
  return kept.length > 0 ? pickDims(type, kept) : type.elementType;
}

export function maskOf(type: VectorType): VectorType {
  return type.withElementType(i1);
}

export function expectType(op: Operation, what: string, actual: Type, expected: Type): void {
  if (actual !== expected) throw op.error(`expects ${what} of type ${expected}, got ${actual}`);
}

export function expectSameElements(op: Operation, a: Type, b: Type): void {
  if (elementTypeOf(a) !== elementTypeOf(b)) throw op.error(`expects ${a} and ${b} to have one element type`);
}
