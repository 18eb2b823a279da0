import type { Budget } from "./budget.ts";
import { chooseElimination, normalize, overflows, type System, shadow, sizeOf, substitute } from "./elimination.ts";
import { hasOverflowed, type LinearForm } from "./linear-form.ts";

export interface Projection {
  /** It holds the image of every integer point. Nothing if there is plainly none. */
  readonly system: System | undefined;
  /** Whether it holds no other integer points. */
  readonly isExact: boolean;
}

function keeping(system: System, keep: (form: LinearForm) => boolean): System {
  return { equalities: system.equalities.filter(keep), inequalities: system.inequalities.filter(keep) };
}

/** The equality with the smallest coefficient in a column that is to go. */
function choosePivot(system: System, goes: (column: number) => boolean): [LinearForm, number] | undefined {
  let best: [LinearForm, number] | undefined;
  for (const form of system.equalities)
    for (let column = 1; column < form.length; column++) {
      if (form[column] === 0 || !goes(column)) continue;
      if (!best || Math.abs(form[column]) < Math.abs(best[0][best[1]])) best = [form, column];
    }
  return best;
}

/** Eliminates columns. Constraints that overflow, or that the budget has no room for, are left out. */
export function projectOut(start: System, goes: (column: number) => boolean, budget: Budget): Projection {
  let isExact = true;
  let next = start;
  for (;;) {
    if (overflows(next)) {
      isExact = false;
      next = keeping(next, (form) => !hasOverflowed(form));
    }
    const system = normalize(next);
    if (!system) return { system, isExact: true };
    const pivot = choosePivot(system, goes);
    const step = pivot ? undefined : chooseElimination(system.inequalities, goes);
    if (!pivot && !step) return { system, isExact };
    if (!budget.spend(sizeOf(system) + (step?.cost ?? 0))) {
      const isFree = (form: LinearForm): boolean => form.every((entry, i) => i === 0 || entry === 0 || !goes(i));
      return { system: keeping(system, isFree), isExact: false };
    }
    if (pivot) {
      isExact &&= Math.abs(pivot[0][pivot[1]]) === 1;
      next = substitute(system, ...pivot);
    } else if (step) {
      isExact &&= step.isExact;
      next = { equalities: system.equalities, inequalities: shadow(system.inequalities, step.column, "real") };
    }
  }
}
