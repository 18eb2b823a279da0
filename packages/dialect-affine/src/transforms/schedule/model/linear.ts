import type * as affine from "../../../ir/index.ts";

let lastId = 0;

/** A number for a new variable, buffer or statement. Later ones are greater. */
export function newId(): number {
  return ++lastId;
}

/** The counter of a loop, or a parameter. */
export interface Variable {
  readonly id: number;
  /** For a parameter, its value, which is known before the loops start. */
  readonly parameter?: affine.Bound;
  /** For a counter of tiles, the counter that it cuts into tiles, each starting at a multiple of `size`. */
  readonly tile?: { readonly of: Variable; readonly size: number };
  /** Whether it counts a source loop with a multiple of an outer counter added. */
  readonly isSkewed?: boolean;
  /** Whether it counts diagonals of tiles. */
  readonly isFront?: boolean;
}

export function newVariable(fields: Omit<Variable, "id"> = {}): Variable {
  return { id: newId(), ...fields };
}

/** `constant + sum(coefficient * variable)`. As a constraint it says that this is not negative. */
export class Linear {
  private cachedKey: string | undefined;

  private constructor(
    /** No coefficient is zero. */
    readonly terms: ReadonlyMap<Variable, number>,
    readonly constant: number,
  ) {}

  static of(what: Variable | number): Linear {
    return typeof what === "number" ? new Linear(new Map(), what) : new Linear(new Map([[what, 1]]), 0);
  }

  get variables(): Variable[] {
    return [...this.terms.keys()];
  }

  /** A text that forms share if they differ by a constant at most. */
  get direction(): string {
    this.cachedKey ??= [...this.terms]
      .sort(([a], [b]) => a.id - b.id)
      .map(([{ id }, coefficient]) => `${coefficient}v${id}`)
      .join("+");
    return this.cachedKey;
  }

  /** A text that equal forms share. */
  get key(): string {
    return `${this.direction}+${this.constant}`;
  }

  coefficient(variable: Variable): number {
    return this.terms.get(variable) ?? 0;
  }

  /** `this + factor * other` */
  plus(other: Linear | Variable | number, factor = 1): Linear {
    if (typeof other === "number") {
      const sum = new Linear(this.terms, this.constant + factor * other);
      sum.cachedKey = this.direction;
      return sum;
    }
    const form = other instanceof Linear ? other : Linear.of(other);
    const terms = new Map(this.terms);
    for (const [variable, coefficient] of form.terms) {
      const sum = this.coefficient(variable) + factor * coefficient;
      if (sum === 0) terms.delete(variable);
      else terms.set(variable, sum);
    }
    return new Linear(terms, this.constant + factor * form.constant);
  }

  minus(other: Linear | Variable | number): Linear {
    return this.plus(other, -1);
  }

  times(factor: number): Linear {
    return Linear.of(0).plus(this, factor);
  }

  without(variable: Variable): Linear {
    return this.plus(variable, -this.coefficient(variable));
  }

  /** The constraint that holds where this one does not. */
  negated(): Linear {
    return this.times(-1).minus(1);
  }

  substitute(replacements: ReadonlyMap<Variable, Linear>): Linear {
    let result: Linear = this;
    for (const [variable, coefficient] of this.terms) {
      const replacement = replacements.get(variable);
      if (replacement) result = result.plus(variable, -coefficient).plus(replacement, coefficient);
    }
    return result;
  }

  evaluate(numberOf: (variable: Variable) => number): number {
    let sum = this.constant;
    for (const [variable, coefficient] of this.terms) sum += coefficient * numberOf(variable);
    return sum;
  }
}

/** The constraints that tie a counter of tiles to the counter that it cuts. */
export function tileConstraints(variable: Variable): Linear[] {
  if (!variable.tile) return [];
  const { of, size } = variable.tile;
  const within = Linear.of(of).plus(variable, -size);
  return [within, Linear.of(size - 1).minus(within)];
}
