import { type Builder, constantIndex, type MixedIndex, type Value } from "@terrace-ir/ir-core";
import * as arith from "../arith/index.ts";
import { foldIndex, indexValue } from "./indices.ts";

/** Arithmetic on indices, which stays with numbers for as long as it can and emits `arith` ops after that. */
export class IndexMath {
  constructor(private readonly b: Builder) {}

  value(index: MixedIndex): Value {
    return indexValue(this.b, index);
  }

  add(x: MixedIndex, y: MixedIndex): MixedIndex {
    if (x === 0 || y === 0) return x === 0 ? y : x;
    return this.apply(arith.addi, x, y, (m, n) => m + n);
  }

  sub(x: MixedIndex, y: MixedIndex): MixedIndex {
    return y === 0 ? x : this.apply(arith.subi, x, y, (m, n) => m - n);
  }

  mul(x: MixedIndex, y: MixedIndex): MixedIndex {
    if (x === 0 || y === 0) return 0;
    if (x === 1 || y === 1) return x === 1 ? y : x;
    return this.apply(arith.muli, x, y, (m, n) => m * n);
  }

  /** The quotient of indices that are not negative, rounded down. */
  div(x: MixedIndex, y: MixedIndex): MixedIndex {
    return y === 1 ? x : this.apply(arith.divui, x, y, (m, n) => (m - (m % n)) / n);
  }

  /** The quotient of indices that are not negative, rounded up. */
  ceilDiv(x: MixedIndex, y: MixedIndex): MixedIndex {
    return this.div(this.add(x, this.sub(y, 1)), y);
  }

  /** The remainder of indices that are not negative. */
  rem(x: MixedIndex, y: MixedIndex): MixedIndex {
    return y === 1 ? 0 : this.apply(arith.remui, x, y, (m, n) => m % n);
  }

  min(x: MixedIndex, y: MixedIndex): MixedIndex {
    return this.apply(arith.minsi, x, y, Math.min);
  }

  max(x: MixedIndex, y: MixedIndex): MixedIndex {
    return this.apply(arith.maxsi, x, y, Math.max);
  }

  product(factors: readonly MixedIndex[]): MixedIndex {
    return factors.reduce((product, factor) => this.mul(product, factor), 1);
  }

  /** `start + x[0] * y[0] + x[1] * y[1] + ...` */
  dot(x: readonly MixedIndex[], y: readonly MixedIndex[], start: MixedIndex = 0): MixedIndex {
    return x.reduce((sum, each, i) => this.add(sum, this.mul(each, y[i])), start);
  }

  /** The strides of a buffer in row-major order, whose last stride is `unit`. */
  strides(sizes: readonly MixedIndex[], unit: MixedIndex = 1): MixedIndex[] {
    const strides = sizes.map(() => unit);
    for (let d = sizes.length - 1; d > 0; d--) strides[d - 1] = this.mul(strides[d], sizes[d]);
    return strides;
  }

  /** How often a counter steps from one bound before it reaches the other. */
  tripCount(from: MixedIndex, to: MixedIndex, step: MixedIndex): MixedIndex {
    return this.ceilDiv(this.max(this.sub(to, from), 0), step);
  }

  compare(predicate: arith.IntegerPredicate, x: MixedIndex, y: MixedIndex): Value {
    return arith.cmpi(this.b, predicate, this.value(x), this.value(y));
  }

  select(condition: Value, x: MixedIndex, y: MixedIndex): MixedIndex {
    return foldIndex(arith.select(this.b, condition, this.value(x), this.value(y)));
  }

  private apply(build: arith.BinaryBuilder, x: MixedIndex, y: MixedIndex, fold: (m: number, n: number) => number) {
    const [m, n] = [constantIndex(x), constantIndex(y)];
    const folded = m !== undefined && n !== undefined ? fold(m, n) : Number.NaN;
    return Number.isSafeInteger(folded) ? folded : foldIndex(build(this.b, this.value(x), this.value(y)));
  }
}
