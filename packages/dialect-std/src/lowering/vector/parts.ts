import { elementTypeOf, f32, f64, i1, i8, i16, i32, i64, indexType, type Type, VectorType } from "@terrace-ir/ir-core";
import { lengthOf, shapeOf } from "../../ir/vector/shapes.ts";

const NATIVE_LANES = new Map<Type, number>([
  [i1, 16],
  [i8, 16],
  [i16, 8],
  [i32, 4],
  [f32, 4],
  [i64, 2],
  [f64, 2],
  [indexType, 2],
]);

/** How many elements of a type a 128-bit register holds. Elements that it has no lanes for travel as scalars. */
export function nativeLanes(element: Type): number {
  return NATIVE_LANES.get(element) ?? 1;
}

/** Whether a target takes a vector type as it is. */
export function isNative(type: Type): boolean {
  return (
    type instanceof VectorType && type.rank === 1 && type.shape[0] > 1 && type.shape[0] <= nativeLanes(type.elementType)
  );
}

/** Whether a vector has the same bits in a register as in memory. A mask has not. */
export function isPacked(type: Type): boolean {
  return isNative(type) && elementTypeOf(type) !== i1;
}

/** The size of the last dimension. */
export function rowOf(type: Type): number {
  return shapeOf(type).at(-1) ?? 1;
}

export function partType(length: number, element: Type): Type {
  return length === 1 ? element : VectorType.get([length], element);
}

/** Neighbouring elements of one row, by their row-major positions. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Cuts each row of `length` elements into spans of `width`, and a shorter one for what is left. */
export function spans(length: number, row: number, width: number): Span[] {
  const cuts: Span[] = [];
  for (let first = 0; first < length; first += row) {
    for (let start = first; start < first + row; start += width) {
      cuts.push({ start, end: Math.min(start + width, first + row) });
    }
  }
  return cuts;
}

export function spansOf(type: VectorType): Span[] {
  return spans(lengthOf(type), rowOf(type), nativeLanes(type.elementType));
}

/** What stands for a vector: `vector<2x5xf32>` is `vector<4xf32>, f32, vector<4xf32>, f32`. */
export function partTypes(type: Type): Type[] | undefined {
  if (!(type instanceof VectorType) || isNative(type)) return undefined;
  return spansOf(type).map(({ start, end }) => partType(end - start, type.elementType));
}
