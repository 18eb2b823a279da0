import { ATANH, LN2, LN2_PARTS, LOG2_E, LOG10_E, PRECISE_ATANH } from "./coefficients.ts";
import { Exponential, saturation } from "./exponential.ts";
import { type Real, real } from "./formula.ts";
import { horner, invalid, odd, type Precision, Wide } from "./wide.ts";

/** A positive number as `2^k * mantissa`, with the mantissa within a factor of √2 from one. */
function normalize(x: Wide): { k: Real; mantissa: Wide } {
  if (x.precision === "single") {
    const k = x.high.times(Math.SQRT2).exponent();
    return { k, mantissa: x.scaled(k.neg().powerOfTwo()) };
  }
  const shift = x.high.below(2 ** -500).select(100, x.high.above(2 ** 500).select(-100, 0));
  const moderate = x.scaled(shift.powerOfTwo());
  const k = moderate.high.times(Math.SQRT2).exponent();
  return { k: k.minus(shift), mantissa: moderate.scaled(k.neg().powerOfTwo()) };
}

/** `ln m = 2 atanh((m - 1) / (m + 1))`, to 68 bits for a double, since `pow` multiplies the error by up to 745. */
function logOfMantissa(mantissa: Wide): Wide {
  const s = mantissa.minus(1).over(mantissa.plus(1));
  return s.times(s).into(PRECISE_ATANH).times(s).scaled(2);
}

function wideLog(x: Wide): Wide {
  const { k, mantissa } = normalize(x);
  return x.like(k).times(LN2).plus(logOfMantissa(mantissa));
}

/** Completes a logarithm of `x` that is right where `x` is positive and finite. */
function logarithm(x: Real, result: Real, outside = invalid()): Real {
  return result.unless(x.equals(Infinity), x).unless(x.equals(0), -Infinity).unless(x.below(0), outside);
}

/** The common case has a cheap form: with `s = f / (2 + f)`, `ln(1 + f)` is `f` less a small correction. */
export function log(precision: Precision, x: Real): Real {
  const { k, mantissa } = normalize(new Wide(precision, x));
  const f = mantissa.high.minus(1);
  const s = f.over(f.plus(2));
  const square = s.squared();
  const correction = s.times(f.minus(square.times(horner(ATANH[precision], square))));
  const main = mantissa.like(k.times(LN2_PARTS[0])).plus(f);
  const rest = k.times(LN2_PARTS[1]).minus(correction);
  return logarithm(x, main.high.plus(main.low?.plus(rest) ?? rest));
}

export function log2(precision: Precision, x: Real): Real {
  const { k, mantissa } = normalize(new Wide(precision, x));
  return logarithm(x, logOfMantissa(mantissa).times(LOG2_E).plus(k).rounded());
}

export function log10(precision: Precision, x: Real): Real {
  return logarithm(x, wideLog(new Wide(precision, x)).times(LOG10_E).rounded(), invalid("+"));
}

export function log1p(precision: Precision, x: Real): Real {
  const sum = new Wide(precision, x).plus(1);
  const isTiny = x.abs().below(precision === "double" ? 2 ** -55 : 2 ** -26);
  return logarithm(sum.high, wideLog(sum).rounded()).unless(isTiny, x);
}

/** `ln(x + √(x² + sign))`, for an `x` that is not negative. Where one is lost beside `x²`, it is `ln x + ln 2`. */
function area(precision: Precision, magnitude: Real, sign: 1 | -1): Real {
  const x = new Wide(precision, magnitude);
  const isLarge = magnitude.above(2 ** 32);
  const argument = x.times(x).plus(sign).sqrt().plus(x).unless(isLarge, x);
  const result = wideLog(argument).plus(x.like(0).unless(isLarge, LN2));
  return result.rounded().unless(magnitude.equals(Infinity), Infinity);
}

export function asinh(precision: Precision, x: Real): Real {
  return odd(x, precision, area(precision, x.abs(), 1));
}

export function acosh(precision: Precision, x: Real): Real {
  return area(precision, x, -1).unless(x.below(1), invalid());
}

export function atanh(precision: Precision, x: Real): Real {
  const size = x.abs();
  const one = new Wide(precision, real(1));
  const result = wideLog(one.plus(size).over(one.minus(size)))
    .rounded()
    .times(0.5);
  return odd(x, precision, result.unless(size.equals(1), Infinity)).unless(size.above(1), invalid());
}

export function cbrt(precision: Precision, x: Real): Real {
  const root = Exponential.of(wideLog(new Wide(precision, x.abs())).over(3)).rounded();
  return root.withSignOf(x).unless(x.equals(0).or(x.isInfinite()), x);
}

/** `e^(y ln |x|)`, with the signs and the special cases of C's `pow`. */
export function powf(precision: Precision, x: Real, y: Real): Real {
  const size = x.abs();
  const exponent = wideLog(new Wide(precision, size)).times(y.clamped(-(2 ** 70), 2 ** 70));
  const usual = Exponential.of(exponent).rounded().unless(y.equals(2), x.squared());
  const isInRange = exponent.high.abs().below(saturation(precision));
  const magnitude = isInRange
    .select(usual, exponent.high.below(0).select(0, Infinity))
    .unless(size.equals(0), y.below(0).select(Infinity, 0))
    .unless(size.equals(Infinity), y.below(0).select(0, Infinity));
  const special = magnitude
    .unless(y.isOdd(), magnitude.withSignOf(x))
    .unless(x.below(0).and(x.isFinite()).and(y.floor().below(y)), invalid())
    .unless(y.isNaN(), y)
    .unless(x.isNaN(), x)
    .unless(y.equals(0).or(x.equals(1)), 1);
  return x.above(0).and(x.below(Infinity)).and(isInRange).not().rarely(special, usual);
}
