import { decompose } from "../numbers.ts";

/** `0.digits * 10 ** exponent`, without zeros at either end of the digits. Zero has none. */
export interface Decimal {
  readonly digits: string;
  readonly exponent: number;
}

/** The letter after the `R` of an edit descriptor: nearest, compatible, up, down, zero or processor. */
export type Rounding = string;

const ZERO: Decimal = { digits: "", exponent: 0 };

function trimmed(digits: string, exponent: number): Decimal {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end === 0 ? ZERO : { digits: digits.slice(0, end), exponent };
}

/** The digits of `significand * 2 ** power`, whose last is in the place `10 ** min(power, 0)`. */
function expansion(significand: bigint, power: number): bigint {
  return power >= 0 ? significand << BigInt(power) : significand * 5n ** BigInt(-power);
}

/** All the digits of a finite number's magnitude. */
export function exactDecimal(x: number): Decimal {
  if (x === 0) return ZERO;
  const { significand, exponent } = decompose(x, 8);
  const digits = String(expansion(significand, exponent));
  return trimmed(digits, digits.length + Math.min(exponent, 0));
}

/** The fewest digits that read back as the same number of a kind. Of several, the middle one, as Flang chooses. */
export function shortestDecimal(x: number, kind: number): Decimal {
  if (x === 0) return ZERO;
  const { significand, exponent } = decompose(x, kind);
  const isPowerOfTwo = significand === 1n << (kind === 4 ? 23n : 52n);
  const bound = (offset: bigint): bigint => expansion(4n * significand + offset, exponent - 2);
  // The points halfway to the neighbours are both left out.
  const high = String(bound(2n) - 1n);
  const low = String(bound(isPowerOfTwo ? -1n : -2n)).padStart(high.length, "0");
  let common = 0;
  while (low[common] === high[common]) common++;
  const last = Math.ceil((Number(low[common]) + Number(high[common])) / 2);
  return trimmed(high.slice(0, common) + last, high.length + Math.min(exponent - 2, 0));
}

/** Keeps `count` digits, which may be fewer than none. */
export function roundDecimal(decimal: Decimal, count: number, mode: Rounding, isNegative: boolean): Decimal {
  const { digits, exponent } = decimal;
  if (digits.length <= Math.max(count, 0) && (count >= 0 || digits === "")) return decimal;
  const [kept, rest] = count < 0 ? ["", `0${digits}`] : [digits.slice(0, count), digits.slice(count)];
  const isTieDown = rest === "5" && mode !== "C" && Number(kept.at(-1) ?? 0) % 2 === 0;
  const isUp = mode === "U" ? !isNegative : mode === "D" ? isNegative : mode !== "Z" && rest >= "5" && !isTieDown;
  if (!isUp) return trimmed(kept, exponent);
  const next = String(BigInt(kept) + 1n);
  return trimmed(next, exponent - count + next.length);
}
