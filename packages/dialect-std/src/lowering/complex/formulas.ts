import * as arith from "../../ir/arith/index.ts";
import { type Mask, type Operand, type Real, real } from "../../ir/math/functions/formula.ts";
import * as math from "../../ir/math/index.ts";
import type { Emitter } from "../math/emitter.ts";

/** The real and the imaginary part. */
export type Complex = readonly [Real, Real];

function unless([re, im]: Complex, condition: Mask, [otherRe, otherIm]: readonly [Operand, Operand]): Complex {
  return [re.unless(condition, otherRe), im.unless(condition, otherIm)];
}

const isZero = ([re, im]: Complex): Mask => re.equals(0).and(im.equals(0));
const timesI = ([re, im]: Complex): Complex => [im.neg(), re];
const overI = ([re, im]: Complex): Complex => [im, re.neg()];
const scaled = ([re, im]: Complex, factor: Operand): Complex => [re.times(factor), im.times(factor)];

export const add = ([a, b]: Complex, [c, d]: Complex): Complex => [a.plus(c), b.plus(d)];
export const sub = ([a, b]: Complex, [c, d]: Complex): Complex => [a.minus(c), b.minus(d)];
export const neg = ([a, b]: Complex): Complex => [a.neg(), b.neg()];
export const conj = ([a, b]: Complex): Complex => [a, b.neg()];
export const mul = ([a, b]: Complex, [c, d]: Complex): Complex => [
  a.times(c).minus(b.times(d)),
  b.times(c).plus(a.times(d)),
];

/** The direction of a number with an infinite part. */
function direction(z: Complex): Complex {
  const [re, im] = z.map((part) => part.isInfinite().select(1, 0).withSignOf(part));
  return [re, im];
}

/** Smith's division, which avoids overflow. Where that gives two NaNs, the rules of C's Annex G apply. */
export function div(z: Complex, w: Complex): Complex {
  const [[a, b], [c, d]] = [z, w];
  const isSteep = c.abs().below(d.abs());
  const [small, large] = unless([d, c], isSteep, [c, d]);
  const ratio = small.over(large);
  const denominator = large.plus(ratio.times(small));
  const [re, im] = unless([a.plus(b.times(ratio)), b.minus(a.times(ratio))], isSteep, [
    a.times(ratio).plus(b),
    b.times(ratio).minus(a),
  ]);
  const quotient: Complex = [re.over(denominator), im.over(denominator)];

  const areFinite = ([x, y]: Complex): Mask => x.isFinite().and(y.isFinite());
  const isInfinite = ([x, y]: Complex): Mask => x.isInfinite().or(y.isInfinite());
  const overConjugate = ([a, b]: Complex, [c, d]: Complex): Complex => [
    a.times(c).plus(b.times(d)),
    b.times(c).minus(a.times(d)),
  ];
  let special = unless(quotient, areFinite(z).and(isInfinite(w)), scaled(overConjugate(z, direction(w)), 0));
  special = unless(special, isInfinite(z).and(areFinite(w)), scaled(overConjugate(direction(z), w), Infinity));
  special = unless(special, isZero(w).and(a.isNaN().and(b.isNaN()).not()), scaled(z, real(Infinity).withSignOf(c)));
  return unless(quotient, quotient[0].isNaN().and(quotient[1].isNaN()), special);
}

/** The larger size of two parts, and the smaller over it. Zeros and infinities make `ratio` a NaN. */
function proportion(e: Emitter, [re, im]: Complex): { larger: Real; smaller: Real; ratio: Real } {
  const [larger, smaller] = [arith.maximumf, arith.minimumf].map((pick) =>
    e.apply((b, x, y) => pick(b, x, y), re.abs(), im.abs()),
  );
  return { larger, smaller, ratio: smaller.over(larger) };
}

/** A power of `|z|` without overflow: that power of the larger part, times half that power of `1 + ratio²`. */
function modulus(e: Emitter, z: Complex, power: (x: Real) => Real, halfPower: (x: Real) => Real): Real {
  const { larger, smaller, ratio } = proportion(e, z);
  const result = power(larger).times(halfPower(ratio.squared().plus(1)));
  return result.unless(result.isNaN(), power(smaller));
}

export const abs = (e: Emitter, z: Complex): Real =>
  modulus(
    e,
    z,
    (x) => x,
    (x) => x.sqrt(),
  );
export const angle = (e: Emitter, [re, im]: Complex): Real => e.apply(math.atan2, im, re);

/** `e^(i turn)` */
const unit = (e: Emitter, turn: Real): Complex => [e.apply(math.cos, turn), e.apply(math.sin, turn)];

export function sign(e: Emitter, z: Complex): Complex {
  const size = abs(e, z);
  return unless([z[0].over(size), z[1].over(size)], isZero(z), z);
}

export function sqrt(e: Emitter, z: Complex): Complex {
  const [x, y] = z;
  const size = modulus(
    e,
    z,
    (each) => each.sqrt(),
    (each) => e.apply(math.powf, each, 0.25),
  );
  const half = unit(e, angle(e, z).times(0.5));
  const [re, im] = scaled(half, size);
  const isFarLeft = x.equals(-Infinity);
  const root: Complex = [
    re.unless(isFarLeft.and(y.isFinite()), 0).unless(y.isInfinite().or(x.equals(Infinity)), Infinity),
    im
      .unless(half[1].equals(0), 0)
      .unless(size.isNaN(), NaN)
      .unless(y.isInfinite().or(isFarLeft), real(Infinity).withSignOf(y)),
  ];
  return unless(root, size.equals(0), [0, 0]);
}

