import { EXPM1, LN2, LN2_PARTS } from "./coefficients.ts";
import { type Real, real } from "./formula.ts";
import { horner, odd, type Precision, Wide } from "./wide.ts";

/** `2^k * (1 + fraction)`, for a whole `k` and a fraction from -0.3 to 0.42. */
export class Exponential {
  readonly fraction: Wide;

  /** From `2^k * e^r`, where `|r|` is at most half of ln 2. */
  constructor(
    readonly k: Real,
    { precision, high: r, low }: Wide,
  ) {
    const higher = r.squared().times(horner(EXPM1[precision], r));
    this.fraction = Wide.corrected(precision, r, low ? higher.plus(low.plus(low.times(r))) : higher);
  }

  /** `e^x`, for `|x|` up to `saturation`. */
  static of({ precision, high, low }: Wide): Exponential {
    const k = high.times(Math.LOG2E).nearest();
    if (precision === "single") return new Exponential(k, new Wide(precision, high.minus(k.times(LN2[0]))));
    const rest = k.times(-LN2_PARTS[1]);
    return new Exponential(k, Wide.corrected(precision, high.minus(k.times(LN2_PARTS[0])), low?.plus(rest) ?? rest));
  }

  get mantissa(): Wide {
    const { precision, high, low } = this.fraction;
    const sum = Wide.corrected(precision, real(1), high);
    return new Wide(precision, sum.high, low && sum.low?.plus(low));
  }

  rounded(): Real {
    return scale(this.mantissa, this.k);
  }

  /** The number less one, for a `k` of moderate size. */
  lessOne(): Wide {
    const power = this.k.powerOfTwo();
    return this.fraction.like(power).minus(1).plus(this.fraction.scaled(power));
  }
}

/** Beyond this, `e^x` and `e^-x` are far outside the format. */
export function saturation(precision: Precision): number {
  return precision === "double" ? 800 : 150;
}

/** `x * 2^k`, which may overflow or be subnormal. */
export function scale(x: Wide, k: Real): Real {
  if (x.precision === "single") return x.high.times(k.powerOfTwo());
  const half = k.times(0.5).floor();
  return x.rounded().times(half.powerOfTwo()).times(k.minus(half).powerOfTwo());
}

function saturated(x: Real, precision: Precision): Exponential {
  return Exponential.of(new Wide(precision, x.clamped(-saturation(precision), saturation(precision))));
}

export function exp(precision: Precision, x: Real): Real {
  return saturated(x, precision).rounded();
}

export function exp2(precision: Precision, x: Real): Real {
  const limit = saturation(precision) * 1.5;
  const bounded = x.clamped(-limit, limit);
  const k = bounded.nearest();
  return new Exponential(k, new Wide(precision, bounded.minus(k)).times(LN2)).rounded();
}

export function expm1(precision: Precision, x: Real): Real {
  const power = Exponential.of(new Wide(precision, x.clamped(-50, saturation(precision))));
  return power.lessOne().rounded().unless(x.above(50), power.rounded()).unless(x.equals(0), x);
}

/** `(e^|x| + sign * e^-|x|) / 2`. The first power's exponent is applied last, so that only the result overflows. */
function hyperbolic(precision: Precision, x: Real, sign: 1 | -1): Real {
  const { k, mantissa } = Exponential.of(new Wide(precision, x.abs().capped(saturation(precision))));
  const reciprocal = mantissa.like(sign).over(mantissa).scaled(k.capped(100).times(-2).powerOfTwo());
  return scale(mantissa.plus(reciprocal), k.minus(1));
}

export function sinh(precision: Precision, x: Real): Real {
  return odd(x, precision, hyperbolic(precision, x, -1));
}

export function cosh(precision: Precision, x: Real): Real {
  return hyperbolic(precision, x, 1);
}

export function tanh(precision: Precision, x: Real): Real {
  const growth = Exponential.of(new Wide(precision, x.abs().capped(20).times(2))).lessOne();
  return odd(x, precision, growth.over(growth.plus(2)).rounded());
}
