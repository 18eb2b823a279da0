import type { ElementName, TypedArray } from "@terrace-ir/dialect-std/abi";

export interface ArrayClass {
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
}

/** The array for each number that collectives take. Images tell each other by position. */
export const ARRAYS = {
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  ui8: Uint8Array,
  ui16: Uint16Array,
  ui32: Uint32Array,
  ui64: BigUint64Array,
  f16: Uint16Array,
  bf16: Uint16Array,
  f32: Float32Array,
  f64: Float64Array,
} as const satisfies Partial<Record<ElementName, ArrayClass>>;

export type Element = keyof typeof ARRAYS;

export const ELEMENTS = Object.keys(ARRAYS) as readonly Element[];

/** The code units of Fortran's character kinds 1, 2 and 4. */
export const CHARACTER_UNITS = ["ui8", "ui16", "ui32"] as const;

export const OPERATORS = ["sum", "min", "max"] as const;
export type Operator = (typeof OPERATORS)[number];

/** All of a buffer, as an array of one element type. */
export function viewOf(buffer: ArrayBufferLike, element: Element): TypedArray {
  const arrayClass: ArrayClass = ARRAYS[element];
  return new arrayClass(buffer);
}
