import { ERF, ERFC } from "./coefficients.ts";
import { Exponential, scale } from "./exponential.ts";
import type { Real } from "./formula.ts";
import { type Precision, Wide } from "./wide.ts";

/** `erf` has a polynomial of its own up to here, and `erfc` from here. */
const CROSSOVER = 0.75;

function smallErf(x: Wide, factor = 1): Wide {
  return x.times(x).into(ERF).times(x.scaled(factor));
}

/** `erfc x` as `2^k * mantissa`. `(1 + 2x) e^(x²) erfc x` hardly varies, and is a polynomial in `(x - 4) / (x + 4)`. */
function tail(x: Wide): { k: Real; mantissa: Wide } {
  const { k, mantissa } = Exponential.of(x.times(x).neg());
  const slow = x.minus(4).over(x.plus(4)).into(ERFC);
  return { k, mantissa: slow.times(mantissa).over(x.scaled(2).plus(1)) };
}

export function erf(precision: Precision, x: Real): Real {
  const size = new Wide(precision, x.abs().capped(6));
  const { k, mantissa } = tail(size);
  const large = size.like(1).minus(mantissa.scaled(k.powerOfTwo())).rounded();
  // Scaled up meanwhile, so that the error of the last product does not underflow.
  const small = smallErf(size, 2 ** 200)
    .rounded()
    .times(2 ** -200);
  return size.high.below(CROSSOVER).select(small, large).withSignOf(x);
}

export function erfc(precision: Precision, x: Real): Real {
  const size = new Wide(precision, x.clamped(-6, precision === "double" ? 27.5 : 11).abs());
  const { k, mantissa } = tail(size);
  return scale(mantissa, k)
    .unless(x.below(0), size.like(2).minus(mantissa.scaled(k.powerOfTwo())).rounded())
    .unless(
      size.high.below(CROSSOVER),
      size
        .like(1)
        .minus(smallErf(size.like(x)))
        .rounded(),
    );
}
