import {
  type Builder,
  IntegerType,
  i64,
  type Pattern,
  pattern,
  shapedLike,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";

/** An expansion of a binary op. It declines for types that have no constants, such as tensors of unknown size. */
export function expansion(
  definition: arith.IntegerBinaryDefinition | arith.FloatBinaryDefinition,
  expand: (b: Builder, x: Value, y: Value) => Value,
): Pattern {
  return pattern<{ lhs: Value; rhs: Value }>(
    definition,
    ({ lhs, rhs }, b) => arith.splatAttr(lhs.type, 0) && expand(b, lhs, rhs),
  );
}

/** A quotient toward zero, moved one step where the division is inexact and the exact quotient lies on that side. */
function adjustedQuotient(b: Builder, x: Value, y: Value, step: 1 | -1): Value {
  const quotient = arith.divsi(b, x, y);
  const isInexact = arith.cmpi(b, "ne", arith.muli(b, quotient, y), x);
  const liesThere = arith.cmpi(b, step > 0 ? "sge" : "slt", arith.xori(b, x, y), arith.constant(b, x.type, 0));
  const moved = arith.addi(b, quotient, arith.constant(b, x.type, step));
  return arith.select(b, arith.andi(b, isInexact, liesThere), moved, quotient);
}

export const roundingDivisions: readonly Pattern[] = [
  expansion(arith.CeilDivSI, (b, x, y) => adjustedQuotient(b, x, y, 1)),
  expansion(arith.FloorDivSI, (b, x, y) => {
    const divisor = arith.constantInteger(y) ?? 0n;
    if (divisor <= 0n || divisor & (divisor - 1n)) return adjustedQuotient(b, x, y, -1);
    return arith.shrsi(b, x, arith.constant(b, x.type, divisor.toString(2).length - 1));
  }),
  expansion(arith.CeilDivUI, (b, x, y) => {
    const quotient = arith.divui(b, x, y);
    const isInexact = arith.cmpi(b, "ne", arith.muli(b, quotient, y), x);
    return arith.select(b, isInexact, arith.addi(b, quotient, arith.constant(b, x.type, 1)), quotient);
  }),
];

export const integerExtrema: readonly Pattern[] = (
  [
    [arith.MaxSI, "sgt"],
    [arith.MaxUI, "ugt"],
    [arith.MinSI, "slt"],
    [arith.MinUI, "ult"],
  ] as const
).map(([definition, wins]) => expansion(definition, (b, x, y) => arith.select(b, arith.cmpi(b, wins, x, y), x, y)));

/** The high half of the product of two 64-bit integers, from four products of 32-bit halves. */
function highProduct(b: Builder, x: Value, y: Value, unsigned: boolean): Value {
  const half = arith.constant(b, x.type, 32);
  const high = (value: Value): Value => (unsigned ? arith.shrui : arith.shrsi)(b, value, half);
  const low = (value: Value): Value => arith.andi(b, value, arith.constant(b, x.type, 0xffff_ffff));
  const [xHigh, xLow, yHigh, yLow] = [high(x), low(x), high(y), low(y)];
  const first = arith.addi(b, arith.muli(b, xHigh, yLow), arith.shrui(b, arith.muli(b, xLow, yLow), half));
  const second = arith.addi(b, arith.muli(b, xLow, yHigh), low(first));
  return arith.addi(b, arith.muli(b, xHigh, yHigh), arith.addi(b, high(first), high(second)));
}

function extendedProduct(b: Builder, x: Value, y: Value, unsigned: boolean): Value[] | undefined {
  const width = widthOf(x.type);
  if (width > 64) return undefined;
  const wide = shapedLike(x.type, width <= 16 ? IntegerType.get(32) : i64);
  const to = (type: Type, value: Value): Value => arith.convert(b, value, type, { unsigned });
  const amount = (bits: number): Value => arith.constant(b, wide, bits);
  // With one factor shifted to the top of 64 bits, the high half of the wide product is the one wanted.
  const high =
    width <= 32
      ? arith.shrui(b, arith.muli(b, to(wide, x), to(wide, y)), amount(width))
      : highProduct(b, arith.shli(b, to(wide, x), amount(64 - width)), to(wide, y), unsigned);
  return [arith.muli(b, x, y), to(x.type, high)];
}

export const extendedArithmetic: readonly Pattern[] = [
  pattern(arith.AddUIExtended, ({ lhs, rhs }, b) => {
    const sum = arith.addi(b, lhs, rhs);
    return [sum, arith.cmpi(b, "ult", sum, lhs)];
  }),
  pattern(arith.MulSIExtended, ({ lhs, rhs }, b) => extendedProduct(b, lhs, rhs, false)),
  pattern(arith.MulUIExtended, ({ lhs, rhs }, b) => extendedProduct(b, lhs, rhs, true)),
];
