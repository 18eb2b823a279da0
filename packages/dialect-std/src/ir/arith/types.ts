import {
  AnyFloat,
  AnySignlessInteger,
  AnySignlessIntegerOrIndex,
  derivedType,
  elementTypeOf,
  i1,
  isScalar,
  scalarOrContainer,
  shapedLike,
  type Type,
  type TypeConstraint,
  typeVariable,
} from "@terrace-ir/ir-core";

export const IntegerLike = scalarOrContainer(AnySignlessIntegerOrIndex);
export const FixedIntegerLike = scalarOrContainer(AnySignlessInteger);
export const FloatLike = scalarOrContainer(AnyFloat);
export const BoolLike = scalarOrContainer(i1);

/** The one type of the operands and results of an integer op. */
export const I = typeVariable(IntegerLike);
/** The one type of the operands and results of a float op. */
export const F = typeVariable(FloatLike);

/** One `i1` for each element of a type variable. */
export function maskOf(variable: typeof I): TypeConstraint {
  return derivedType(variable, "i1 in the shape of the operands", (type) => shapedLike(type, i1));
}

/** The bits of a number, or of each number in a shaped type. */
export function widthOf(type: Type): number {
  const element = elementTypeOf(type);
  if (!isScalar(element)) throw new TypeError(`${type} does not hold numbers`);
  return element.width;
}

/** The least signed integer of a width. */
export function leastSigned(width: number): bigint {
  return -(1n << BigInt(Math.max(width - 1, 0)));
}
