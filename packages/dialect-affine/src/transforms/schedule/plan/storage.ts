import { project } from "../model/domain.ts";
import type { Buffer, Reference } from "../model/expression.ts";
import { Linear, newVariable } from "../model/linear.ts";
import type { Statement } from "../model/statement.ts";
import { isJammed, lifetimes, widthOf } from "../model/tree.ts";
import { type Axis, type PlanNode, type PlannedLoop, placedIn, type Storage } from "./plan.ts";
import { limitOf } from "./scan.ts";

interface Use {
  readonly statement: Statement;
  readonly reference: Reference;
  readonly path: readonly PlannedLoop[];
}

/** The least and greatest value that one form of a temporary's copy ever has. */
function rangeAxis(copy: number, uses: readonly Use[]): Axis {
  const value = newVariable();
  const domains = uses.map(({ statement, reference }) => {
    const gap = reference.copy[copy].minus(value);
    return project([...statement.constraints, gap, gap.times(-1)], (each) => each === value || !!each.parameter).domain;
  });
  return { kind: "range", copy, first: limitOf(domains, [], value, 1), last: limitOf(domains, [], value, -1) };
}

/** The dimension that one form of a temporary's copy needs within its lifetime, if the form changes there at all. */
function axisFor(copy: number, uses: readonly Use[], lifetime: readonly PlannedLoop[]): Axis | [] {
  const form = uses[0].reference.copy[copy];
  if (uses.some(({ reference }) => reference.copy[copy].key !== form.key)) return rangeAxis(copy, uses);
  const counters = form.variables.filter(({ parameter }) => !parameter);
  const loops = lifetime.filter(({ variable }) => counters.includes(variable));
  const isOpen = loops.length === counters.length;
  if (isOpen && !loops.some(isJammed)) return [];
  if (form.key !== Linear.of(counters[0]).key) return rangeAxis(copy, uses);
  if (isOpen) return { kind: "jammed", copy, size: widthOf(loops[0]) };
  const tile = lifetime.findLast(({ variable }) => variable.tile?.of === counters[0])?.variable;
  if (!tile?.tile) return rangeAxis(copy, uses);
  return { kind: "tile", copy, start: Linear.of(tile).times(tile.tile.size), size: tile.tile.size };
}

/**
 * Decides where each temporary lives. It takes only as many copies as are in use at one time: one set of registers where
 * all its uses stand in the same loops, and an array along those loops that they do not share.
 */
export function planStorage(nodes: readonly PlanNode[]): Map<Buffer, Storage> {
  const all = [...placedIn(nodes)].flatMap(([statement, path]) =>
    statement.references.map((reference): Use => ({ statement, reference, path })),
  );
  const storage = new Map<Buffer, Storage>();
  for (const [buffer, lifetime] of lifetimes(all.map(({ reference, path }) => [reference, path] as const))) {
    const uses = all.filter(({ reference }) => reference.buffer === buffer);
    const { copy, subscripts } = uses[0].reference;
    const axes = copy.flatMap((_, i) => axisFor(i, uses, lifetime));
    const isShared = uses.some(
      ({ statement, reference, path }) =>
        reference === statement.target && path.slice(lifetime.length).some(({ isThreaded }) => isThreaded),
    );
    const fitsRegisters = subscripts.length === 0 && !isShared && axes.every(({ kind }) => kind === "jammed");
    storage.set(buffer, fitsRegisters ? {} : { axes, thread: lifetime.find(({ isThreaded }) => isThreaded)?.variable });
  }
  return storage;
}
