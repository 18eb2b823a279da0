import type { Code } from "../binary/code.ts";
import { i32, i64 } from "../binary/instructions.ts";
import type { Scalar } from "./representation.ts";

/** The instructions of the wasm integer that holds a scalar. */
export function integerOps({ valueType }: Scalar): typeof i32 | typeof i64 {
  return valueType === "i32" ? i32 : i64;
}

/** How many bits of that integer lie above the scalar. */
export function spareBits({ valueType, width }: Scalar): number {
  return (valueType === "i32" ? 32 : 64) - width;
}

/** Clears the bits above the scalar's width. */
export function truncated(value: Code, scalar: Scalar): Code {
  const ops = integerOps(scalar);
  return spareBits(scalar) === 0 ? value : ops.and(value, ops.const((1n << BigInt(scalar.width)) - 1n));
}

/** Fills the bits above the scalar's width with its sign. */
export function signExtended(value: Code, scalar: Scalar): Code {
  const [ops, spare] = [integerOps(scalar), spareBits(scalar)];
  if (spare === 0) return value;
  if (scalar.width === 8) return i32.extend8_s(value);
  if (scalar.width === 16) return i32.extend16_s(value);
  return ops.shr_s(ops.shl(value, ops.const(spare)), ops.const(spare));
}

export type Sign = "s" | "u";

/** The value as a whole wasm integer of the same meaning. */
export function widened(value: Code, scalar: Scalar, sign: Sign): Code {
  return sign === "s" ? signExtended(value, scalar) : value;
}

/** An integer at another width. */
export function resized(value: Code, from: Scalar, to: Scalar, sign: Sign): Code {
  if (to.width === from.width) return value;
  if (to.width < from.width) return truncated(from.valueType === to.valueType ? value : i32.wrap(value), to);
  const whole = widened(value, from, sign);
  const moved = from.valueType === to.valueType ? whole : i64[`extend_i32_${sign}`](whole);
  return sign === "s" ? truncated(moved, to) : moved;
}

export const INT32: Scalar = { valueType: "i32", isFloat: false, width: 32, bytes: 4 };
export const INT64: Scalar = { valueType: "i64", isFloat: false, width: 64, bytes: 8 };
