import { memref } from "@terrace-ir/dialect-std";
import { LoopLike, RankedType, Value } from "@terrace-ir/ir-core";
import { boundsOf, project } from "./domain.ts";
import { formsOf } from "./expression.ts";
import type { Variable } from "./linear.ts";
import type { Statement } from "./statement.ts";

/** What sizes that only the run knows are taken to be, where a decision needs a number. */
const ASSUMED = {
  /** A dimension of an array, by the array's rank. */
  dimension: [768, 768, 768, 128, 64],
  /** The length of a loop that has no other around it or inside it. */
  loneLoop: 200_000,
  /** The length of a window that slides over an array. */
  window: 5,
  /** A length that is the difference of two unknown numbers. */
  segment: 64,
} as const;

function assumedValue({ parameter }: Variable): number {
  const type = parameter instanceof Value ? memref.Dim.producing(parameter)?.source.type : undefined;
  return ASSUMED.dimension[type instanceof RankedType ? Math.min(type.rank, ASSUMED.dimension.length - 1) : 0];
}

/** Whether a subscript adds the counter to one of an outer loop. */
function slides({ loops, reads }: Statement, variable: Variable): boolean {
  const outer = loops.slice(0, loops.indexOf(variable));
  return reads
    .flatMap(formsOf)
    .some((form) => form.coefficient(variable) !== 0 && outer.some((other) => form.coefficient(other) !== 0));
}

function isLone({ nest }: Statement): boolean {
  const [loop] = nest.map(({ operation }) => operation);
  const hasInner = (): boolean => loop.regions[0].entry.operations.some((op) => LoopLike.match(op));
  return nest.length === 1 && !loop.closest((op) => !!LoopLike.match(op)) && !hasInner();
}

/** About how many values each counter of a statement takes, in the middle of the loops outside it. */
export function estimateExtents(statement: Statement): Map<Variable, number> {
  const middles = new Map<Variable, number>();
  const extents = new Map<Variable, number>();
  for (const variable of statement.loops) {
    const { domain } = project(
      statement.domain,
      (other) => other === variable || !!other.parameter || middles.has(other),
    );
    const [lower, upper] = [boundsOf(domain, variable, 1), boundsOf(domain, variable, -1)];
    const [starts, ends] = [lower, upper].map((bounds) =>
      bounds.map(({ form, divisor }) => form.evaluate((other) => middles.get(other) ?? assumedValue(other)) / divisor),
    );
    const start = Math.ceil(Math.max(...starts));
    let extent = Math.floor(Math.min(...ends)) - start + 1;
    const isKnown = lower.some((first) => upper.some((last) => first.form.direction === last.form.direction));
    const isOpen = upper.every(({ form }) => form.variables.some(({ parameter }) => parameter));
    if (!isKnown && !variable.tile && isOpen) {
      if (slides(statement, variable) && extent >= ASSUMED.segment) extent = ASSUMED.window;
      else extent = isLone(statement) ? ASSUMED.loneLoop : Math.max(extent, ASSUMED.segment);
    }
    extent = Number.isFinite(extent) ? Math.max(extent, 1) : ASSUMED.segment;
    extents.set(variable, extent);
    middles.set(variable, (Number.isFinite(start) ? start : 0) + Math.floor(extent / 2));
  }
  return extents;
}
