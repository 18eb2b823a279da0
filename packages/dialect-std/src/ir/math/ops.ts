import {
  type Attribute,
  bf16,
  defineOp,
  Elementwise,
  type FloatAttr,
  type FloatType,
  f16,
  f32,
  f64,
  floorDiv,
  haveCompatibleShapes,
  IntegerAttr,
  Pure,
} from "@terrace-ir/ir-core";
import { FASTMATH_FORMAT, fastmath } from "../arith/flags.ts";
import { fromDouble, isIeee, isNegative, nearest, type Ratio, ratioOf, withSign } from "../arith/float-arithmetic.ts";
import { foldFloats, foldIntegers } from "../arith/fold-elements.ts";
import { F, I, IntegerLike, maskOf } from "../arith/types.ts";
import { type FunctionName, mathFunction } from "./functions/index.ts";

type Compute = (...operands: FloatAttr[]) => FloatAttr | undefined;

const floatOp = { attributes: { fastmath }, results: { result: F }, traits: [Pure, Elementwise] };
const TAIL = `${FASTMATH_FORMAT} attr-dict \`:\``;

function unary(mnemonic: string, summary: string, compute: Compute) {
  return defineOp(`math.${mnemonic}`, {
    ...floatOp,
    summary,
    operands: { operand: F },
    format: `$operand ${TAIL} type($result)`,
    fold: ({ operand }, constant) => foldFloats(operand.type, [constant(operand)], compute),
  });
}

function binary(mnemonic: string, summary: string, compute: Compute) {
  return defineOp(`math.${mnemonic}`, {
    ...floatOp,
    summary,
    operands: { lhs: F, rhs: F },
    format: `$lhs \`,\` $rhs ${TAIL} type($result)`,
    fold: ({ lhs, rhs }, constant) => foldFloats(lhs.type, [constant(lhs), constant(rhs)], compute),
  });
}

/** A result that is a NaN is left to run time, which decides its sign. */
function unlessNaN(type: FloatType, value: number): FloatAttr | undefined {
  return Number.isNaN(value) || type.width > 64 ? undefined : fromDouble(type, value);
}

/** What the expansion of a function gives. Half floats go through f32, but `fma` must round only once. */
function byFormula(name: FunctionName): Compute {
  return (...operands) => {
    const { type } = operands[0];
    if (![f64, f32, f16, bf16].includes(type)) return undefined;
    const value = mathFunction(name, type === f64 ? "double" : "single").evaluate(...operands.map((x) => x.value));
    return unlessNaN(type, type === f64 || name === "fma" ? value : Math.fround(value));
  };
}

function elementary(name: FunctionName, summary: string) {
  return unary(name, summary, byFormula(name));
}

export const Exp = elementary("exp", "e to a power.");
export const Exp2 = elementary("exp2", "2 to a power.");
export const ExpM1 = elementary("expm1", "e to a power, less one, accurate near zero.");
export const Log = elementary("log", "The natural logarithm.");
export const Log2 = elementary("log2", "The logarithm to base 2.");
export const Log10 = elementary("log10", "The logarithm to base 10.");
export const Log1p = elementary("log1p", "The natural logarithm of one plus a number, accurate near zero.");
export const Sin = elementary("sin", "The sine.");
export const Cos = elementary("cos", "The cosine.");
export const Tan = elementary("tan", "The tangent.");
export const Asin = elementary("asin", "The inverse sine.");
export const Acos = elementary("acos", "The inverse cosine.");
export const Atan = elementary("atan", "The inverse tangent.");
export const Sinh = elementary("sinh", "The hyperbolic sine.");
export const Cosh = elementary("cosh", "The hyperbolic cosine.");
export const Tanh = elementary("tanh", "The hyperbolic tangent.");
export const Asinh = elementary("asinh", "The inverse hyperbolic sine.");
export const Acosh = elementary("acosh", "The inverse hyperbolic cosine.");
export const Atanh = elementary("atanh", "The inverse hyperbolic tangent.");
export const Erf = elementary("erf", "The error function.");
export const Erfc = elementary("erfc", "One less the error function, accurate for large arguments.");
export const Cbrt = elementary("cbrt", "The cube root.");
export const Atan2 = binary("atan2", "The angle of the point (rhs, lhs).", byFormula("atan2"));
export const PowF = binary("powf", "One float to the power of another.", byFormula("powf"));

const squareRoot: Compute = (x) => unlessNaN(x.type, Math.sqrt(x.value));

export const Sqrt = unary("sqrt", "The square root.", squareRoot);
export const Rsqrt = unary("rsqrt", "One over the square root.", (x) =>
  unlessNaN(x.type, 1 / (squareRoot(x)?.value ?? NaN)),
);
export const AbsF = unary("absf", "A float without its sign.", (x) => withSign(x, false));
export const CopySign = binary("copysign", "One float with the sign of another.", (x, y) => withSign(x, isNegative(y)));

function rounding(mnemonic: string, summary: string, whole: (x: Ratio) => bigint) {
  return unary(mnemonic, summary, (x) => {
    const exact = ratioOf(x);
    if (!isIeee(x.type)) return undefined;
    return exact ? nearest(x.type, { top: whole(exact), bottom: 1n }, isNegative(x)) : x;
  });
}

