import { arith, complex } from "@terrace-ir/dialect-std";
import { type Builder, ComplexType, FloatType, type Type, type Value } from "@terrace-ir/ir-core";

export function zero(b: Builder, type: Type): Value {
  return type instanceof ComplexType ? complex.constant(b, type, 0) : arith.constant(b, type, 0);
}

export function isNonzero(b: Builder, value: Value): Value {
  const { type } = value;
  if (type instanceof ComplexType) return complex.neq(b, value, zero(b, type));
  return type instanceof FloatType
    ? arith.cmpf(b, "une", value, zero(b, type))
    : arith.cmpi(b, "ne", value, zero(b, type));
}

export function sum(b: Builder, x: Value, y: Value): Value {
  return (x.type instanceof ComplexType ? complex.add : x.type instanceof FloatType ? arith.addf : arith.addi)(b, x, y);
}

export function negated(b: Builder, value: Value): Value {
  const { type } = value;
  if (type instanceof ComplexType) return complex.neg(b, value);
  return type instanceof FloatType ? arith.negf(b, value) : arith.subi(b, zero(b, type), value);
}

/** The real and the imaginary part of a complex number, or any other number alone. */
export function partsOf(b: Builder, value: Value): Value[] {
  return value.type instanceof ComplexType ? [complex.re(b, value), complex.im(b, value)] : [value];
}

/** A number of `type` from its parts. A real type drops the imaginary one. */
export function fromParts(b: Builder, parts: readonly Value[], type: Type): Value {
  if (!(type instanceof ComplexType)) return arith.convert(b, parts[0], type);
  const [real, imaginary = zero(b, type.elementType)] = parts.map((part) => arith.convert(b, part, type.elementType));
  return complex.create(b, real, imaginary);
}

export function convertNumber(b: Builder, value: Value, type: Type): Value {
  return value.type === type ? value : fromParts(b, partsOf(b, value), type);
}
