import { ATAN, COS, HALF_PI, HALF_PI_PARTS, SIN, TWO_OVER_PI_DIGITS } from "./coefficients.ts";
import { type Mask, type Real, real } from "./formula.ts";
import { exactProduct, horner, invalid, odd, type Precision, Wide } from "./wide.ts";

/** An angle as `quarters * π/2 + rest`, with `|rest|` at most π/4. Only `quarters` modulo 4 counts. */
interface Reduced {
  readonly quarters: Real;
  readonly rest: Wide;
}

/** Below this, the count of quarter turns times a 33-bit part of π/2 is exact. */
const LARGEST_MODERATE = 2 ** 20;
const DIGIT_BITS = 48;
const DIGITS_USED = 5;

/** Cody and Waite's reduction. */
function reduceModerate(precision: Precision, x: Real): Reduced {
  const quarters = x.times(2 / Math.PI).nearest();
  const [first, ...others] = HALF_PI_PARTS.slice(0, precision === "double" ? 4 : 3).map((part) => quarters.times(part));
  return { quarters, rest: others.reduce((rest, part) => rest.minus(part), new Wide(precision, x.minus(first))) };
}

/** `count` entries of a table from a position that is at most `last`, by shifting it a power of two at a time. */
function window(table: readonly number[], position: Real, last: number, count: number): Real[] {
  let entries = table.slice(0, last + count).map(real);
  let left = position;
  for (let step = 1 << (31 - Math.clz32(last)); step > 0; step >>= 1) {
    const shifts = left.atLeast(step);
    left = left.unless(shifts, left.minus(step));
    entries = entries.map((entry, i, all) => (all[i + step] ? entry.unless(shifts, all[i + step]) : entry));
  }
  return entries.slice(0, count);
}

/**
 * Payne and Hanek's reduction. The leading digits of 2/π only add whole turns to `x * 2/π`, so it is enough to multiply
 * by the next few. The exact partial products are cut at two fixed places, so that their sums are exact too.
 */
function reduceHuge(precision: Precision, x: Real): Reduced {
  const skipped = (exponent: number): number => Math.floor((exponent - 54) / DIGIT_BITS);
  const last = skipped(precision === "double" ? 1023 : 127);
  const position = x.exponent().minus(54).over(DIGIT_BITS).floor().clamped(0, last);
  const scaled = x.times(position.times(-DIGIT_BITS).powerOfTwo());
  const toMultipleOf = (unit: number, part: Real): Real => part.plus(unit * 1.5 * 2 ** 52).minus(unit * 1.5 * 2 ** 52);

  const columns = window(TWO_OVER_PI_DIGITS, position, last, DIGITS_USED)
    .flatMap((digit, i) => exactProduct(scaled, digit.times(2 ** (-DIGIT_BITS * (i + 1)))))
    .map((product) => {
      const part = product.minus(product.times(0.25).nearest().times(4));
      const coarse = toMultipleOf(2 ** -40, part);
      const fine = toMultipleOf(2 ** -85, part.minus(coarse));
      return [coarse, fine, part.minus(coarse).minus(fine)];
    });
  const [coarse, fine, finest] = columns.reduce((sums, parts) => sums.map((sum, i) => sum.plus(parts[i])));
  const quarters = coarse.nearest();
  return { quarters, rest: new Wide(precision, coarse.minus(quarters)).plus(fine).plus(finest).times(HALF_PI) };
}

function sineOf({ precision, high: r, low }: Wide): Wide {
  const square = r.squared();
  const higher = r.times(square).times(horner(SIN[precision], square));
  return Wide.corrected(precision, r, low ? higher.plus(low.minus(low.times(square).times(0.5))) : higher);
}

function cosineOf({ precision, high: r, low }: Wide): Wide {
  const square = r.squared();
  const main = Wide.corrected(precision, real(1), square.times(-0.5));
  const higher = square.squared().times(horner(COS[precision], square));
  return Wide.corrected(precision, main.high, low && main.low ? higher.minus(r.times(low)).plus(main.low) : higher);
}

