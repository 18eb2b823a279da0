/** Which encodings are not finite numbers. */
type NonFinite = "ieee" | "nan-all-ones" | "nan-negative-zero" | "none";

interface FloatLayout {
  readonly exponentBits: number;
  readonly fractionBits: number;
  readonly bias?: number;
  readonly nonFinite?: NonFinite;
  /** The x87 format stores the significand's leading bit. */
  readonly explicitLeadingBit?: boolean;
  /** An unsigned power of two, with no zero. */
  readonly exponentOnly?: boolean;
}

/** A finite number is `significand * 2 ** exponent`. */
export type DecodedFloat =
  | { readonly kind: "finite"; readonly negative: boolean; readonly significand: bigint; readonly exponent: number }
  | { readonly kind: "infinity" | "nan"; readonly negative: boolean };

export function bitLength(value: bigint): number {
  return value === 0n ? 0 : value.toString(2).length;
}

const ones = (bits: number): bigint => (1n << BigInt(bits)) - 1n;
const scratch = new DataView(new ArrayBuffer(8));

/** A binary floating-point format, with exact conversions that round to nearest, ties to even. */
export class FloatFormat {
  readonly width: number;
  /** Bits of significand, the leading one included. */
  readonly precision: number;
  private readonly bias: number;
  private readonly nonFinite: NonFinite;
  private readonly storedBits: number;
  private readonly signBit: bigint;

  constructor(private readonly layout: FloatLayout) {
    this.storedBits = layout.fractionBits + (layout.explicitLeadingBit ? 1 : 0);
    this.width = layout.exponentBits + this.storedBits + (layout.exponentOnly ? 0 : 1);
    this.precision = layout.fractionBits + 1;
    this.bias = layout.bias ?? 2 ** (layout.exponentBits - 1) - 1;
    this.nonFinite = layout.nonFinite ?? "ieee";
    this.signBit = layout.exponentOnly ? 0n : 1n << BigInt(this.width - 1);
  }

  decode(bits: bigint): DecodedFloat {
    const { exponentBits, fractionBits, explicitLeadingBit, exponentOnly } = this.layout;
    const negative = (bits & this.signBit) !== 0n;
    const field = Number((bits >> BigInt(this.storedBits)) & ones(exponentBits));
    const stored = bits & ones(this.storedBits);
    if (this.nonFinite === "ieee" && field === 2 ** exponentBits - 1) {
      return { kind: (stored & ones(fractionBits)) === 0n ? "infinity" : "nan", negative };
    }
    if (this.nonFinite !== "none" && (bits | this.signBit) === (this.nan(false) | this.signBit)) {
      if (this.nonFinite === "nan-all-ones" || negative) return { kind: "nan", negative };
    }
    const normal = field > 0 || exponentOnly;
    const significand = normal && !explicitLeadingBit ? stored | (1n << BigInt(fractionBits)) : stored;
    return { kind: "finite", negative, significand, exponent: (normal ? field : 1) - this.bias - fractionBits };
  }

  /** The double nearest to an encoding. */
  toNumber(bits: bigint): number {
    if (this === FLOAT_FORMATS.f64) {
      scratch.setBigUint64(0, bits);
      return scratch.getFloat64(0);
    }
    if (this !== FLOAT_FORMATS.f32) return FLOAT_FORMATS.f64.toNumber(FLOAT_FORMATS.f64.encode(this.decode(bits)));
    scratch.setUint32(0, Number(bits));
    return scratch.getFloat32(0);
  }

  /** The encoding nearest to a double. Any NaN gives the format's positive quiet NaN. */
  fromNumber(value: number): bigint {
    if (Number.isNaN(value)) return this.nan(false);
    if (this === FLOAT_FORMATS.f32) {
      scratch.setFloat32(0, value);
      return BigInt(scratch.getUint32(0));
    }
    scratch.setFloat64(0, value);
    const bits = scratch.getBigUint64(0);
    return this === FLOAT_FORMATS.f64 ? bits : this.encode(FLOAT_FORMATS.f64.decode(bits));
  }

  /** The encoding nearest to an exact value, such as one decoded from another format. */
  encode(value: DecodedFloat): bigint {
    if (value.kind !== "finite") return value.kind === "nan" ? this.nan(value.negative) : this.overflow(value.negative);
    const { negative, significand, exponent } = value;
    return exponent >= 0
      ? this.fromRatio(negative, significand << BigInt(exponent), 1n)
      : this.fromRatio(negative, significand, 1n << BigInt(-exponent));
  }

