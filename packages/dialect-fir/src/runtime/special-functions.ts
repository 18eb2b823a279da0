import type { Box } from "./box.ts";
import type { Procedures } from "./signatures.ts";

/** The terms of Stirling's series for the logarithm of gamma: Bernoulli numbers over `2k (2k - 1)`. */
const STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156];
/** From here on, those terms give all digits. */
const STIRLING_FROM = 12;
const LARGEST_FACTORIAL = 171;
/** One bit more than the root of `Math.PI`. */
const SQRT_PI = 1.772453850905516;

function stirlingTail(x: number): number {
  return STIRLING.reduceRight((sum, term) => sum / (x * x) + term, 0) / x;
}

/** `sin(pi x)`, which is exactly zero at whole numbers. */
function sinPi(x: number): number {
  const nearest = Math.round(x);
  return Math.sin(Math.PI * (x - nearest)) * (nearest % 2 === 0 ? 1 : -1);
}

function gamma(x: number): number {
  if (x === 0 || x > LARGEST_FACTORIAL + 1) return x === 0 ? 1 / x : Infinity;
  if (x < 0) return Number.isInteger(x) ? Number.NaN : Math.PI / (sinPi(x) * -x * gamma(-x));
  if (Number.isInteger(2 * x)) {
    let result = Number.isInteger(x) ? 1 : SQRT_PI;
    for (let factor = x % 1 || 1; factor < x; factor++) result *= factor;
    return result;
  }
  let [z, divisor] = [x, 1];
  for (; z < STIRLING_FROM; z++) divisor *= z;
  const half = z ** (z / 2 - 0.25);
  return (Math.sqrt(2 * Math.PI) * half * Math.exp(-z) * half * Math.exp(stirlingTail(z))) / divisor;
}

function logGamma(x: number): number {
  if (!Number.isFinite(x)) return Math.abs(x);
  if (x <= 0) return Math.log(Math.PI / Math.abs(sinPi(x))) - logGamma(1 - x);
  if (x < 100) return Math.log(gamma(x));
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + stirlingTail(x);
}

/** `exp(x * x) * erfc(x)`: a power series near zero, and a continued fraction beyond. */
function erfcScaled(x: number): number {
  if (x < 0) return 2 * Math.exp(x * x) - erfcScaled(-x);
  let sum = 0;
  if (x < 0.5) {
    for (let k = 20; k >= 0; k--) sum = 1 + (sum * 2 * x * x) / (2 * k + 3);
    return Math.exp(x * x) - (2 * x * sum) / SQRT_PI;
  }
  for (let k = Math.ceil(20 + 250 / (x * x)); k > 0; k--) sum = k / 2 / (x + sum);
  return 1 / (SQRT_PI * (x + sum));
}

const EULER_GAMMA = 0.5772156649015329;
/** From here on, Hankel's expansions give all digits of the orders 0 and 1. */
const HANKEL_FROM = 30;

function hankel(order: number, x: number): { j: number; y: number } {
  const sums = [1, 0];
  for (let [k, term] = [1, 1]; k < 24; k++) {
    term *= ((4 * order * order - (2 * k - 1) ** 2) / (8 * k * x)) * (k % 2 === 0 ? -1 : 1);
    sums[k % 2] += term;
  }
  const [[p, q], sin, cos] = [sums, Math.sin(x), Math.cos(x)];
  const [s, c] = order === 0 ? [sin - cos, sin + cos] : [-sin - cos, sin - cos];
  return { j: (p * c - q * s) / (SQRT_PI * Math.sqrt(x)), y: (p * s + q * c) / (SQRT_PI * Math.sqrt(x)) };
}

/** Miller's backward recurrence: J of each order from zero to beyond `order`, where the rest no longer counts. */
function miller(order: number, x: number): number[] {
  const reach = Math.max(order, x);
  const ratios = Array<number>(Math.ceil(reach + 20 + 12 * Math.cbrt(reach)) + 1).fill(0);
  for (let k = ratios.length - 2; k > 0; k--) ratios[k] = x / (2 * k - x * ratios[k + 1]);
  const relative = [1];
  for (const ratio of ratios.slice(1)) relative.push(ratio * relative[relative.length - 1]);
  const total = relative.reduceRight((sum, each, k) => sum + (k === 0 ? 1 : k % 2 === 0 ? 2 * each : 0), 0);
  return relative.map((each) => each / total);
}

function upwards(order: number, x: number, first: number, second: number): number {
  let [low, high] = [first, second];
  for (let k = 1; k < order && Number.isFinite(high); k++) [low, high] = [high, (2 * k * high) / x - low];
  return order === 0 ? low : high;
}

function besselJ(order: number, x: number): number {
  if (!Number.isFinite(x)) return 1 / Math.abs(x);
  if (x < 0 || order < 0)
    return besselJ(Math.abs(order), Math.abs(x)) * (order % 2 !== 0 && x < 0 !== order < 0 ? -1 : 1);
  return x > HANKEL_FROM && order < x ? upwards(order, x, hankel(0, x).j, hankel(1, x).j) : miller(order, x)[order];
}

/** Below `HANKEL_FROM`, the orders 0 and 1 are Neumann's series in J. */
function besselY(order: number, x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? 0 : Number.NaN;
  if (x > HANKEL_FROM) return upwards(order, x, hankel(0, x).y, hankel(1, x).y);
  const [j, log] = [miller(0, x), Math.log(x / 2) + EULER_GAMMA];
  let [first, second] = [log * j[0], log * j[1] - j[0] / x];
  for (let k = 1; 2 * k + 1 < j.length; k++) {
    first -= (2 * (-1) ** k * j[2 * k]) / k;
    second += ((-1) ** k * (j[2 * k - 1] - j[2 * k + 1])) / k;
  }
  return upwards(order, x, (2 * first) / Math.PI, (2 * second) / Math.PI);
}

function orders(bessel: (order: number, x: number) => number) {
  return (result: Box, first: number, last: number, x = 0): void => {
    result.establish(result, [last - first + 1]).values = Array.from({ length: result.count }, (_, i) =>
      bessel(first + i, x),
    );
  };
}

export function specialFunctions(): Procedures {
  return {
    tgamma: gamma,
    lgamma: logGamma,
    ErfcScaled: erfcScaled,
    j0: (x: number) => besselJ(0, x),
    j1: (x: number) => besselJ(1, x),
    jn: besselJ,
    y0: (x: number) => besselY(0, x),
    y1: (x: number) => besselY(1, x),
    yn: besselY,
    BesselJn: orders(besselJ),
    BesselJnX0: orders(besselJ),
    BesselYn: orders(besselY),
    BesselYnX0: orders(besselY),
  };
}