/** A function of period 2π at `|x|`. */
function periodic(precision: Precision, x: Real, at: (angle: Reduced) => Real): Real {
  const size = x.abs();
  const huge = at(reduceHuge(precision, size)).unless(size.equals(Infinity), invalid());
  return size.above(LARGEST_MODERATE).rarely(huge, at(reduceModerate(precision, size)));
}

function sineAt(quarters: Real, rest: Wide): Real {
  const value = quarters.isOdd().select(cosineOf(rest).high, sineOf(rest).high);
  return value.unless(quarters.times(0.5).floor().isOdd(), value.neg());
}

/** Turns the value at `|x|` into the value at `x`. */
function antisymmetric(x: Real, value: Real): Real {
  return value.times(real(1).withSignOf(x));
}

export function sin(precision: Precision, x: Real): Real {
  return periodic(precision, x, ({ quarters, rest }) => antisymmetric(x, sineAt(quarters, rest)));
}

export function cos(precision: Precision, x: Real): Real {
  return periodic(precision, x, ({ quarters, rest }) => sineAt(quarters.plus(1), rest));
}

export function tan(precision: Precision, x: Real): Real {
  return periodic(precision, x, ({ quarters, rest }) => {
    const [sine, cosine, isOdd] = [sineOf(rest), cosineOf(rest), quarters.isOdd()];
    return antisymmetric(x, sine.unless(isOdd, cosine.neg()).over(cosine.unless(isOdd, sine)).rounded());
  });
}

/**
 * The angle of the point `(±x, y)`, for an `x` and a `y` that are not negative. Symmetry brings it below π/4, and a
 * turn by π/4 within π/8 of zero.
 */
function angle(y: Wide, x: Wide, isLeft?: Mask): Real {
  const isSteep = y.high.above(x.high);
  const [near, far] = [y.unless(isSteep, x), x.unless(isSteep, y)];
  const turns = near.high.above(far.high.times(Math.SQRT2 - 1));
  const { high: t, low } = near.unless(turns, near.minus(far)).over(far.unless(turns, near.plus(far)));
  const square = t.squared();
  const higher = t.times(square).times(horner(ATAN[x.precision], square));
  const small = Wide.corrected(x.precision, t, low ? higher.plus(low.minus(low.times(square))) : higher);

  let [eighths, sign] = [turns.select(1, 0), real(1)];
  for (const [mirror, isMirrored] of [
    [2, isSteep],
    [4, isLeft],
  ] as const) {
    if (isMirrored)
      [eighths, sign] = [isMirrored.select(real(mirror).minus(eighths), eighths), sign.unless(isMirrored, sign.neg())];
  }
  return x.like(HALF_PI).scaled(0.5).times(eighths).plus(small.scaled(sign)).rounded();
}

export function atan(precision: Precision, x: Real): Real {
  const size = new Wide(precision, x.abs().capped(2 ** 100));
  return odd(x, precision, angle(size, size.like(1)));
}

export function atan2(precision: Precision, y: Real, x: Real): Real {
  const [rise, run] = [y.abs(), x.abs()];
  const far = rise.above(run).select(rise, run);
  // Into a range where the errors of products are neither too large nor too small for a double.
  const factor =
    precision === "double" ? far.below(2 ** 100).select(2 ** 700, far.above(2 ** 800).select(2 ** -300, 1)) : 1;
  const finite = (size: Real): Real => size.times(factor).unless(far.equals(Infinity), size.equals(far).select(1, 0));
  const result = angle(
    new Wide(precision, finite(rise)),
    new Wide(precision, finite(run).unless(far.equals(0), 1)),
    x.isNegative(),
  );
  return result.withSignOf(y).unless(y.isNaN(), y).unless(x.isNaN(), x);
}

/** The two legs of a right triangle whose hypotenuse is one. */
function legs(precision: Precision, x: Real): [Wide, Wide] {
  const leg = new Wide(precision, x.abs());
  return [leg, leg.like(1).minus(leg).times(leg.plus(1)).sqrt()];
}

export function asin(precision: Precision, x: Real): Real {
  return odd(x, precision, angle(...legs(precision, x))).unless(x.abs().above(1), invalid("+"));
}

export function acos(precision: Precision, x: Real): Real {
  const [adjacent, opposite] = legs(precision, x);
  return angle(opposite, adjacent, x.below(0)).unless(x.abs().above(1), invalid("+"));
}
