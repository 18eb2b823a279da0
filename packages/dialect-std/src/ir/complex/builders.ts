import { ArrayAttr, type Builder, ComplexType, type OpDefinition, type Value } from "@terrace-ir/ir-core";
import { scalarAttr } from "../arith/index.ts";
import * as ops from "./ops.ts";

function unary(definition: OpDefinition<unknown, { readonly complex: Value }>) {
  return (b: Builder, complex: Value): Value => b.value(definition, { complex });
}

function binary(definition: OpDefinition<unknown, { readonly lhs: Value; readonly rhs: Value }>) {
  return (b: Builder, lhs: Value, rhs: Value): Value => b.value(definition, { lhs, rhs });
}

export function constant(b: Builder, type: ComplexType, real: number, imaginary = 0): Value {
  const value = ArrayAttr.get([real, imaginary].map((part) => scalarAttr(type.elementType, part)));
  return b.create(ops.Constant, { value, complex: type }).complex;
}

export function create(b: Builder, real: Value, imaginary: Value): Value {
  return b.value(ops.Create, { real, imaginary, complex: ComplexType.get(real.type) });
}

export const re = unary(ops.Re);
export const im = unary(ops.Im);
export const abs = unary(ops.Abs);
export const angle = unary(ops.Angle);
export const neg = unary(ops.Neg);
export const conj = unary(ops.Conj);
export const sign = unary(ops.Sign);
export const sqrt = unary(ops.Sqrt);
export const rsqrt = unary(ops.Rsqrt);
export const exp = unary(ops.Exp);
export const expm1 = unary(ops.Expm1);
export const log = unary(ops.Log);
export const log1p = unary(ops.Log1p);
export const sin = unary(ops.Sin);
export const cos = unary(ops.Cos);
export const tan = unary(ops.Tan);
export const tanh = unary(ops.Tanh);

export const add = binary(ops.Add);
export const sub = binary(ops.Sub);
export const mul = binary(ops.Mul);
export const div = binary(ops.Div);
export const pow = binary(ops.Pow);
export const powi = binary(ops.Powi);
export const atan2 = binary(ops.Atan2);
export const eq = binary(ops.Equal);
export const neq = binary(ops.NotEqual);
