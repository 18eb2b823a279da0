import { bitLength, type FloatFormat } from "../builtin/float-format.ts";

/** `digits * 10 ** exponent`, with no zero at the end of the digits. */
interface Decimal {
  readonly digits: string;
  readonly exponent: number;
}

function trimmed(value: bigint, exponent: number): Decimal {
  const text = value.toString();
  const digits = text.replace(/0+$/, "");
  return { digits, exponent: exponent + text.length - digits.length };
}

/**
 * At most `precision` decimal digits of `significand * 2 ** exponent`. To agree with upstream's last digit, the exact
 * value is first cut to about that many digits, and only then rounded half up.
 */
function toDecimal(significand: bigint, exponent: number, precision: number): Decimal {
  for (; (significand & 1n) === 0n; exponent++) significand >>= 1n;
  const exact = exponent >= 0 ? significand << BigInt(exponent) : significand * 5n ** BigInt(-exponent);
  const spareBits = bitLength(exact) - Math.ceil((precision * 196) / 59);
  const cut = Math.max(0, Math.floor((spareBits * 59) / 196));
  const rough = trimmed(exact / 10n ** BigInt(cut), Math.min(exponent, 0) + cut);
  if (rough.digits.length <= precision) return rough;
  const kept = BigInt(rough.digits.slice(0, precision)) + (rough.digits[precision] >= "5" ? 1n : 0n);
  return trimmed(kept, rough.exponent + rough.digits.length - precision);
}

function signedExponent({ digits, exponent }: Decimal, width: number): string {
  const power = exponent + digits.length - 1;
  return (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(width, "0");
}

/** Positional or scientific notation, or nothing for a whole number, which would read as an integer. */
function fullText(decimal: Decimal, precision: number): string | undefined {
  const { digits, exponent } = decimal;
  const whole = exponent + digits.length;
  if (exponent > 3 || whole > precision || whole < -2) {
    return `${digits[0]}.${digits.slice(1) || "0"}E${signedExponent(decimal, 1)}`;
  }
  if (exponent >= 0) return undefined;
  return whole > 0 ? `${digits.slice(0, whole)}.${digits.slice(whole)}` : `0.${"0".repeat(-whole)}${digits}`;
}

/** A float as upstream spells it: six digits if they read back exactly, else all digits, else the bits in hex. */
export function floatText(format: FloatFormat, bits: bigint): string {
  const value = format.decode(bits);
  const hex = `0x${bits.toString(16).toUpperCase()}`;
  if (value.kind !== "finite") return hex;
  const sign = value.negative ? "-" : "";
  if (value.significand === 0n) return `${sign}0.000000e+00`;

  const short = toDecimal(value.significand, value.exponent, 6);
  const scale = 10n ** BigInt(Math.abs(short.exponent));
  const [numerator, denominator] =
    short.exponent >= 0 ? [BigInt(short.digits) * scale, 1n] : [BigInt(short.digits), scale];
  if (format.fromRatio(value.negative, numerator, denominator) === bits) {
    return `${sign}${short.digits[0]}.${short.digits.slice(1).padEnd(6, "0")}e${signedExponent(short, 2)}`;
  }
  const precision = 2 + Math.floor((format.precision * 59) / 196);
  const text = fullText(toDecimal(value.significand, value.exponent, precision), precision);
  return text === undefined ? hex : sign + text;
}
