import {
  AnyComplex,
  AnyFloat,
  AnySignlessInteger,
  AnyType,
  ArrayAttr,
  attributeKind,
  ComplexType,
  ConstantLike,
  type ConstantLookup,
  defineOp,
  derivedType,
  Elementwise,
  FloatType,
  type FoldResult,
  IntegerType,
  i1,
  optional,
  Pure,
  type Type,
  typeVariable,
  type Value,
  where,
} from "@terrace-ir/ir-core";
import { FASTMATH_FORMAT, FastMath, fastmath } from "../arith/flags.ts";
import { isComplexConstant } from "./attributes.ts";

const C = typeVariable(
  where(AnyComplex, "a complex number of floats", (type) => type.elementType instanceof FloatType),
);
const Part = derivedType(C, "the type of the complex number's parts", (type) => type.elementType);

const traits = [Pure, Elementwise];
const TAIL = `${FASTMATH_FORMAT} attr-dict \`:\``;

export const Constant = defineOp("complex.constant", {
  summary: "A constant complex number.",
  attributes: { value: attributeKind<ArrayAttr>("an array", (attribute) => attribute instanceof ArrayAttr) },
  results: { complex: AnyComplex },
  traits: [ConstantLike],
  format: "$value attr-dict `:` type($complex)",
  resultNames: "cst",
  verify({ value, complex: { type } }, op) {
    if (!isComplexConstant(value, type))
      throw op.error(`expects two numbers of type ${type.elementType}, got ${value}`);
  },
  fold: ({ value }) => value,
});

export const Create = defineOp("complex.create", {
  summary: "A complex number from its parts.",
  operands: { real: Part, imaginary: Part },
  results: { complex: C },
  traits: [Pure],
  format: "$real `,` $imaginary attr-dict `:` type($complex)",
  fold({ real, imaginary }): Value | undefined {
    const whole = Re.producing(real)?.complex;
    return whole && whole === Im.producing(imaginary)?.complex ? whole : undefined;
  },
});

function partOf(complex: Value, position: 0 | 1, constant: ConstantLookup): FoldResult | undefined {
  const known = constant(complex);
  if (known instanceof ArrayAttr) return known.elements[position];
  return Create.is(complex.definingOp) ? complex.definingOp?.operand(position) : undefined;
}

const unaryOp = {
  operands: { complex: C },
  attributes: { fastmath },
  traits,
  format: `$complex ${TAIL} type($complex)`,
};

export const Re = defineOp("complex.re", {
  ...unaryOp,
  summary: "The real part.",
  results: { real: Part },
  fold: ({ complex }, constant): FoldResult | undefined => partOf(complex, 0, constant),
});

export const Im = defineOp("complex.im", {
  ...unaryOp,
  summary: "The imaginary part.",
  results: { imaginary: Part },
  fold: ({ complex }, constant): FoldResult | undefined => partOf(complex, 1, constant),
});

export const Abs = defineOp("complex.abs", {
  ...unaryOp,
  summary: "The distance from zero.",
  results: { result: Part },
});
export const Angle = defineOp("complex.angle", {
  ...unaryOp,
  summary: "The argument, from -π to π.",
  results: { result: Part },
});

function unary(mnemonic: string, summary: string, { undoesItself = false } = {}) {
  return defineOp(`complex.${mnemonic}`, {
    ...unaryOp,
    summary,
    results: { result: C },
    fold: ({ operation, complex: { definingOp } }) =>
      undoesItself && definingOp?.definition === operation.definition ? definingOp.operand(0) : undefined,
  });
}

export const Neg = unary("neg", "Negates both parts.", { undoesItself: true });
export const Conj = unary("conj", "Negates the imaginary part.", { undoesItself: true });
export const Sign = unary("sign", "The number over its distance from zero, or zero.");
export const Sqrt = unary("sqrt", "The principal square root.");
export const Rsqrt = unary("rsqrt", "One over the principal square root.");
export const Exp = unary("exp", "e to a power.");
export const Expm1 = unary("expm1", "e to a power, less one.");
export const Log = unary("log", "The principal natural logarithm.");
export const Log1p = unary("log1p", "The principal natural logarithm of one plus a number.");
export const Sin = unary("sin", "The sine.");
export const Cos = unary("cos", "The cosine.");
export const Tan = unary("tan", "The tangent.");
export const Tanh = unary("tanh", "The hyperbolic tangent.");

function binary(mnemonic: string, summary: string) {
  return defineOp(`complex.${mnemonic}`, {
    summary,
    operands: { lhs: C, rhs: C },
    attributes: { fastmath },
    results: { result: C },
    traits,
    format: `$lhs \`,\` $rhs ${TAIL} type($result)`,
  });
}

export const Add = binary("add", "Adds two complex numbers.");
export const Sub = binary("sub", "Subtracts one complex number from another.");
export const Mul = binary("mul", "Multiplies two complex numbers.");
export const Div = binary("div", "Divides one complex number by another.");
export const Pow = binary("pow", "One complex number to the power of another.");
export const Atan2 = binary("atan2", "The inverse tangent of a quotient.");

export const Powi = defineOp("complex.powi", {
  summary: "A complex number to an integer power.",
  operands: { lhs: C, rhs: AnySignlessInteger },
  attributes: { fastmath: optional(FastMath) },
  results: { result: C },
  traits,
  format: `$lhs \`,\` $rhs ${TAIL} type($result) \`,\` type($rhs)`,
});

function comparison(mnemonic: string, summary: string) {
  return defineOp(`complex.${mnemonic}`, {
    summary,
    operands: { lhs: C, rhs: C },
    results: { result: i1 },
    traits,
    format: "$lhs `,` $rhs attr-dict `:` type($lhs)",
  });
}

export const Equal = comparison("eq", "Whether both parts are equal.");
export const NotEqual = comparison("neq", "Whether either part differs, or is a NaN.");

function bitsIn(type: Type): number | undefined {
  if (type instanceof ComplexType) return 2 * type.elementType.width;
  return type instanceof IntegerType || AnyFloat.is(type) ? type.width : undefined;
}

export const Bitcast = defineOp("complex.bitcast", {
  summary: "Reads a complex number as one number of twice the width, or the reverse. The real part is the low half.",
  operands: { operand: AnyType },
  results: { result: AnyType },
  traits: [Pure],
  format: "$operand attr-dict `:` type($operand) `to` type($result)",
  verify({ operand: { type: from }, result: { type: to } }, op) {
    if (from === to) return;
    if (from instanceof ComplexType === to instanceof ComplexType) {
      throw op.error(`expects one side to be complex, got ${from} to ${to}`);
    }
    if (bitsIn(from) !== bitsIn(to)) throw op.error(`expects numbers of one width, got ${from} to ${to}`);
  },
  fold({ operation, operand }) {
    const { definingOp } = operand;
    return definingOp?.definition === operation.definition ? definingOp.operand(0) : operand;
  },
});
