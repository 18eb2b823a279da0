import type { Budget } from "./budget.ts";
import {
  chooseElimination,
  mapForms,
  normalize,
  overflows,
  type System,
  shadow,
  sizeOf,
  substitute,
} from "./elimination.ts";
import { combineForms, exactly, floorQuotient, type LinearForm, subtractForms } from "./linear-form.ts";

/** `unknown` means that the budget ran out, a coefficient overflowed, or a constraint was not linear. */
export type Emptiness = "empty" | "nonempty" | "unknown";

/** Whether a system has an integer point, by Pugh's Omega test. */
export function emptinessOf(start: System, budget: Budget): Emptiness {
  let next = start;
  for (;;) {
    if (!budget.spend(sizeOf(next)) || overflows(next)) return "unknown";
    const system = normalize(next);
    if (!system) return "empty";
    if (system.equalities.length > 0) {
      next = reduceEquality(system);
      continue;
    }
    const step = chooseElimination(system.inequalities, () => true);
    if (!step) return "nonempty";
    if (!budget.spend(step.cost)) return "unknown";
    if (!step.isExact) return emptinessByCases(system.inequalities, step.column, budget);
    next = { equalities: [], inequalities: shadow(system.inequalities, step.column, "real") };
  }
}

function smallestColumn(form: LinearForm): number {
  let best = 0;
  for (let column = 1; column < form.length; column++)
    if (form[column] !== 0 && (best === 0 || Math.abs(form[column]) < Math.abs(form[best]))) best = column;
  return best;
}

/** Solves the first equality, or takes a step of Euclid's algorithm on it by a unimodular change of variables. */
function reduceEquality(system: System): System {
  const [equality] = system.equalities;
  const column = smallestColumn(equality);
  const pivot = equality[column];
  if (Math.abs(pivot) === 1) return substitute(system, equality, column);
  const quotients = equality.map((entry, i) => (i === column ? 0 : Math.round(entry / pivot)));
  return mapForms(system, (form) => (form[column] === 0 ? form : combineForms(1, form, -form[column], quotients)));
}

/** An integer point lies over the dark shadow, or on one of a few planes close to a bound. */
function emptinessByCases(inequalities: readonly LinearForm[], column: number, budget: Budget): Emptiness {
  const ofShadow = (kind: "real" | "dark"): Emptiness =>
    emptinessOf({ equalities: [], inequalities: shadow(inequalities, column, kind) }, budget);
  if (ofShadow("real") === "empty") return "empty";
  let answer = ofShadow("dark");
  if (answer === "nonempty") return answer;
  const [lower, upper] = [1, -1].map((sign) => splinters(inequalities, column, sign));
  for (const { bound, count } of lower.total <= upper.total ? lower.planes : upper.planes) {
    if (Number.isNaN(count)) return "unknown";
    for (let offset = 0; offset < count; offset++) {
      const onPlane = emptinessOf({ equalities: [subtractForms(bound, offset)], inequalities }, budget);
      if (onPlane === "nonempty" || budget.isSpent) return onPlane === "nonempty" ? onPlane : "unknown";
      if (onPlane === "unknown") answer = onPlane;
    }
  }
  return answer;
}

interface Splinters {
  readonly planes: readonly { readonly bound: LinearForm; readonly count: number }[];
  readonly total: number;
}

/** For each bound on one side of a column, how many planes parallel to it may hold a point outside the dark shadow. */
function splinters(inequalities: readonly LinearForm[], column: number, sign: number): Splinters {
  const widest = inequalities.reduce((most, form) => Math.max(most, -sign * form[column]), 0);
  const planes = inequalities
    .filter((bound) => sign * bound[column] > 0)
    .map((bound) => {
      const own = Math.abs(bound[column]);
      return { bound, count: floorQuotient(exactly(widest * own) - widest - own, widest) + 1 };
    });
  return { planes, total: planes.reduce((sum, { count }) => sum + count, 0) };
}
