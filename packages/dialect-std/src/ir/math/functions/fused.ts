import { type Real, real } from "./formula.ts";
import { exactProduct, exactSum, type Precision } from "./wide.ts";

function oddSum(x: Real, y: Real): Real {
  const [sum, error] = exactSum(x, y);
  return sum.toOdd(error);
}

/** Two doubles whose sum rounds as `x * y + z` does, where nothing overflows or underflows (Boldo and Melquiond). */
function unrounded(x: Real, y: Real, z: Real): [Real, Real] {
  const [product, productError] = exactProduct(x, y);
  const [sum, sumError] = exactSum(z, product);
  return [sum, oddSum(sumError, productError)];
}

/** A finite number other than zero as `2^k * mantissa`, with a mantissa whose size is from one to two. */
function normalize(x: Real): [k: Real, mantissa: Real] {
  const shift = x.abs().below(1).select(100, -100);
  const moderate = x.times(shift.powerOfTwo());
  const k = moderate.abs().exponent();
  return [k.minus(shift), moderate.times(k.neg().powerOfTwo())];
}

/** `x * y + z` for any doubles, by computing with the product's exponent taken out. */
function rescaled(x: Real, y: Real, z: Real): Real {
  const [[xk, xm], [yk, ym], [zk, zm]] = [x, y, z].map(normalize);
  const k = xk.plus(yk);
  const gap = zk.minus(k);
  const addend = zm.times(gap.clamped(-200, 200).powerOfTwo()).unless(z.equals(0), z);
  const [sum, error] = exactSum(...unrounded(xm, ym, addend));

  // A subnormal result has fewer bits. Adding the least normal number makes the sum round at its last place.
  const leastNormal = real(-1022).minus(k).clamped(-200, 200).powerOfTwo().withSignOf(sum);
  const [biased, biasError] = exactSum(leastNormal, sum);
  const subnormal = biased.plus(oddSum(biasError, error)).minus(leastNormal).withSignOf(sum);
  const mantissa = sum.unless(sum.abs().below(leastNormal.abs()), subnormal);

  const third = k.over(3).nearest();
  return [third, third, k.minus(third.times(2))]
    .reduce((scaled, part) => scaled.times(part.powerOfTwo()), mantissa)
    .unless(gap.above(110).and(z.abs().above(0)).or(z.isFinite().not()), z)
    .unless(x.equals(0).or(y.equals(0)).or(x.isFinite().and(y.isFinite()).not()), x.times(y).plus(z));
}

/** `x * y + z`, rounded once. For narrower formats the product is exact, and the caller rounds the result. */
export function fma(precision: Precision, x: Real, y: Real, z: Real): Real {
  if (precision === "single") return oddSum(x.times(y), z);
  const size = x.times(y).abs();
  const isModerate = size.above(2 ** -800).and(
    size
      .plus(x.abs())
      .plus(y.abs())
      .plus(z.abs())
      .below(2 ** 800),
  );
  const [sum, rest] = unrounded(x, y, z);
  return isModerate.not().rarely(rescaled(x, y, z), sum.plus(rest));
}
