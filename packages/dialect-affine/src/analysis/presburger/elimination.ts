import { combineForms, contentOf, floorQuotient, hasOverflowed, type LinearForm } from "./linear-form.ts";

/** Forms of one length that are zero, and that are not negative. Column `v + 1` holds variable `v`. */
export interface System {
  readonly equalities: readonly LinearForm[];
  readonly inequalities: readonly LinearForm[];
}

function divided(form: LinearForm, divisor: number): LinearForm {
  return divisor === 1 ? form : form.map((entry) => floorQuotient(entry, divisor));
}

/** Linear in the coefficients, so that the opposite direction has the opposite hash. */
function directionHash(form: LinearForm): number {
  let hash = 0;
  for (let i = 1; i < form.length; i++) hash = (Math.imul(hash, 1_000_003) + form[i]) | 0;
  return hash;
}

function isParallel(a: LinearForm, b: LinearForm, sign: number): boolean {
  for (let i = 1; i < a.length; i++) if (a[i] !== sign * b[i]) return false;
  return true;
}

/**
 * The same integer points with each constraint in lowest terms, the weaker of two parallel ones dropped, and opposite
 * ones that meet made an equality. Nothing if that shows a contradiction. No entry may have overflowed.
 */
export function normalize(system: System): System | undefined {
  const equalities: LinearForm[] = [];
  for (const form of system.equalities) {
    const content = contentOf(form);
    if (content === 0 ? form[0] !== 0 : form[0] % content !== 0) return undefined;
    if (content !== 0) equalities.push(divided(form, content));
  }
  const inequalities: LinearForm[] = [];
  const positions = new Map<number, number>();
  for (const given of system.inequalities) {
    const content = contentOf(given);
    if (content === 0 && given[0] < 0) return undefined;
    if (content === 0) continue;
    const form = divided(given, content);
    const hash = directionHash(form);
    const same = positions.get(hash);
    if (same === undefined || !isParallel(inequalities[same], form, 1))
      positions.set(hash, inequalities.push(form) - 1);
    else if (form[0] < inequalities[same][0]) inequalities[same] = form;
    else continue;
    const opposite = positions.get(-hash | 0);
    if (opposite === undefined || !isParallel(inequalities[opposite], form, -1)) continue;
    const width = form[0] + inequalities[opposite][0];
    if (width < 0) return undefined;
    if (width === 0) equalities.push(form);
  }
  return { equalities, inequalities };
}

export function overflows({ equalities, inequalities }: System): boolean {
  return equalities.some(hasOverflowed) || inequalities.some(hasOverflowed);
}

export function sizeOf({ equalities, inequalities }: System): number {
  return 1 + equalities.length + inequalities.length;
}

export function mapForms(system: System, change: (form: LinearForm) => LinearForm): System {
  return { equalities: system.equalities.map(change), inequalities: system.inequalities.map(change) };
}

/** Clears a column with an equality. It is exact over the integers if the equality's coefficient there is 1 or -1. */
export function substitute(system: System, equality: LinearForm, column: number): System {
  const pivot = equality[column];
  return mapForms(system, (form) =>
    form[column] === 0 ? form : combineForms(Math.abs(pivot), form, -Math.sign(pivot) * form[column], equality),
  );
}

/** What a Fourier-Motzkin step on a column would do. */
export interface Elimination {
  readonly column: number;
  /** The number of constraints that it makes. */
  readonly cost: number;
  /** Whether each integer point of the result has an integer point above it. */
  readonly isExact: boolean;
}

/** The best step among the columns that occur: an exact one before any other, then the cheapest. */
export function chooseElimination(
  inequalities: readonly LinearForm[],
  isWanted: (column: number) => boolean,
): Elimination | undefined {
  let best: Elimination | undefined;
  for (let column = 1; column < (inequalities[0]?.length ?? 0); column++) {
    if (!isWanted(column)) continue;
    let lowers = 0;
    let uppers = 0;
    let greatest = 0;
    let least = 0;
    for (const form of inequalities) {
      if (form[column] > 0) lowers++;
      else if (form[column] < 0) uppers++;
      greatest = Math.max(greatest, form[column]);
      least = Math.min(least, form[column]);
    }
    if (lowers + uppers === 0) continue;
    const step = { column, cost: lowers * uppers, isExact: greatest <= 1 || least >= -1 };
    if (!best || (step.isExact === best.isExact ? step.cost < best.cost : step.isExact)) best = step;
  }
  return best;
}

/**
 * Pairs each lower bound of a column with each upper bound. The real shadow holds every projected integer point; the
 * dark shadow holds only points whose bounds lie far enough apart to have an integer between them.
 */
export function shadow(inequalities: readonly LinearForm[], column: number, kind: "real" | "dark"): LinearForm[] {
  const result = inequalities.filter((form) => form[column] === 0);
  for (const lower of inequalities) {
    if (lower[column] <= 0) continue;
    for (const upper of inequalities) {
      if (upper[column] >= 0) continue;
      const [a, b] = [lower[column], -upper[column]];
      const form = combineForms(b, lower, a, upper);
      result.push(kind === "dark" ? combineForms(1, form, 1 - a, [b - 1]) : form);
    }
  }
  return result;
}
