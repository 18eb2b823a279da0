import { type Budget, type Interval, type Polyhedron, variableForm } from "../../../analysis/presburger/index.ts";
import type { Reference } from "./expression.ts";
import type { Variable } from "./linear.ts";
import type { Statement } from "./statement.ts";

/** One end of a dependence. */
export interface End {
  readonly statement: Statement;
  readonly reference: Reference;
  readonly isWrite: boolean;
}

const ZERO: Interval = { min: 0, max: 0 };

/** How far apart some pairs of runs of two statements lie. */
export class Distances {
  private readonly plain = new Map<Variable, Interval | undefined>();
  private readonly bound = new Map<string, Interval | undefined>();

  constructor(
    /** The index of the source loop that carries the pairs, or the number of common loops if none does. */
    readonly depth: number,
    /** Its first variables tell how much greater each of `counters` is at the later run. */
    private readonly set: Polyhedron,
    private readonly counters: readonly Variable[],
    private readonly budget: Budget,
  ) {}

  /** The distance along a counter, or any if none is named, among the pairs that agree on `fixed`. */
  along(variable: Variable | undefined, fixed: readonly Variable[]): Interval | undefined {
    const binding: Variable[] = [];
    for (const each of fixed) {
      const range = this.unbound(each);
      if (!range || range.min > 0 || range.max < 0) return undefined;
      if (range.min < range.max) binding.push(each);
    }
    if (binding.length === 0) return variable ? this.unbound(variable) : ZERO;
    const key = `${variable?.id} ${binding.map(({ id }) => id).sort()}`;
    if (!this.bound.has(key)) this.bound.set(key, this.measure(variable, binding));
    return this.bound.get(key);
  }

  private unbound(variable: Variable): Interval | undefined {
    if (!this.plain.has(variable)) this.plain.set(variable, this.measure(variable, []));
    return this.plain.get(variable);
  }

  private measure(variable: Variable | undefined, fixed: readonly Variable[]): Interval | undefined {
    const set = this.set.clone();
    for (const [i, counter] of this.counters.entries()) if (fixed.includes(counter)) set.equal(variableForm(i));
    if (!variable) return set.isEmpty(this.budget) ? undefined : ZERO;
    const column = this.counters.indexOf(variable);
    return set.range(variableForm(column < 0 ? set.addVariable() : column), this.budget);
  }
}

/** Runs of two statements that touch one element, and so must keep their order. */
export class Edge {
  constructor(
    readonly source: End,
    readonly target: End,
    /** Whether both ends are updates of one reduction, which may run in either order, though not at once. */
    readonly commutes: boolean,
    private readonly distances: Distances,
  ) {}

  /** The index of the source loop that carries it, or the number of common loops if none does. */
  get depth(): number {
    return this.distances.depth;
  }

  /** Whether the target reads what the source wrote. */
  get isFlow(): boolean {
    return !this.target.isWrite;
  }

  /** Whether there may be such runs within one iteration of the loops over some counters. */
  isLive(fixed: readonly Variable[]): boolean {
    return this.distances.along(undefined, fixed) !== undefined;
  }

  /** How much greater a counter is at the target, within one iteration of the loops over `fixed`. */
  distance(variable: Variable, fixed: readonly Variable[]): Interval | undefined {
    return this.distances.along(variable, fixed);
  }
}
