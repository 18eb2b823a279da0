import {
  type Builder,
  bf16,
  Elementwise,
  elementTypeOf,
  FloatAttr,
  type FloatType,
  f16,
  f32,
  f64,
  IntegerType,
  i8,
  i32,
  i64,
  type Operation,
  type Pattern,
  pattern,
  shapedLike,
  type Type,
  type Value,
  withTrait,
} from "@terrace-ir/ir-core";
import { isIeee } from "../../ir/arith/float-arithmetic.ts";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";

export function isHalf(type: Type): boolean {
  return elementTypeOf(type) === f16 || elementTypeOf(type) === bf16;
}

export function bitsOf(b: Builder, x: Value): Value {
  return arith.bitcast(b, x, shapedLike(x.type, IntegerType.get(widthOf(x.type))));
}

/** The landmarks of a format with a sign, a zero and subnormals. */
function layoutOf(type: FloatType) {
  const fraction = BigInt(type.format.precision - 1);
  return {
    fraction,
    signBit: 1n << BigInt(type.width - 1),
    leastNormal: type.format.toNumber(1n << fraction),
    /** What overflow gives: infinity, or the largest number where there is none. */
    overflow: FloatAttr.get(type, Infinity).bits,
  };
}

/** To f32. Moved to an f32's places, the bits are right but for a power of two, subnormals included. */
function decode(b: Builder, x: Value, from: FloatType): Value {
  const [word, float] = [i32, f32].map((element) => shapedLike(x.type, element));
  const number = (value: bigint): Value => arith.constant(b, word, value);
  const { fraction, signBit, leastNormal, overflow } = layoutOf(from);
  const bits = arith.extui(b, bitsOf(b, x), word);
  const atTop = arith.shli(b, bits, number(BigInt(32 - from.width)));
  if (from === bf16) return arith.bitcast(b, atTop, float);

  const magnitude = arith.andi(b, bits, number(signBit - 1n));
  const moved = arith.shli(b, magnitude, number(23n - fraction));
  const finite = bitsOf(
    b,
    arith.mulf(b, arith.bitcast(b, moved, float), arith.constant(b, float, leastNormal * 2 ** 126)),
  );
  const special = arith.ori(b, moved, number(layoutOf(f32).overflow));
  const size = isIeee(from)
    ? arith.select(b, arith.cmpi(b, "sge", magnitude, number(overflow)), special, finite)
    : finite;
  return arith.bitcast(b, arith.ori(b, size, arith.andi(b, atTop, number(1n << 31n))), float);
}

/** From f32 or f64, to nearest with ties to even. A carry out of the fraction goes on into the exponent, as it should. */
function encode(b: Builder, x: Value, from: FloatType, to: FloatType): Value {
  const [source, target] = [layoutOf(from), layoutOf(to)];
  const bits = bitsOf(b, x);
  const number = (value: bigint): Value => arith.constant(b, bits.type, value);
  const lesser = (value: Value, limit: bigint): Value => arith.minsi(b, value, number(limit));
  const dropped = source.fraction - target.fraction;
  const magnitude = arith.andi(b, bits, number(source.signBit - 1n));
  const threshold = FloatAttr.get(from, target.leastNormal).bits;

  const lastBit = arith.andi(b, arith.shrui(b, magnitude, number(dropped)), number(1n));
  const offset = (1n << (dropped - 1n)) - 1n + (1n << source.fraction) - threshold;
  const normal = arith.shrui(b, arith.addi(b, arith.addi(b, magnitude, number(offset)), lastBit), number(dropped));
  // Adding a number whose last place is a subnormal's makes the processor round there.
  const bias = arith.constant(b, x.type, target.leastNormal * 2 ** Number(dropped));
  const subnormal = arith.subi(b, bitsOf(b, arith.addf(b, arith.bitcast(b, magnitude, x.type), bias)), bitsOf(b, bias));
  const size = arith.select(
    b,
    arith.cmpi(b, "slt", magnitude, number(threshold)),
    subnormal,
    lesser(normal, target.overflow),
  );

  const nan = number(isIeee(to) ? FloatAttr.get(to, NaN).bits : target.overflow);
  const unsigned = arith.select(b, arith.cmpi(b, "sgt", magnitude, number(source.overflow)), nan, size);
  const sign = arith.andi(b, arith.shrui(b, bits, number(BigInt(from.width - to.width))), number(target.signBit));
  const narrow = arith.trunci(b, arith.ori(b, unsigned, sign), shapedLike(x.type, IntegerType.get(to.width)));
  return arith.bitcast(b, narrow, shapedLike(x.type, to));
}

/** f8E8M0FNU is the exponent field of an f32, and all ones is its NaN. */
function decodeExponent(b: Builder, x: Value): Value {
  const bits = arith.extui(b, bitsOf(b, x), shapedLike(x.type, i32));
  const number = (value: number): Value => arith.constant(b, bits.type, value);
  const isEdge = arith.cmpi(b, "ult", arith.andi(b, arith.addi(b, bits, number(1)), number(0xff)), number(2));
  const topOfFraction = arith.select(b, isEdge, number(1 << 22), number(0));
  return arith.bitcast(b, arith.ori(b, arith.shli(b, bits, number(23)), topOfFraction), shapedLike(x.type, f32));
}

