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

/** Flang's kinds of real on x86-64, each with its precision and range. */
const REAL_KINDS = [
  [2, 3, 4],
  [3, 2, 37],
  [4, 6, 37],
  [8, 15, 307],
  [10, 18, 4931],
] as const;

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
    SelectedIntKind: (address: number, kind: number) =>
      [1, 2, 4, 8, 16].find((_, i) => integerAt(address, kind) <= [2, 4, 9, 18, 38][i]) ?? -1,
    SelectedRealKind(precisionAt: number, precisionKind: number, rangeAt: number, rangeKind: number) {
      const [precision, range] = [integerAt(precisionAt, precisionKind), integerAt(rangeAt, rangeKind)];
      const [, mostDigits, widestRange] = REAL_KINDS[REAL_KINDS.length - 1];
      const found = REAL_KINDS.find(([, digits, exponent]) => precision <= digits && range <= exponent);
      return found?.[0] ?? -(precision > mostDigits ? 1 : 0) - (range > widestRange ? 2 : 0);
    },
    hypot: Math.hypot,
    // WebAssembly has no floating-point flags.
    MapException: (flags: number) => flags,
    feraiseexcept() {},
  };
}
