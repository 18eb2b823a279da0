import { combineForms, type LinearForm, Polyhedron, variableForm } from "../../../analysis/presburger/index.ts";
import { Linear, type Variable } from "./linear.ts";

/** The integer points at which none of these forms is negative. */
export type Domain = readonly Linear[];

/** A form in the columns of an integer set. */
export function formIn(linear: Linear, columnOf: (variable: Variable) => LinearForm): LinearForm {
  let form: LinearForm = [linear.constant];
  for (const [variable, coefficient] of linear.terms) form = combineForms(1, form, coefficient, columnOf(variable));
  return form;
}

/** Numbers the variables of some constraints, for the length of one question. */
class Space {
  readonly variables: Variable[] = [];

  form(linear: Linear): LinearForm {
    return formIn(linear, (variable) => {
      if (!this.variables.includes(variable)) this.variables.push(variable);
      return variableForm(this.variables.indexOf(variable));
    });
  }

  set(domain: Domain): Polyhedron {
    const set = new Polyhedron();
    for (const constraint of domain) set.atLeast(this.form(constraint));
    return set;
  }

  domain({ equalities, inequalities }: Polyhedron): Domain {
    const linear = (form: LinearForm): Linear =>
      this.variables.reduce(
        (sum, variable, i) => (form[i + 1] ? sum.plus(variable, form[i + 1]) : sum),
        Linear.of(form[0]),
      );
    const all = [...inequalities.map(linear), ...equalities.map(linear).flatMap((zero) => [zero, zero.times(-1)])];
    return [...new Map(all.map((constraint) => [constraint.key, constraint])).values()];
  }
}

export function isEmpty(domain: Domain): boolean {
  return new Space().set(domain).isEmpty();
}

/** Whether a constraint is proved to hold on all of a domain. */
export function implies(domain: Domain, constraint: Linear): boolean {
  if (domain.some(({ direction, constant }) => direction === constraint.direction && constant <= constraint.constant))
    return true;
  return isEmpty([...domain, constraint.negated()]);
}

/** A domain over some of the variables that holds the image of every point, and only those if it is exact. */
export function project(domain: Domain, keeps: (variable: Variable) => boolean): { domain: Domain; isExact: boolean } {
  const space = new Space();
  const set = space.set(domain);
  const image = set.projectOut(space.variables.flatMap((variable, i) => (keeps(variable) ? [] : i)));
  return { domain: space.domain(image), isExact: image.isExact };
}

/** The constraints that neither the others nor the context imply. Of two that imply each other, the simpler stays. */
export function essential(domain: Domain, context: Domain = []): Domain {
  let kept = [...new Set(domain)];
  for (const constraint of [...kept].sort((a, b) => b.terms.size - a.terms.size)) {
    const others = kept.filter((other) => other !== constraint);
    if (implies([...context, ...others], constraint)) kept = others;
  }
  return kept;
}

/** `form / divisor`, rounded toward the inside of the range that it bounds. */
export interface Bound {
  readonly form: Linear;
  readonly divisor: number;
}

/** The least (`side` 1) or greatest (`side` -1) values that the constraints allow a variable. */
export function boundsOf(domain: Domain, variable: Variable, side: 1 | -1): Bound[] {
  return domain.flatMap((constraint) => {
    const divisor = side * constraint.coefficient(variable);
    return divisor > 0 ? { form: constraint.without(variable).times(-side), divisor } : [];
  });
}
