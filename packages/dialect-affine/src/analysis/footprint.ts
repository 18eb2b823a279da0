import { ComplexType, isScalar, type Type, VectorType } from "@terrace-ir/ir-core";

/** About how much memory one element of a memref takes. A type of unknown size counts as a word. */
export function elementBytes(type: Type): number {
  if (isScalar(type)) return Math.ceil(type.width / 8);
  if (type instanceof VectorType) return type.elementCount * elementBytes(type.elementType);
  return type instanceof ComplexType ? 2 * elementBytes(type.elementType) : 8;
}
