import type { AffineExpr } from "@terrace-ir/ir-core";
import { Budget } from "./budget.ts";
import { mapForms, type System } from "./elimination.ts";
import {
  addForms,
  coefficientOf,
  combineForms,
  constantForm,
  constantOfForm,
  floorQuotient,
  formKey,
  hasOverflowed,
  type LinearForm,
  scaleForm,
  subtractForms,
  variableForm,
} from "./linear-form.ts";
import { type Emptiness, emptinessOf } from "./omega.ts";
import { projectOut } from "./projection.ts";

/** The integers from `min` to `max`, both included. An end with no known bound is infinite. */
export interface Interval {
  readonly min: number;
  readonly max: number;
}

/** `form / divisor`, to be rounded up as a lower bound and down as an upper bound. */
export interface Bound {
  readonly form: LinearForm;
  readonly divisor: number;
}

/**
 * The integer points that meet some linear constraints. Variables are numbered from 0. What cannot be stated exactly
 * is left out, so the set may grow but never loses a point, and `isExact` tells.
 */
export class Polyhedron {
  private zeros: LinearForm[] = [];
  private nonNegatives: LinearForm[] = [];
  /** The variables that stand for quotients and for products that are not linear, by what they stand for. */
  private locals = new Map<string, LinearForm>();
  private exact = true;

  constructor(private width: number = 0) {}

  get variableCount(): number {
    return this.width;
  }

  /** The forms that are zero at every point. */
  get equalities(): readonly LinearForm[] {
    return this.zeros;
  }

  /** The forms that are zero or more at every point. */
  get inequalities(): readonly LinearForm[] {
    return this.nonNegatives;
  }

  /** Whether nothing has been left out. */
  get isExact(): boolean {
    return this.exact;
  }

  clone(): Polyhedron {
    const copy = this.withSystem(this, true);
    copy.locals = new Map(this.locals);
    return copy;
  }

  /** Adds a variable with no constraint on it, and gives its number. */
  addVariable(): number {
    return this.width++;
  }

  /** Keeps the points where `a == b`. */
  equal(a: LinearForm, b: LinearForm | number = 0): this {
    return this.constrain(this.zeros, subtractForms(a, b));
  }

  /** Keeps the points where `a >= b`. */
  atLeast(a: LinearForm, b: LinearForm | number = 0): this {
    return this.constrain(this.nonNegatives, subtractForms(a, b));
  }

  /** Keeps the points where `a <= b`. */
  atMost(a: LinearForm, b: LinearForm | number = 0): this {
    return this.atLeast(typeof b === "number" ? [b] : b, a);
  }

  /** `floor(form / divisor)` for a positive divisor, through a local variable where it needs one. */
  floorDiv(form: LinearForm, divisor: number): LinearForm {
    if (form.every((entry, i) => i === 0 || entry % divisor === 0))
      return form.map((entry) => floorQuotient(entry, divisor));
    return this.local("floordiv", form, [divisor], (quotient) => {
      const remainder = combineForms(1, form, -divisor, quotient);
      this.atLeast(remainder).atMost(remainder, divisor - 1);
    });
  }

  ceilDiv(form: LinearForm, divisor: number): LinearForm {
    return this.floorDiv(addForms(form, divisor - 1), divisor);
  }

  mod(form: LinearForm, divisor: number): LinearForm {
    return combineForms(1, form, -divisor, this.floorDiv(form, divisor));
  }

  /**
   * The form of an expression whose dimensions and symbols have the given forms. A part that is not linear, such as
   * `d0 * s0`, becomes a variable, the same one wherever it occurs.
   */
  flatten(expr: AffineExpr, dims: readonly LinearForm[], symbols: readonly LinearForm[] = []): LinearForm {
    if (expr.kind === "constant") return constantForm(expr.value);
    if ("position" in expr) return (expr.kind === "dim" ? dims : symbols)[expr.position];
    const [lhs, rhs] = [this.flatten(expr.lhs, dims, symbols), this.flatten(expr.rhs, dims, symbols)];
    const [left, right] = [constantOfForm(lhs), constantOfForm(rhs)];
    if (expr.kind === "add") return addForms(lhs, rhs);
    if (expr.kind === "mul") {
      if (right !== undefined) return scaleForm(lhs, right);
      if (left !== undefined) return scaleForm(rhs, left);
    } else if (right !== undefined && right > 0) {
      if (expr.kind === "mod") return this.mod(lhs, right);
      return expr.kind === "floordiv" ? this.floorDiv(lhs, right) : this.ceilDiv(lhs, right);
    }
    this.exact = false;
    return this.local(expr.kind, lhs, rhs, () => {});
  }

  /** Whether the set has an integer point. */
  emptiness(budget: Budget = new Budget()): Emptiness {
    const answer = emptinessOf(this.system(), budget);
    return answer === "nonempty" && !this.exact ? "unknown" : answer;
  }