export function rsqrt(e: Emitter, z: Complex): Complex {
  const [x, y] = z;
  const size = modulus(
    e,
    z,
    (each) => e.apply(math.rsqrt, each),
    (each) => e.apply(math.rsqrt, each).sqrt(),
  );
  const result = scaled(unit(e, angle(e, z).times(-0.5)), size);
  const vanishes = x.isInfinite().or(x.isNaN().and(y.isInfinite()));
  return unless(unless(result, vanishes, [real(0).withSignOf(x), real(0).withSignOf(y).neg()]), isZero(z), [
    Infinity,
    NaN,
  ]);
}

/** Where `e^x` overflows, its square root is applied twice, since the product may still be finite. */
export function exp(e: Emitter, [x, y]: Complex): Complex {
  const [size, root, turn] = [e.apply(math.exp, x), e.apply(math.exp, x.times(0.5)), unit(e, y)];
  const [re, im] = unless(scaled(turn, size), size.equals(Infinity), scaled(scaled(turn, root), root));
  return [re, im.unless(y.equals(0), 0)];
}

/** For small `y`, `cos y - 1` is found as `-sin² y / (1 + cos y)`, which does not cancel. */
export function expm1(e: Emitter, [x, y]: Complex): Complex {
  const [growth, [cosine, sine]] = [e.apply(math.expm1, x), unit(e, y)];
  const drop = cosine.minus(1).unless(y.abs().below(Math.PI / 4), sine.squared().over(cosine.plus(1)).neg());
  return [growth.times(drop.plus(1)).plus(drop), growth.plus(1).times(sine).unless(y.equals(0), 0)];
}

export const log = (e: Emitter, z: Complex): Complex => [e.apply(math.log, abs(e, z)), angle(e, z)];

export function log1p(e: Emitter, [x, y]: Complex): Complex {
  const shifted: Complex = [x.plus(1), y];
  const { larger, smaller, ratio } = proportion(e, shifted);
  const main = e.apply(math.log1p, shifted[0].above(y.abs()).select(x, larger.minus(1)));
  const re = e.apply(math.log1p, ratio.squared()).times(0.5).plus(main);
  return [re.unless(re.isNaN(), smaller), angle(e, shifted)];
}

/** `e^y / 2` and `e^-y / 2`, whose sum is `cosh y` and whose difference is `sinh y`. */
function halfExponentials(e: Emitter, y: Real): [Real, Real] {
  const power = e.apply(math.exp, y);
  return [power.times(0.5), real(0.5).over(power)];
}

export function sin(e: Emitter, [x, y]: Complex): Complex {
  const [[rising, falling], [cosine, sine]] = [halfExponentials(e, y), unit(e, x)];
  return [rising.plus(falling).times(sine), rising.minus(falling).times(cosine)];
}

export function cos(e: Emitter, [x, y]: Complex): Complex {
  const [[rising, falling], [cosine, sine]] = [halfExponentials(e, y), unit(e, x)];
  return [falling.plus(rising).times(cosine), falling.minus(rising).times(sine)];
}

/** `(sinh 2x + i sin 2y) / (cosh 2x + cos 2y)`, with the denominator as a sum of terms that are not negative. */
export function tanh(e: Emitter, [x, y]: Complex): Complex {
  const [rising, falling] = [x.plus(x), x.plus(x).neg()].map((each) => e.apply(math.expm1, each));
  const [cosine, sine] = unit(e, y);
  const [growth, twist] = [rising.plus(falling), cosine.times(sine).times(4)];
  const denominator = growth.plus(cosine.squared().times(4));
  const re = rising.minus(falling).over(denominator).unless(growth.equals(Infinity), real(1).withSignOf(x));
  return [
    re.unless(twist.isNaN().and(x.isInfinite().not()), NaN),
    twist.over(denominator).unless(y.equals(0).or(x.isInfinite().and(twist.isNaN())), 0),
  ];
}

export const tan = (e: Emitter, z: Complex): Complex => overI(tanh(e, timesI(z)));

/** `e^(w log z)` in polar form, with exact answers for the bases 0, 1 and infinity and for the exponent 0. */
export function pow(e: Emitter, z: Complex, w: Complex): Complex {
  const [[a, b], [c, d]] = [z, w];
  const [size, turn] = [abs(e, z), angle(e, z)];
  const length = e.apply(math.powf, size, c).times(e.apply(math.exp, d.neg().times(turn)));
  let result = scaled(unit(e, c.times(turn).plus(d.times(e.apply(math.log, size)))), length);
  const isOfInfinity = a.equals(Infinity).and(b.equals(0)).and(d.equals(0));
  result = unless(result, size.equals(0).and(d.equals(0)).and(c.above(0)), [0, 0]);
  result = unless(result, isOfInfinity.and(c.abs().above(0)), [c.above(0).select(Infinity, 0), 0]);
  return unless(result, isZero(w).or(a.equals(1).and(b.equals(0))), [1, 0]);
}

/** `-i log((x + iy) / √(x² + y²))` */
export function atan2(e: Emitter, y: Complex, x: Complex): Complex {
  const [i, minusI] = [1, -1].map((im): Complex => [real(0), real(im)]);
  return mul(minusI, log(e, div(add(x, mul(i, y)), sqrt(e, add(mul(x, x), mul(y, y))))));
}
