import { memref } from "@terrace-ir/dialect-std";
import { LoopLike, RankedType, Value } from "@terrace-ir/ir-core";
import { type Bound, boundsOf, project } from "./domain.ts";
import { formsOf } from "./expression.ts";
import type { Variable } from "./linear.ts";
import type { Statement } from "./statement.ts";

/** What sizes that only the run knows are taken to be, where a decision needs a number. */
const ASSUMED = {
  /** A dimension of an array, by the array's rank. */
  dimension: [768, 768, 768, 128, 64],
  /** The length of a loop that has no other around it or inside it. */
  loneLoop: 200_000,
  /** The side of a window that slides over an array, along one dimension and along several. */
  window: [32, 5],
  /** A length that is the difference of two unknown numbers. */
  segment: 64,
} as const;

function assumedValue({ parameter }: Variable): number {
  const type = parameter instanceof Value ? memref.Dim.producing(parameter)?.source.type : undefined;
  return ASSUMED.dimension[type instanceof RankedType ? Math.min(type.rank, ASSUMED.dimension.length - 1) : 0];
}

/** Whether a subscript adds the counter to one of an outer loop. */
function slides({ loops, reads }: Statement, variable: Variable): boolean {
  const outer = variable.isSkewed ? [] : loops.slice(0, loops.indexOf(variable));
  return reads
    .flatMap(formsOf)
    .some((form) => form.coefficient(variable) !== 0 && outer.some((other) => form.coefficient(other) !== 0));
}

function isLone({ nest }: Statement): boolean {
  const [loop] = nest.map(({ operation }) => operation);
  const hasInner = (): boolean => loop.regions[0].entry.operations.some((op) => LoopLike.match(op));
  return nest.length === 1 && !loop.closest((op) => !!LoopLike.match(op)) && !hasInner();
}

/** The length to assume for a loop whose end only the run knows, given what the assumed dimensions make of it. */
function assumedExtent(statement: Statement, variable: Variable, extent: number): number {
  const windows = statement.loops.filter((loop) => slides(statement, loop));
  if (windows.includes(variable) && extent >= ASSUMED.segment) return ASSUMED.window[Number(windows.length > 1)];
  return isLone(statement) ? ASSUMED.loneLoop : Math.max(extent, ASSUMED.segment);
}

/** The length of a range whose ends move together, as those of a tile or a band do. Without one it is infinite. */
function blockLength(lower: readonly Bound[], upper: readonly Bound[]): number {
  const moving = lower.filter(({ form, divisor }) => divisor === 1 && form.terms.size > 0);
  const lengths = moving.flatMap((first) =>
    upper
      .filter((last) => last.divisor === 1 && last.form.direction === first.form.direction)
      .map((last) => last.form.constant - first.form.constant + 1),
  );
  return Math.max(Math.min(...lengths), 1);
}

/** Blocks that are this full on average are mostly whole, and it is for those that the loop is unrolled. */
const MOSTLY_WHOLE = 0.75;
const PATHS = 24;
/** Square roots of these step through the unit interval evenly, and independently of each other. */
const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19];

/**
 * How many values each counter of a statement takes, on average over the iterations of the loops outside it. This is
 * Knuth's estimate of a tree's size: a path down the loops stands for the product of the extents that it has met.
 */
export function estimateExtents(statement: Statement): Map<Variable, number> {
  const extents = new Map<Variable, number>();
  const paths = Array.from({ length: PATHS }, () => ({ values: new Map<Variable, number>(), weight: 1 }));
  for (const [depth, variable] of statement.loops.entries()) {
    const { domain } = project(
      statement.domain,
      (other) => other === variable || !!other.parameter || extents.has(other),
    );
    const [lower, upper] = [boundsOf(domain, variable, 1), boundsOf(domain, variable, -1)];
    const isKnown = lower.some((first) => upper.some((last) => first.form.direction === last.form.direction));
    const isOpen = upper.every(({ form }) => form.variables.some(({ parameter }) => parameter));
    const isAssumed = !isKnown && isOpen && !statement.blocks.includes(variable);
    let [before, after] = [0, 0];
    for (const [i, path] of paths.entries()) {
      const valueAt = (other: Variable): number => path.values.get(other) ?? assumedValue(other);
      const at = ({ form, divisor }: Bound): number => form.evaluate(valueAt) / divisor;
      const start = Math.ceil(Math.max(...lower.map(at)));
      const length = Math.floor(Math.min(...upper.map(at))) - start + 1;
      const given = Number.isFinite(length) ? Math.max(length, 0) : ASSUMED.segment;
      const extent = isAssumed ? assumedExtent(statement, variable, given) : given;
      const share = depth === 0 ? (i + 0.5) / PATHS : ((i + 1) * Math.sqrt(PRIMES[depth % PRIMES.length])) % 1;
      path.values.set(variable, (Number.isFinite(start) ? start : 0) + Math.floor(share * extent));
      before += path.weight;
      path.weight *= extent;
      after += path.weight;
    }
    const average = Math.max(Math.round(after / before) || 1, 1);
    const block = blockLength(lower, upper);
    extents.set(variable, average >= MOSTLY_WHOLE * block ? block : average);
  }
  return extents;
}