  /** Whether the set is proved to have no integer point. */
  isEmpty(budget?: Budget): boolean {
    return this.emptiness(budget) === "empty";
  }

  /** Whether `form >= 0` is proved at every point. */
  implies(form: LinearForm, budget?: Budget): boolean {
    return this.withSystem(this, true).atMost(form, -1).isEmpty(budget);
  }

  /**
   * The least and greatest value of a form at the integer points, or nothing if there is no point. An end that cannot
   * be decided lies further out.
   */
  range(form: LinearForm, budget: Budget = new Budget()): Interval | undefined {
    const lifted = this.withSystem(this, true);
    const value = lifted.addVariable();
    const image = projectOut(lifted.equal(variableForm(value), form).system(), (i) => i !== value + 1, budget);
    if (!image.system) return undefined;
    const { lower, upper } = lifted.withSystem(image.system, true).boundsOf(value);
    const min = Math.max(...lower.map((bound) => bound.form[0]));
    const max = Math.min(...upper.map((bound) => bound.form[0]));
    if (min > max) return undefined;
    if (image.isExact) return { min, max };
    if (this.isEmpty(budget)) return undefined;
    return { min: this.leastFrom(form, min, budget), max: 0 - this.leastFrom(scaleForm(form, -1), -max, budget) };
  }

  /** The set over the other variables, which keep their numbers. Its `isExact` tells if it has gained no point. */
  projectOut(variables: Iterable<number>, budget: Budget = new Budget()): Polyhedron {
    const gone = new Set(variables);
    const { system, isExact } = projectOut(this.system(), (column) => gone.has(column - 1), budget);
    return this.withSystem(system ?? { equalities: [], inequalities: [[-1]] }, isExact);
  }

  /** The same points, without the inequalities that the others, or those of `context`, imply. */
  simplified(context?: Polyhedron, budget: Budget = new Budget()): Polyhedron {
    const result = this.projectOut([], budget);
    for (const form of [...result.nonNegatives].reverse()) {
      const others = result.nonNegatives.filter((other) => other !== form);
      const known = {
        equalities: [...result.zeros, ...(context?.zeros ?? [])],
        inequalities: [...others, ...(context?.nonNegatives ?? [])],
      };
      if (result.withSystem(known, true).implies(form, budget)) result.nonNegatives = others;
    }
    return result;
  }

  /** The constraints on a variable, solved for it. */
  boundsOf(variable: number): { lower: Bound[]; upper: Bound[] } {
    const all = [...this.nonNegatives, ...this.zeros, ...this.zeros.map((form) => scaleForm(form, -1))];
    const side = (sign: number): Bound[] =>
      all.flatMap((form) => {
        const divisor = sign * coefficientOf(form, variable);
        return divisor > 0 ? { form: combineForms(-sign, form, divisor, variableForm(variable)), divisor } : [];
      });
    return { lower: side(1), upper: side(-1) };
  }

  /** Raises a lower bound of a form as far as it can be proved, by doubling steps and then halving them. */
  private leastFrom(form: LinearForm, bound: number, budget: Budget): number {
    if (!Number.isFinite(bound)) return bound;
    let [least, step] = [bound, 1];
    const holds = (): boolean => this.implies(subtractForms(form, least + step), budget);
    for (; holds(); step *= 2) least += step;
    for (step /= 2; step >= 1; step /= 2) if (holds()) least += step;
    return least;
  }

  private local(kind: string, lhs: LinearForm, rhs: LinearForm, define: (variable: LinearForm) => void): LinearForm {
    if (hasOverflowed(lhs) || hasOverflowed(rhs)) return [Number.NaN];
    const key = `${formKey(lhs)} ${kind} ${formKey(rhs)}`;
    const known = this.locals.get(key);
    if (known) return known;
    const variable = variableForm(this.addVariable());
    this.locals.set(key, variable);
    define(variable);
    return variable;
  }

  private constrain(list: LinearForm[], form: LinearForm): this {
    this.width = Math.max(this.width, form.length - 1);
    if (hasOverflowed(form)) this.exact = false;
    else list.push(form);
    return this;
  }

  private system(): System {
    const length = 1 + this.width;
    return mapForms(this, (form) => {
      const padded = form.slice();
      while (padded.length < length) padded.push(0);
      return padded;
    });
  }

  private withSystem({ equalities, inequalities }: System, isExact: boolean): Polyhedron {
    const result = new Polyhedron(this.width);
    result.zeros = [...equalities];
    result.nonNegatives = [...inequalities];
    result.exact = this.exact && isExact;
    for (const form of [...equalities, ...inequalities]) result.width = Math.max(result.width, form.length - 1);
    return result;
  }
}
