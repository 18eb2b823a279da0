import { FloatAttr, type FloatType } from "@terrace-ir/ir-core";
import type { RoundingMode } from "./flags.ts";

/** A finite float as a fraction whose denominator is positive. */
export interface Ratio {
  readonly top: bigint;
  readonly bottom: bigint;
}

/** The exact value of a float. Nothing for an infinity or a NaN. */
export function ratioOf(x: FloatAttr): Ratio | undefined {
  const decoded = x.type.format.decode(x.bits);
  if (decoded.kind !== "finite") return undefined;
  const top = decoded.negative ? -decoded.significand : decoded.significand;
  const shift = BigInt(decoded.exponent);
  return shift >= 0n ? { top: top << shift, bottom: 1n } : { top, bottom: 1n << -shift };
}

/** The float nearest to a fraction. An exact zero takes the given sign. */
export function nearest(type: FloatType, { top, bottom }: Ratio, negativeZero = false): FloatAttr {
  const negative = top === 0n ? negativeZero : top < 0n;
  return FloatAttr.fromBits(type, type.format.fromRatio(negative, top < 0n ? -top : top, bottom));
}

export const sum = (x: Ratio, y: Ratio): Ratio => ({
  top: x.top * y.bottom + y.top * x.bottom,
  bottom: x.bottom * y.bottom,
});
export const difference = (x: Ratio, y: Ratio): Ratio => sum(x, { top: -y.top, bottom: y.bottom });
export const product = (x: Ratio, y: Ratio): Ratio => ({ top: x.top * y.top, bottom: x.bottom * y.bottom });

export function quotient(x: Ratio, y: Ratio): Ratio {
  const sign = y.top < 0n ? -1n : 1n;
  return { top: x.top * y.bottom * sign, bottom: x.bottom * y.top * sign };
}

export const remainder = (x: Ratio, y: Ratio): Ratio => ({
  top: (x.top * y.bottom) % (y.top * x.bottom),
  bottom: x.bottom * y.bottom,
});

/** Whether a format has zeros, signs, infinities and NaNs as IEEE 754 has them. */
export function isIeee({ name }: FloatType): boolean {
  return !name.includes("FN");
}

export function isNegative(x: FloatAttr): boolean {
  return x.type.format.decode(x.bits).negative;
}

/** The same magnitude with a sign. Nothing where the format has no such number. */
export function withSign(x: FloatAttr, negative: boolean): FloatAttr | undefined {
  if (isNegative(x) === negative) return x;
  if (x.type.name.endsWith("FNU")) return undefined;
  if (x.type.name.endsWith("UZ") && !(Math.abs(x.value) > 0)) return x;
  return FloatAttr.fromBits(x.type, x.bits ^ (1n << BigInt(x.type.width - 1)));
}

/** The quiet NaN that an operation on a NaN gives. */
export function quieted(nan: FloatAttr): FloatAttr {
  if (!isIeee(nan.type)) return nan;
  return FloatAttr.fromBits(nan.type, nan.bits | (1n << BigInt(nan.type.format.precision - 2)));
}

/** A double as a float of `type`. Nothing where the format has no way to say it. */
export function fromDouble(type: FloatType, value: number): FloatAttr | undefined {
  const result = FloatAttr.get(type, value);
  if (isIeee(type)) return result;
  const isPositiveOnly = type.name.endsWith("FNU");
  return Number.isFinite(value) && (value > 0 || !isPositiveOnly) ? result : undefined;
}

/** A double that IEEE 754's rules for zeros, infinities and NaNs treat as they treat `x`. */
export function standIn(x: FloatAttr): number {
  const top = ratioOf(x)?.top;
  return top ? (top < 0n ? -1 : 1) : x.value;
}

/**
 * One correctly rounded operation of IEEE 754. A double has over twice the precision of every narrower format, so
 * rounding its result again does no harm; only f80 and f128 need fractions.
 */
export function arithmetic(
  onDoubles: (x: number, y: number) => number,
  onRatios: (x: Ratio, y: Ratio) => Ratio,
): (x: FloatAttr, y: FloatAttr) => FloatAttr | undefined {
  return (x, y) => {
    const nan = [x, y].find((each) => Number.isNaN(each.value));
    if (nan) return quieted(nan);
    if (x.type.width <= 64) return fromDouble(x.type, onDoubles(x.value, y.value));
    const [left, right] = [ratioOf(x), ratioOf(y)];
    const special = onDoubles(standIn(x), standIn(y));
    if (left && right && Number.isFinite(special)) {
      return nearest(x.type, onRatios(left, right), onRatios === remainder ? isNegative(x) : Object.is(special, -0));
    }
    return Math.abs(special) === 1 ? x : FloatAttr.get(x.type, special);
  };
}

/** Negative, zero or positive as `x` is below, equal to or above `y`, and NaN where they are unordered. */
export function compareFloats(x: FloatAttr, y: FloatAttr): number {
  if (x.type.width <= 64 && y.type.width <= 64) return x.value === y.value ? 0 : x.value - y.value;
  const [left, right] = [ratioOf(x), ratioOf(y)];
  if (left && right) return Number(difference(left, right).top);
  return standIn(x) === standIn(y) ? 0 : standIn(x) - standIn(y);
}

/** A float in another format. Nothing where that has no infinity, NaN or sign to give. */
export function convertFloat(
  x: FloatAttr,
  type: FloatType,
  mode: RoundingMode = "to_nearest_even",
): FloatAttr | undefined {
  const rounded = FloatAttr.fromBits(type, type.format.encode(x.type.format.decode(x.bits)));
  const exact = ratioOf(x);
  if (!isIeee(type)) {
    const fits = exact && Math.abs(x.value) <= type.format.toNumber(type.format.largest());
    if (!fits || (type.name.endsWith("FNU") && compareFloats(rounded, x) !== 0)) return undefined;
  }
  const error = compareFloats(rounded, x);
  if (!exact || error === 0 || mode === "to_nearest_even") return rounded;
  if (!isIeee(type) || type.width > 64) return undefined;

  const negative = isNegative(x);
  const wentOut = error > 0 !== negative;
  const neighbour = FloatAttr.fromBits(type, rounded.bits + (wentOut ? -1n : 1n));
  if (mode !== "to_nearest_away") {
    const goesOut = mode === (negative ? "downward" : "upward");
    return goesOut === wentOut ? rounded : neighbour;
  }
  const [near, far] = [ratioOf(rounded), ratioOf(neighbour)];
  const isTie = near && far && difference(sum(near, far), sum(exact, exact)).top === 0n;
  return isTie && !wentOut ? neighbour : rounded;
}