  /** The encoding nearest to the quotient of two natural numbers. */
  fromRatio(negative: boolean, numerator: bigint, denominator: bigint): bigint {
    const { fractionBits, explicitLeadingBit, exponentOnly } = this.layout;
    const scaled = (exponent: number): [bigint, bigint] =>
      exponent >= 0 ? [numerator, denominator << BigInt(exponent)] : [numerator << BigInt(-exponent), denominator];
    let leading = bitLength(numerator) - bitLength(denominator);
    if (scaled(leading)[0] < scaled(leading)[1]) leading--;
    leading = Math.max(leading, (exponentOnly ? 0 : 1) - this.bias);

    const [top, bottom] = scaled(leading - fractionBits);
    let significand = top / bottom;
    const twiceRest = (top % bottom) * 2n;
    if (twiceRest > bottom || (twiceRest === bottom && significand & 1n)) significand++;
    if (significand >> BigInt(this.precision)) [significand, leading] = [significand >> 1n, leading + 1];

    const field = significand >> BigInt(fractionBits) ? BigInt(leading + this.bias) : 0n;
    const stored = explicitLeadingBit ? significand : significand & ones(fractionBits);
    const magnitude = (field << BigInt(this.storedBits)) | stored;
    if (magnitude > this.largest()) return this.overflow(negative);
    const signed = negative && (magnitude !== 0n || this.nonFinite !== "nan-negative-zero");
    return signed ? magnitude | this.signBit : magnitude;
  }

  /** The encoding of the largest finite number. */
  largest(): bigint {
    const all = ones(this.layout.exponentBits + this.storedBits);
    if (this.nonFinite === "ieee") return all - (1n << BigInt(this.storedBits));
    return this.nonFinite === "nan-all-ones" ? all - 1n : all;
  }

  private overflow(negative: boolean): bigint {
    const sign = negative ? this.signBit : 0n;
    if (this.nonFinite === "none") return this.largest() | sign;
    if (this.nonFinite !== "ieee") return this.nan(negative);
    const leading = this.layout.explicitLeadingBit ? 1n << BigInt(this.layout.fractionBits) : 0n;
    return (this.largest() + 1n) | leading | sign;
  }

  private nan(negative: boolean): bigint {
    if (this.nonFinite === "ieee") return this.overflow(negative) | (1n << BigInt(this.layout.fractionBits - 1));
    if (this.nonFinite === "nan-all-ones") return (this.largest() + 1n) | (negative ? this.signBit : 0n);
    return this.nonFinite === "none" ? 0n : this.signBit;
  }
}

export const FLOAT_FORMATS = {
  f4E2M1FN: new FloatFormat({ exponentBits: 2, fractionBits: 1, nonFinite: "none" }),
  f6E2M3FN: new FloatFormat({ exponentBits: 2, fractionBits: 3, nonFinite: "none" }),
  f6E3M2FN: new FloatFormat({ exponentBits: 3, fractionBits: 2, nonFinite: "none" }),
  f8E3M4: new FloatFormat({ exponentBits: 3, fractionBits: 4 }),
  f8E4M3: new FloatFormat({ exponentBits: 4, fractionBits: 3 }),
  f8E4M3FN: new FloatFormat({ exponentBits: 4, fractionBits: 3, nonFinite: "nan-all-ones" }),
  f8E4M3FNUZ: new FloatFormat({ exponentBits: 4, fractionBits: 3, bias: 8, nonFinite: "nan-negative-zero" }),
  f8E4M3B11FNUZ: new FloatFormat({ exponentBits: 4, fractionBits: 3, bias: 11, nonFinite: "nan-negative-zero" }),
  f8E5M2: new FloatFormat({ exponentBits: 5, fractionBits: 2 }),
  f8E5M2FNUZ: new FloatFormat({ exponentBits: 5, fractionBits: 2, bias: 16, nonFinite: "nan-negative-zero" }),
  f8E8M0FNU: new FloatFormat({ exponentBits: 8, fractionBits: 0, nonFinite: "nan-all-ones", exponentOnly: true }),
  bf16: new FloatFormat({ exponentBits: 8, fractionBits: 7 }),
  f16: new FloatFormat({ exponentBits: 5, fractionBits: 10 }),
  tf32: new FloatFormat({ exponentBits: 8, fractionBits: 10 }),
  f32: new FloatFormat({ exponentBits: 8, fractionBits: 23 }),
  f64: new FloatFormat({ exponentBits: 11, fractionBits: 52 }),
  f80: new FloatFormat({ exponentBits: 15, fractionBits: 63, explicitLeadingBit: true }),
  f128: new FloatFormat({ exponentBits: 15, fractionBits: 112 }),
};

export type FloatName = keyof typeof FLOAT_FORMATS;
