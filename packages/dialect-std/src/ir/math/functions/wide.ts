import { type Mask, type Operand, type Real, real } from "./formula.ts";

/** The format that a formula's result is for. All formulas compute in doubles. */
export type Precision = "single" | "double";

/** A constant as a double and what that leaves out. */
export type WideConstant = readonly [high: number, low: number];

/** A polynomial's coefficients from the constant term up. `tails` holds the low parts of the first few. */
export interface Polynomial {
  readonly single: readonly number[];
  readonly double: readonly number[];
  readonly tails: readonly number[];
}

/** The rounded sum and its exact error (Knuth). */
export function exactSum(x: Real, y: Real): [Real, Real] {
  const sum = x.plus(y);
  const fromY = sum.minus(x);
  return [sum, x.minus(sum.minus(fromY)).plus(y.minus(fromY))];
}

/** Two parts of 26 bits, whose products are exact (Veltkamp). */
function halves(x: Real): [Real, Real] {
  const scaled = x.times(2 ** 27 + 1);
  const high = scaled.minus(scaled.minus(x));
  return [high, x.minus(high)];
}

/** The rounded product and its exact error (Dekker), where nothing overflows or underflows. */
export function exactProduct(x: Real, y: Real): [Real, Real] {
  const product = x.times(y);
  const [a, b] = halves(x);
  const [c, d] = x === y ? [a, b] : halves(y);
  return [product, a.times(c).minus(product).plus(a.times(d)).plus(b.times(c)).plus(b.times(d))];
}

function total(first: Real, ...rest: (Real | undefined)[]): Real {
  return rest.reduce<Real>((sum, each) => (each ? sum.plus(each) : sum), first);
}

type WideOperand = Wide | Operand | WideConstant;

/**
 * A number with about twice the bits of the result that it serves: an unevaluated sum of two doubles for a double
 * result, and a plain double for a single one. So one formula does for both, at the cost that each needs.
 */
export class Wide {
  readonly low: Real | undefined;

  constructor(
    readonly precision: Precision,
    readonly high: Real,
    low?: Real,
  ) {
    this.low = precision === "double" ? low : undefined;
  }

  /** A number plus a correction that is smaller than it. */
  static corrected(precision: Precision, main: Real, correction: Real): Wide {
    const sum = main.plus(correction);
    return new Wide(precision, sum, main.minus(sum).plus(correction));
  }

  /** Another number of the same precision. */
  like(x: WideOperand): Wide {
    if (x instanceof Wide) return x;
    if (typeof x === "object" && "length" in x) return new Wide(this.precision, real(x[0]), real(x[1]));
    return new Wide(this.precision, real(x));
  }

  plus(operand: WideOperand): Wide {
    const y = this.like(operand);
    const [sum, error] = exactSum(this.high, y.high);
    if (!this.low && !y.low) return new Wide(this.precision, sum, error);
    return Wide.corrected(this.precision, sum, total(error, this.low, y.low));
  }

  minus(operand: WideOperand): Wide {
    return this.plus(this.like(operand).neg());
  }

  times(operand: WideOperand): Wide {
    const y = this.like(operand);
    const [product, error] = exactProduct(this.high, y.high);
    return new Wide(this.precision, product, total(error, this.low?.times(y.high), y.low?.times(this.high)));
  }

  over(operand: WideOperand): Wide {
    const y = this.like(operand);
    const quotient = this.high.over(y.high);
    return new Wide(this.precision, quotient, this.excessOver(y.times(quotient)).over(y.high));
  }

  sqrt(): Wide {
    const root = this.high.sqrt();
    const excess = this.excessOver(this.like(root).times(root));
    return new Wide(this.precision, root, excess.over(root.plus(root)).unless(root.equals(0), 0));
  }

  neg(): Wide {
    return new Wide(this.precision, this.high.neg(), this.low?.neg());
  }

  /** The product with a power of two. */
  scaled(factor: Operand): Wide {
    return new Wide(this.precision, this.high.times(factor), this.low?.times(factor));
  }

  unless(condition: Mask, operand: WideOperand): Wide {
    const y = this.like(operand);
    return new Wide(this.precision, condition.select(y.high, this.high), condition.select(y.low ?? 0, this.low ?? 0));
  }

  rounded(): Real {
    return total(this.high, this.low);
  }

  /** A polynomial in this number, whose first terms are summed without rounding. */
  into({ tails, [this.precision]: coefficients }: Polynomial): Wide {
    const rest = this.like(horner(coefficients.slice(tails.length), this.high).times(this.high));
    return tails.reduceRight((sum, tail, i) => {
      const next = sum.plus([coefficients[i], tail]);
      return i > 0 ? next.times(this) : next;
    }, rest);
  }

  private excessOver(near: Wide): Real {
    return total(this.high.minus(near.high), near.low?.neg(), this.low);
  }
}

export function horner(coefficients: readonly number[], x: Real): Real {
  return coefficients.map(real).reduceRight((sum, coefficient) => sum.times(x).plus(coefficient));
}

/** Completes an odd function that is `x + O(x^3)` from its value at `|x|`. */
export function odd(x: Real, precision: Precision, magnitude: Real): Real {
  return magnitude.withSignOf(x).unless(x.abs().below(precision === "double" ? 2 ** -28 : 2 ** -14), x);
}

/** The NaN of a domain error. C's library gives the processor's, which is negative, for most functions. */
export function invalid(sign: "+" | "-" = "-"): Real {
  return sign === "-" ? real(NaN).neg() : real(NaN);
}
