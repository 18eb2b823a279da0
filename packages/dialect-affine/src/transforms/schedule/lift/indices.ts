import { type AffineExpr, affineConstant, type Operation, type Value } from "@terrace-ir/ir-core";
import { IndexInputs } from "../../../analysis/index-arithmetic.ts";
import * as affine from "../../../ir/index.ts";
import { Linear, newVariable, type Variable } from "../model/linear.ts";

/** Within these limits, no sum or product that the scheduler forms leaves the exact integers. */
const MAX_COEFFICIENT = 2n ** 24n;
const MAX_CONSTANT = 2n ** 44n;

/** Reads index arithmetic as linear forms in loop counters, and in parameters for what a nest does not change. */
export class Indices {
  readonly inputs: affine.Inputs = new IndexInputs();
  /** The forms of induction variables. */
  readonly counters = new Map<Value, Linear>();
  private readonly parameters = new Map<AffineExpr, Variable>();

  /** An expression as a linear form, plus the terms that are not linear. */
  split(expr: AffineExpr, nest: Operation): { form: Linear; rest: AffineExpr | undefined } {
    const { terms, constant } = affine.linearForm(expr);
    if (constant > MAX_CONSTANT || -constant > MAX_CONSTANT) return { form: Linear.of(0), rest: expr };
    let form = Linear.of(Number(constant));
    let rest: AffineExpr | undefined;
    for (const [term, coefficient] of terms) {
      const isSmall = coefficient <= MAX_COEFFICIENT && -coefficient <= MAX_COEFFICIENT;
      const linear = isSmall ? this.term(term, nest) : undefined;
      if (linear) form = form.plus(linear, Number(coefficient));
      else rest = (rest ?? affineConstant(0)).add(term.mul(coefficient));
    }
    return { form, rest };
  }

  linear(expr: AffineExpr, nest: Operation): Linear | undefined {
    const { form, rest } = this.split(expr, nest);
    return rest ? undefined : form;
  }

  /** The constraint `expr >= 0`. It may hold one quotient, as the bound of a tiled loop does. */
  nonNegative(expr: AffineExpr, nest: Operation): Linear | undefined {
    const { form, rest } = this.split(expr, nest);
    if (!rest) return form;
    const { terms, constant } = affine.linearForm(rest);
    if (terms.size !== 1 || constant !== 0n) return undefined;
    const [[term, sign]] = terms;
    if ((term.kind !== "floordiv" && term.kind !== "ceildiv") || term.rhs.kind !== "constant") return undefined;
    const divisor = Number(term.rhs.value);
    const dividend = this.linear(term.lhs, nest)?.plus(term.kind === "ceildiv" ? divisor - 1 : 0);
    if (!dividend || divisor < 1 || divisor > 256 || sign * sign !== 1n) return undefined;
    return sign > 0n ? dividend.plus(form, divisor) : form.times(divisor).minus(dividend.minus(divisor - 1));
  }

  private term(term: AffineExpr, nest: Operation): Linear | undefined {
    const values = this.inputs.valuesIn(term);
    const isPlain = term.kind === "dim" || term.kind === "symbol";
    if (values.some((value) => nest.defines(value))) return isPlain ? this.counters.get(values[0]) : undefined;
    // A parameter is computed before the loops, so it must not divide by what may be zero.
    const mayTrap = (part: AffineExpr): boolean =>
      "rhs" in part &&
      part.kind !== "add" &&
      part.kind !== "mul" &&
      (part.rhs.kind !== "constant" || part.rhs.value < 1n);
    if (term.some(mayTrap)) return undefined;
    const variable =
      this.parameters.get(term) ?? newVariable({ parameter: isPlain ? values[0] : this.inputs.map([term]) });
    this.parameters.set(term, variable);
    return Linear.of(variable);
  }
}
