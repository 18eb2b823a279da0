import { f64 } from "@terrace-ir/ir-core";

const abs = (x: bigint) => (x < 0n ? -x : x);

/** Elementary functions on fixed-point numbers of any length, from their series. It shares nothing with the product. */
export class HighPrecision {
  readonly one: bigint;
  readonly pi: bigint;
  readonly ln2: bigint;
  private readonly bits: bigint;

  constructor(fractionBits: number) {
    this.bits = BigInt(fractionBits);
    this.one = 1n << this.bits;
    this.pi = 4n * this.atan(this.one);
    this.ln2 = 2n * this.oddSeries(this.one / 3n, 1n);
  }

  from(x: number) {
    const decoded = f64.format.decode(f64.format.fromNumber(x));
    if (decoded.kind !== "finite") throw new RangeError(`${x} is not finite`);
    const size = decoded.significand << (this.bits + BigInt(decoded.exponent));
    return decoded.negative ? -size : size;
  }

  toNumber(x: bigint) {
    return f64.format.toNumber(f64.format.fromRatio(x < 0n, abs(x), this.one));
  }

  mul(x: bigint, y: bigint) {
    const product = x * y;
    return product < 0n ? -(-product >> this.bits) : product >> this.bits;
  }

  div(x: bigint, y: bigint) {
    return (x << this.bits) / y;
  }

  sqrt(x: bigint) {
    if (x === 0n) return 0n;
    const square = x << this.bits;
    for (let root = 1n << BigInt(square.toString(16).length * 2); ; ) {
      const next = (root + square / root) >> 1n;
      if (next >= root) return root;
      root = next;
    }
  }

  exp(x: bigint) {
    const k = x / this.ln2;
    const r = x - k * this.ln2;
    return this.sum(this.one, (term, n) => this.mul(term, r) / n) << k;
  }

  log(x: bigint) {
    const k = BigInt(x.toString(2).length) - this.bits;
    const mantissa = x >> k;
    return k * this.ln2 + 2n * this.oddSeries(this.div(mantissa - this.one, mantissa + this.one), 1n);
  }

  sin(angle: bigint) {
    const x = angle % (2n * this.pi);
    const square = this.mul(x, x);
    return this.sum(x, (term, n) => -this.mul(term, square) / (2n * n * (2n * n + 1n)));
  }

  cos(x: bigint) {
    return this.sin(x + this.pi / 2n);
  }

  /** After three halvings of the angle, the series converges fast. */
  atan(tangent: bigint) {
    let x = tangent;
    for (let i = 0; i < 3; i++) x = this.div(x, this.one + this.sqrt(this.one + this.mul(x, x)));
    return 8n * this.oddSeries(x, -1n);
  }

  /** `e^(x²) erf x`, whose series has no cancellation. */
  scaledErf(x: bigint) {
    const square = this.mul(x, x);
    return this.div(2n * this.sum(x, (term, n) => (2n * this.mul(term, square)) / (2n * n + 1n)), this.sqrt(this.pi));
  }

  erf(x: bigint) {
    return this.div(this.scaledErf(x), this.exp(this.mul(x, x)));
  }

  /** `x + sign x³/3 + x⁵/5 + ...` */
  private oddSeries(x: bigint, sign: bigint) {
    const square = sign * this.mul(x, x);
    return this.sum(x, (term, n) => (this.mul(term, square) * (2n * n - 1n)) / (2n * n + 1n));
  }

  private sum(first: bigint, next: (term: bigint, n: bigint) => bigint) {
    let total = 0n;
    for (let term = first, n = 1n; term !== 0n; term = next(term, n++)) total += term;
    return total;
  }
}
