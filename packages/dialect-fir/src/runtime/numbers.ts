// The intrinsics on single numbers that std has no op for.

import { intrinsicType } from "./box.ts";
import type { Procedures } from "./signatures.ts";
import type { Storage } from "./storage.ts";

const scratch = new DataView(new ArrayBuffer(8));

/** A finite number's magnitude as `significand * 2 ** exponent`, where the significand has the bits that its kind stores. */
export function decompose(x: number, kind: number): { significand: bigint; exponent: number } {
  scratch.setFloat64(0, Math.abs(x));
  const bits = scratch.getBigUint64(0);
  const biased = Number(bits >> 52n);
  const [significand, exponent] = [
    BigInt.asUintN(52, bits) | (biased > 0 ? 1n << 52n : 0n),
    Math.max(biased, 1) - 1075,
  ];
  const dropped = kind === 4 ? Math.max(29, -149 - exponent) : 0;
  return { significand: significand >> BigInt(dropped), exponent: exponent + dropped };
}

function exponentOf(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x === 0 ? 0 : 2 ** 31 - 1;
  const { significand, exponent } = decompose(x, 8);
  return significand.toString(2).length + exponent;
}

/** In three steps, since the power itself may be out of range. */
function scale(x: number, power: number): number {
  const limited = Math.max(-3000, Math.min(3000, power));
  const third = Math.trunc(limited / 3);
  return x * 2 ** third * 2 ** third * 2 ** (limited - 2 * third);
}

function fraction(x: number): number {
  return Number.isFinite(x) ? scale(x, -exponentOf(x)) : Number.NaN;
}

function spacing(digits: number, leastExponent: number): (x: number) => number {
  return (x) =>
    Number.isFinite(x) ? 2 ** (x === 0 ? leastExponent : Math.max(exponentOf(x) - digits, leastExponent)) : Number.NaN;
}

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

export function numbers(storage: Storage): Procedures {
  const integerAt = (address: number, kind: number): number =>
    address ? Number(storage.reader(intrinsicType("integer", kind))(address)) : 0;
  return {
    Exponent4_4: exponentOf,
    Exponent8_4: exponentOf,
    Fraction: fraction,
    Scale: scale,
    SetExponent: (x: number, power: number) => scale(fraction(x), power),
    Spacing4: spacing(24, -126),
    Spacing8: spacing(53, -1022),
    RRSpacing4: (x: number) => Math.abs(fraction(x)) * 2 ** 24,
    RRSpacing8: (x: number) => Math.abs(fraction(x)) * 2 ** 53,
    SelectedIntKindMasked: (address: number, kind: number) =>
      [1, 2, 4, 8, 16].find((_, i) => integerAt(address, kind) <= [2, 4, 9, 18, 38][i]) ?? -1,
    SelectedRealKindMasked(precisionAt: number, precisionKind: number, rangeAt: number, rangeKind: number) {
      const [precision, range] = [integerAt(precisionAt, precisionKind), integerAt(rangeAt, rangeKind)];
      if (precision > 15 || range > 307) return -(precision > 15 ? 1 : 0) - (range > 307 ? 2 : 0);
      return precision <= 6 && range <= 37 ? 4 : 8;
    },
    tgamma: gamma,
    lgamma: logGamma,
    hypot: Math.hypot,
    // WebAssembly has no floating-point flags.
    MapException: (flags: number) => flags,
    feraiseexcept() {},
  };
}
