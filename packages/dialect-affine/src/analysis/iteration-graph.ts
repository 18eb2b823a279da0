import { LoopLike, type Operation, walk } from "@terrace-ir/ir-core";
import type { Access } from "./access.ts";
import type { Conflict } from "./dependence.ts";
import { type Instance, iterationDomain } from "./domain.ts";
import { Legality } from "./legality.ts";
import { Budget, type LinearForm, type Polyhedron } from "./presburger/index.ts";

/** A value for the variable of each axis. */
export type Iteration = readonly number[];

/** `to` must run after `from`. */
export interface IterationEdge {
  readonly from: Iteration;
  readonly to: Iteration;
  /** `flow` is a read after a write, `anti` a write after a read, and `output` a write after a write. */
  readonly kind: "flow" | "anti" | "output";
}

/** The first iterations of one loop, or of two nested ones, and the dependences through memory among them. */
export interface IterationGraph {
  /** The loops, outermost first, with the first values of their variables. */
  readonly axes: readonly { readonly loop: Operation; readonly values: readonly number[] }[];
  readonly iterations: readonly Iteration[];
  /** For each pair of accesses in the inner loop, an edge to each iteration from the last one that it must follow. */
  readonly edges: readonly IterationEdge[];
  /** False if some iterations or edges could only not be ruled out. */
  readonly isExact: boolean;
}

const KINDS: readonly IterationEdge["kind"][] = ["flow", "anti", "output"];
/** The work, in constraints, after which no more edges are sought. */
const BUDGET = 20_000_000;

/** The iterations of the body of the most deeply nested loop in a loop. */
function deepestDomain(loop: Operation): Instance {
  let deepest = iterationDomain(loop);
  walk(loop, (op) => {
    const inside = LoopLike.match(op) && op.regions[0].entry.last;
    const domain = inside && iterationDomain(inside);
    if (domain && domain.dimensions.length > deepest.dimensions.length) deepest = domain;
  });
  return deepest;
}

/** The least values of a variable. One with no lower bound is taken from zero. */
function firstValues(set: Polyhedron, variable: LinearForm, count: number): number[] {
  const values: number[] = [];
  const rest = set.range(variable)?.min === -Infinity ? set.clone().atLeast(variable, 0) : set.clone();
  for (let range = rest.range(variable); range && values.length < count; range = rest.range(variable)) {
    values.push(range.min);
    rest.atLeast(variable, range.min + 1);
  }
  return values;
}

function at(set: Polyhedron, instance: Instance, depths: readonly number[], iteration: Iteration): Polyhedron {
  return depths.reduce((fixed, depth, i) => fixed.equal(instance.iteration[depth], iteration[i]), set.clone());
}

/** The last source among some pairs, if there is one. */
function lastSource(
  pairs: Polyhedron,
  { source }: Conflict,
  depths: readonly number[],
  budget: Budget,
): Iteration | undefined {
  const iteration: number[] = [];
  for (const depth of depths) {
    const last = pairs.range(source.iteration[depth], budget)?.max;
    if (last === undefined || !Number.isFinite(last)) return undefined;
    pairs.equal(source.iteration[depth], last);
    iteration.push(last);
  }
  return iteration;
}

function kindOf(source: Access, target: Access): IterationEdge["kind"] {
  return source.kind === "read" ? "anti" : target.kind === "read" ? "flow" : "output";
}

/**
 * The first `size` by `size` iterations of a loop and the one inside it, or, for an innermost loop, of the one around it
 * and itself. Loops further out stand still, and those further in count as one step. Where the outer of the two has
 * accesses outside the inner, the loop is taken alone.
 */
export function iterationGraph(loop: Operation, size: number): IterationGraph {
  const { dimensions } = deepestDomain(loop);
  const own = dimensions.findIndex(({ operation }) => operation === loop);
  if (own < 0) throw loop.error("is not a loop");
  const legality = new Legality(loop);
  const accessesAt = (depth: number): readonly Access[] => legality.accessesIn(dimensions[depth].operation);
  const second = Math.min(own + 1, dimensions.length - 1);
  const isPair = second > 0 && accessesAt(second - 1).length === accessesAt(second).length;
  const depths = isPair ? [second - 1, second] : [own];
  const inner = dimensions[isPair ? second : own].operation;
  const domain = iterationDomain(inner.regions[0].entry.last ?? inner);

  let iterations: Iteration[] = [[]];
  const axes = depths.map((depth) => {
    const values = firstValues(domain.set, domain.iteration[depth], size);
    domain.set.atMost(domain.iteration[depth], values.at(-1) ?? 0);
    iterations = iterations.flatMap((outer) => values.map((value) => [...outer, value]));
    return { loop: dimensions[depth].operation, values };
  });
  iterations = iterations.filter((iteration) => !at(domain.set, domain, depths, iteration).isEmpty());
  const shown = new Set(iterations.map(String));

  const accesses = legality.accessesIn(inner);
  const budget = new Budget(BUDGET);
  const edges = new Map<string, IterationEdge>();
  let { isExact } = domain;
  const addEdges = (conflict: Conflict): void => {
    const kind = kindOf(conflict.sourceAccess, conflict.targetAccess);
    const carried = depths.toReversed().flatMap((depth) => conflict.carriedAt(depth) ?? []);
    const nearestFirst = carried.filter((pairs) => !pairs.isEmpty(budget));
    isExact &&= nearestFirst.length === 0 || conflict.isExact;
    for (const to of iterations) {
      let from: Iteration | undefined;
      for (const pairs of nearestFirst)
        from ??= lastSource(at(pairs, conflict.target, depths, to), conflict, depths, budget);
      const known = edges.get(`${from} ${to}`);
      if (!from || !shown.has(String(from)) || (known && KINDS.indexOf(known.kind) < KINDS.indexOf(kind))) continue;
      edges.set(`${from} ${to}`, { from, to, kind });
    }
  };
  for (const a of accesses) {
    for (const b of budget.spend(accesses.length) ? accesses : []) {
      const conflict = legality.conflicts(a, b);
      if (conflict) addEdges(conflict);
    }
  }
  return { axes, iterations, edges: [...edges.values()], isExact: isExact && !budget.isSpent };
}