export const Floor = rounding("floor", "Rounds down.", ({ top, bottom }) => floorDiv(top, bottom));
export const Ceil = rounding("ceil", "Rounds up.", ({ top, bottom }) => -floorDiv(-top, bottom));
export const Trunc = rounding("trunc", "Rounds toward zero.", ({ top, bottom }) => top / bottom);
export const Round = rounding(
  "round",
  "Rounds to the nearest whole number, with ties away from zero.",
  ({ top, bottom }) => (2n * top + (top < 0n ? -bottom : bottom)) / (2n * bottom),
);
export const RoundEven = rounding("roundeven", "Rounds to the nearest whole number, with ties to even.", (x) => {
  const [top, bottom] = [2n * x.top + x.bottom, 2n * x.bottom];
  return top % bottom === 0n ? (top / bottom) & ~1n : floorDiv(top, bottom);
});

export const Fma = defineOp("math.fma", {
  ...floatOp,
  summary: "Multiplies and adds, rounding once.",
  operands: { a: F, b: F, c: F },
  format: `$a \`,\` $b \`,\` $c ${TAIL} type($result)`,
  fold: ({ a, b, c }, constant) => foldFloats(a.type, [a, b, c].map(constant), byFormula("fma")),
});

export const ClampF = defineOp("math.clampf", {
  ...floatOp,
  summary: "The float between two bounds that is nearest to a value.",
  operands: { value: F, min: F, max: F },
  format: `$value \`to\` \` \` \`[\` $min \`,\` $max \`]\` ${TAIL} type($result)`,
});

export const FPowI = defineOp("math.fpowi", {
  ...floatOp,
  summary: "A float to an integer power, by repeated squaring.",
  operands: { lhs: F, rhs: IntegerLike },
  format: `$lhs \`,\` $rhs ${TAIL} type($lhs) \`,\` type($rhs)`,
  verify({ lhs, rhs }, op) {
    if (!haveCompatibleShapes(lhs.type, rhs.type)) throw op.error(`expects one shape, got ${lhs.type} and ${rhs.type}`);
  },
});

export const Sincos = defineOp("math.sincos", {
  ...floatOp,
  summary: "The sine and the cosine.",
  operands: { operand: F },
  results: { sin: F, cos: F },
  format: `$operand ${TAIL} type($operand)`,
  resultNames: () => ["sin", "cos"],
  fold({ operand }, constant) {
    const both = (["sin", "cos"] as const).map((name) =>
      foldFloats(operand.type, [constant(operand)], byFormula(name)),
    );
    return both.every((each): each is Attribute => each !== undefined) ? both : undefined;
  },
});

function classification(mnemonic: string, summary: string, holds: (x: FloatAttr) => boolean) {
  return defineOp(`math.${mnemonic}`, {
    ...floatOp,
    summary,
    operands: { operand: F },
    results: { result: maskOf(F) },
    format: "$operand attr-dict `:` type($operand)",
    fold: ({ operand, result }, constant) =>
      foldFloats(result.type, [constant(operand)], (x) => IntegerAttr.bool(holds(x))),
  });
}

const kindOf = (x: FloatAttr): string => x.type.format.decode(x.bits).kind;

export const IsNaN = classification("isnan", "Whether a float is a NaN.", (x) => kindOf(x) === "nan");
export const IsInf = classification("isinf", "Whether a float is infinite.", (x) => kindOf(x) === "infinity");
export const IsFinite = classification("isfinite", "Whether a float is finite.", (x) => kindOf(x) === "finite");
export const IsNormal = classification(
  "isnormal",
  "Whether a float is finite, and neither zero nor subnormal.",
  (x) => {
    const decoded = x.type.format.decode(x.bits);
    return decoded.kind === "finite" && decoded.significand >> BigInt(x.type.format.precision - 1) !== 0n;
  },
);

function integerUnary(mnemonic: string, summary: string, compute: (x: IntegerAttr) => number | bigint) {
  return defineOp(`math.${mnemonic}`, {
    summary,
    operands: { operand: I },
    results: { result: I },
    traits: [Pure, Elementwise],
    format: "$operand attr-dict `:` type($result)",
    fold: ({ operand }, constant) =>
      foldIntegers(operand.type, [constant(operand)], (x) => IntegerAttr.get(x.type, compute(x))),
  });
}

const digitsOf = (x: IntegerAttr): string => x.unsigned.toString(2).padStart(x.type.width, "0");

export const AbsI = integerUnary("absi", "An integer without its sign.", ({ value }) => (value < 0n ? -value : value));
export const CountLeadingZeros = integerUnary("ctlz", "Counts leading zero bits.", (x) =>
  `${digitsOf(x)}1`.indexOf("1"),
);
export const CountTrailingZeros = integerUnary(
  "cttz",
  "Counts trailing zero bits.",
  (x) => x.type.width - 1 - digitsOf(x).lastIndexOf("1"),
);
export const CtPop = integerUnary(
  "ctpop",
  "Counts the bits that are set.",
  (x) => digitsOf(x).replaceAll("0", "").length,
);

function integerPower({ type, value: base }: IntegerAttr, { value: exponent }: IntegerAttr): IntegerAttr | undefined {
  if (exponent < 0n && base === 0n) return undefined;
  if (exponent < 0n) return IntegerAttr.get(type, base * base === 1n ? base ** (exponent & 1n) : 0n);
  let power = 1n;
  for (const bit of exponent.toString(2)) power = BigInt.asIntN(type.width, power * power * (bit === "1" ? base : 1n));
  return IntegerAttr.get(type, power);
}

export const IPowI = defineOp("math.ipowi", {
  summary: "One signed integer to the power of another, rounded toward zero.",
  operands: { lhs: I, rhs: I },
  results: { result: I },
  traits: [Pure, Elementwise],
  format: "$lhs `,` $rhs attr-dict `:` type($result)",
  fold: ({ lhs, rhs }, constant) => foldIntegers(lhs.type, [constant(lhs), constant(rhs)], integerPower),
});