function encodeExponent(b: Builder, x: Value, type: Type): Value {
  const bits = bitsOf(b, arith.convert(b, x, shapedLike(x.type, f32)));
  const field = arith.shrui(b, bits, arith.constant(b, bits.type, 23));
  return arith.bitcast(b, arith.trunci(b, field, shapedLike(x.type, i8)), type);
}

/** Expands `extf` from these formats, and `truncf` to them, into integer ops. */
export function narrowFloatCasts(formats: readonly FloatType[]): Pattern[] {
  const formatOf = ({ type }: Value): FloatType | undefined =>
    arith.splatAttr(type, 1) && formats.find((format) => format === elementTypeOf(type));
  return [
    pattern(arith.ExtF, ({ in: x, out }, b) => {
      const from = formatOf(x);
      return from && arith.convert(b, from.name === "f8E8M0FNU" ? decodeExponent(b, x) : decode(b, x, from), out.type);
    }),
    pattern(arith.TruncF, ({ in: x, out, roundingmode = "to_nearest_even" }, b) => {
      const to = formatOf(out);
      if (!to || roundingmode !== "to_nearest_even" || widthOf(x.type) > 64) return false;
      if (to.name === "f8E8M0FNU") return encodeExponent(b, x, out.type);
      const from = elementTypeOf(x.type) === f64 ? f64 : f32;
      return encode(b, arith.extf(b, x, shapedLike(x.type, from)), from, to);
    }),
  ];
}

/** Rounds to nearest, and then steps to the neighbouring float where the mode wants the other side. */
export const directedRounding: Pattern = pattern(arith.TruncF, ({ in: x, out: { type }, roundingmode }, b) => {
  if (!roundingmode) return false;
  const nearest = arith.truncf(b, x, type);
  if (roundingmode === "to_nearest_even") return nearest;
  const bits = bitsOf(b, nearest);
  const stepped = (step: number): Value =>
    arith.bitcast(b, arith.addi(b, bits, arith.constant(b, bits.type, step)), type);
  const wide = arith.extf(b, nearest, x.type);
  if (roundingmode === "to_nearest_away") {
    const further = stepped(1);
    const isTie = arith.cmpf(b, "oeq", arith.subf(b, x, wide), arith.subf(b, arith.extf(b, further, x.type), x));
    return arith.select(b, isTie, further, nearest);
  }
  const isNegative = arith.cmpf(b, "olt", x, arith.constant(b, x.type, 0));
  const [isAbove, isBelow] = [arith.cmpf(b, "ogt", wide, x), arith.cmpf(b, "olt", wide, x)];
  if (roundingmode === "toward_zero")
    return arith.select(b, arith.select(b, isNegative, isBelow, isAbove), stepped(-1), nearest);
  const up = roundingmode === "upward" ? 1 : -1;
  return arith.select(b, up > 0 ? isBelow : isAbove, arith.select(b, isNegative, stepped(-up), stepped(up)), nearest);
});

/** An integer as a float that rounds to a half as the integer would: exact, or else with a sticky last bit. */
function integerForHalf(b: Builder, x: Value, unsigned: boolean): Value {
  const to = (element: Type, value: Value): Value => arith.convert(b, value, shapedLike(x.type, element), { unsigned });
  const width = widthOf(x.type);
  if (width <= 53) return to(width <= 24 ? f32 : f64, x);
  const word = to(i64, x);
  const number = (value: bigint): Value => arith.constant(b, word.type, value);
  const carry = arith.addi(b, arith.andi(b, word, number(0x7ffn)), number(0x7ffn));
  const sticky = arith.andi(b, arith.ori(b, word, carry), number(~0x7ffn));
  const isExact = arith.cmpi(b, "ult", arith.addi(b, word, number(unsigned ? 0n : 1n << 52n)), number(1n << 53n));
  return to(f64, arith.select(b, isExact, word, sticky));
}

const MOVES_HALVES = [arith.Select, arith.Bitcast, arith.ExtF, arith.TruncF];

/**
 * Does a dialect's arithmetic on f16 and bf16 in f32. That has over twice their precision, so rounding the result of
 * an exactly rounded operation again gives what rounding once would.
 */
export function widenHalves(dialect: "arith" | "math"): Pattern {
  const widened = (type: Type): Type => (isHalf(type) ? shapedLike(type, f32) : type);
  return pattern(withTrait(Elementwise), (op: Operation, b) => {
    if (op.definition.dialect !== dialect || !(isHalf(op.operand(0).type) || isHalf(op.results[0].type))) return false;
    if (MOVES_HALVES.some((definition) => definition.is(op))) return false;
    if (arith.SIToFP.is(op) || arith.UIToFP.is(op)) {
      return arith.truncf(b, integerForHalf(b, op.operand(0), arith.UIToFP.is(op)), op.results[0].type);
    }
    const operands = op.operands.map((operand) => arith.extf(b, operand, widened(operand.type)));
    const { results } = b.recreate(op, { operands, resultTypes: op.resultTypes.map(widened) });
    return results.map((result, i) => arith.truncf(b, result, op.results[i].type));
  });
}
