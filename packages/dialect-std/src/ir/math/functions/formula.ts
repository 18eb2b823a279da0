/**
 * Formulas over doubles, as graphs of operations that IEEE 754 defines to the bit. The folder evaluates a formula and
 * `expand-math` emits it, so the two cannot disagree. A formula has no control flow that differs between lanes.
 */

// biome-ignore format: by kind of result
export type Primitive =
  | "add" | "sub" | "mul" | "div" | "neg" | "abs" | "sqrt" | "floor" | "nearest" | "copySign"
  | "powerOfTwo" | "exponent" | "toOdd" | "select" | "rarely"
  | "less" | "atMost" | "equal" | "unordered" | "and" | "or" | "not";

export class Term {
  constructor(
    /** What the term computes from its operands, or the constant that it is. An input has neither. */
    readonly meaning: Primitive | number | undefined = undefined,
    readonly operands: readonly Term[] = [],
  ) {}
}

export type Operand = Real | number;

export function real(value: Operand): Real {
  return typeof value === "number" ? new Real(value) : value;
}

const compute = (primitive: Primitive, ...operands: Operand[]): Real => new Real(primitive, operands.map(real));
const test = (primitive: Primitive, ...operands: Operand[]): Mask => new Mask(primitive, operands.map(real));

/** A float in every lane. */
// biome-ignore format: a table
export class Real extends Term {
  plus(y: Operand): Real { return compute("add", this, y); }
  minus(y: Operand): Real { return compute("sub", this, y); }
  times(y: Operand): Real { return compute("mul", this, y); }
  over(y: Operand): Real { return compute("div", this, y); }
  squared(): Real { return this.times(this); }
  neg(): Real { return compute("neg", this); }
  abs(): Real { return compute("abs", this); }
  sqrt(): Real { return compute("sqrt", this); }
  floor(): Real { return compute("floor", this); }
  /** The nearest whole number, with ties to even. */
  nearest(): Real { return compute("nearest", this); }
  withSignOf(y: Real): Real { return compute("copySign", this, y); }
  /** 2 to this power, which must be whole and from -1022 to 1023. */
  powerOfTwo(): Real { return compute("powerOfTwo", this); }
  /** The floor of the binary logarithm of a positive normal number. */
  exponent(): Real { return compute("exponent", this); }
  /** A rounded result with its last bit made odd, toward its `error`, unless that is zero. Rounding it again is safe. */
  toOdd(error: Real): Real { return compute("toOdd", this, error); }

  below(y: Operand): Mask { return test("less", this, y); }
  above(y: Operand): Mask { return test("less", y, this); }
  atMost(y: Operand): Mask { return test("atMost", this, y); }
  atLeast(y: Operand): Mask { return test("atMost", y, this); }
  equals(y: Operand): Mask { return test("equal", this, y); }
  isNaN(): Mask { return test("unordered", this, this); }
  isInfinite(): Mask { return this.abs().equals(Infinity); }
  isFinite(): Mask { return this.abs().below(Infinity); }
  /** Unlike `below(0)`, it holds of -0. */
  isNegative(): Mask { return real(1).withSignOf(this).below(0); }
  /** Whether a number is whole and odd. */
  isOdd(): Mask { return this.minus(this.times(0.5).floor().times(2)).equals(1); }

  /** The number, or the limit if it is above. A NaN stays. */
  capped(limit: Operand): Real { return this.above(limit).select(limit, this); }
  clamped(low: number, high: number): Real { return this.below(low).select(low, this.capped(high)); }
  /** The number, but `value` where a condition holds. */
  unless(condition: Mask, value: Operand): Real { return condition.select(value, this); }
}

/** A truth value in every lane. */
// biome-ignore format: a table
export class Mask extends Term {
  and(other: Mask): Mask { return new Mask("and", [this, other]); }
  or(other: Mask): Mask { return new Mask("or", [this, other]); }
  not(): Mask { return new Mask("not", [this]); }
  select(ifTrue: Operand, ifFalse: Operand): Real { return new Real("select", [this, real(ifTrue), real(ifFalse)]); }
  /** Like `select`, but `ifTrue` is only computed when some lane needs it. */
  rarely(ifTrue: Real, ifFalse: Real): Real { return new Real("rarely", [this, ifTrue, ifFalse]); }
}

/** The terms that a result depends on, each after its operands. */
export function termsOf(result: Term): Term[] {
  const terms = new Set<Term>();
  const visit = (term: Term): void => {
    if (terms.has(term)) return;
    term.operands.forEach(visit);
    terms.add(term);
  };
  visit(result);
  return [...terms];
}
