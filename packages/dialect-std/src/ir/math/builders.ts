import type { Builder, OpDefinition, Value } from "@terrace-ir/ir-core";
import * as ops from "./ops.ts";

function unary(definition: OpDefinition<unknown, { readonly operand: Value }>) {
  return (b: Builder, operand: Value): Value => b.value(definition, { operand });
}

function binary(definition: OpDefinition<unknown, { readonly lhs: Value; readonly rhs: Value }>) {
  return (b: Builder, lhs: Value, rhs: Value): Value => b.value(definition, { lhs, rhs });
}

export const exp = unary(ops.Exp);
export const exp2 = unary(ops.Exp2);
export const expm1 = unary(ops.ExpM1);
export const log = unary(ops.Log);
export const log2 = unary(ops.Log2);
export const log10 = unary(ops.Log10);
export const log1p = unary(ops.Log1p);
export const sin = unary(ops.Sin);
export const cos = unary(ops.Cos);
export const tan = unary(ops.Tan);
export const asin = unary(ops.Asin);
export const acos = unary(ops.Acos);
export const atan = unary(ops.Atan);
export const sinh = unary(ops.Sinh);
export const cosh = unary(ops.Cosh);
export const tanh = unary(ops.Tanh);
export const asinh = unary(ops.Asinh);
export const acosh = unary(ops.Acosh);
export const atanh = unary(ops.Atanh);
export const erf = unary(ops.Erf);
export const erfc = unary(ops.Erfc);
export const cbrt = unary(ops.Cbrt);
export const sqrt = unary(ops.Sqrt);
export const rsqrt = unary(ops.Rsqrt);
export const absf = unary(ops.AbsF);
export const floor = unary(ops.Floor);
export const ceil = unary(ops.Ceil);
export const trunc = unary(ops.Trunc);
export const round = unary(ops.Round);
export const roundeven = unary(ops.RoundEven);
export const isnan = unary(ops.IsNaN);
export const isinf = unary(ops.IsInf);
export const isfinite = unary(ops.IsFinite);
export const isnormal = unary(ops.IsNormal);
export const absi = unary(ops.AbsI);
export const ctpop = unary(ops.CtPop);
export const ctlz = unary(ops.CountLeadingZeros);
export const cttz = unary(ops.CountTrailingZeros);

export const atan2 = binary(ops.Atan2);
export const powf = binary(ops.PowF);
export const copysign = binary(ops.CopySign);
export const fpowi = binary(ops.FPowI);
export const ipowi = binary(ops.IPowI);

/** `x * y + z`, rounded once. */
export function fma(b: Builder, x: Value, y: Value, z: Value): Value {
  return b.value(ops.Fma, { a: x, b: y, c: z });
}
