import { memref } from "@terrace-ir/dialect-std";
import { isPure, isSpeculatable, type Operation, type Scope, type Value } from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";
import { type Access, accessesIn } from "./access.ts";
import { Aliasing, type AliasOptions } from "./aliasing.ts";
import { Conflict, type Dependence } from "./dependence.ts";
import { alwaysRuns, scopeAround } from "./domain.ts";
import { usedBy, withProducers } from "./loops.ts";
import { dependenceObstacle, type Obstacle, OVER_BUDGET, opText } from "./obstacle.ts";
import { addForms, Budget, type Polyhedron, subtractForms } from "./presburger/index.ts";
import { isOrderSensitive, reductionsOf } from "./reductions.ts";

export interface LegalityOptions extends AliasOptions {
  /** Whether a float reduction may be accumulated in another order. */
  readonly reorderFloats?: boolean;
  /** How much work one question may take, counted in constraints, before the answer is no. */
  readonly budget?: number;
}

/** Pairs of runs that a transformation would put in the wrong order, with the depth that carries them. */
type Reversed = readonly [depth: number, pairs: Polyhedron | undefined];

/** Some accesses, and the op within one run of which they are seen. */
interface Side {
  readonly root: Operation;
  readonly accesses: readonly Access[];
}

const DEFAULT_BUDGET = 4_000_000;
/** What it costs to set up the integer set of two accesses. */
const CONFLICT_COST = 50;
/** Each constraint costs more as a nest deepens, so no budget covers one that is deeper than this. */
const MAX_LOOPS = 24;

function costOf({ loops }: Conflict): number {
  return loops.length > MAX_LOOPS ? Infinity : CONFLICT_COST;
}

function carriedObstacle(loops: readonly affine.ForOp[]): Obstacle | undefined {
  const carrier = loops.find(({ inits }) => inits.length > 0);
  return carrier && { reason: `${opText(carrier.operation)} carries a value from each iteration to the next` };
}

/** A load that is inside its buffer whether or not it is reached. */
function isAlwaysInBounds(op: Operation): boolean {
  const load = affine.Load.match(op);
  const inside = (index: bigint, d: number): boolean => index >= 0 && index < (load?.memref.type.shape[d] ?? 0);
  return (load?.map.inputCount === 0 && load.map.evaluate([])?.every(inside)) === true;
}

/**
 * Answers whether a transformation keeps a program's results, from dependences, memory effects and aliasing. Each
 * question gives an `Obstacle`, or undefined if the transformation is proved safe. What cannot be analysed may depend.
 * One instance serves a whole module, for as long as the module is changed only in ways that keep its meaning.
 */
export class Legality {
  readonly aliasing: Aliasing;

  /** `root` is any op of the program. */
  constructor(
    root: Operation,
    readonly options: LegalityOptions = {},
    aliasing: Aliasing = new Aliasing(root, options),
  ) {
    this.aliasing = aliasing;
  }

  mayAlias(a: Value | undefined, b: Value | undefined): boolean {
    return this.aliasing.mayAlias(a, b);
  }

  /** The accesses of the ops in a scope, and of the functions that they call. */
  accessesIn(scope: Scope): Access[] {
    return accessesIn(scope, (op) => this.aliasing.effectsOf(op));
  }

  /** The runs of two accesses that touch one element within one run of `root`, which defaults to their function. */
  conflicts(a: Access, b: Access, root: Operation = scopeAround(a.op)): Conflict | undefined {
    return Conflict.between(a, b, [root, root], this.aliasing);
  }

  /** All dependences within one run of an op. Past the budget they are no longer exact, and their distances are wide. */
  dependences(root: Operation): Dependence[] {
    const total = this.budget();
    // Each gets a share of its own, so that one hard pair of accesses leaves the others exact.
    const share = (this.options.budget ?? DEFAULT_BUDGET) / 16;
    const describe = (conflict: Conflict, depth: number): Dependence | [] => {
      const budget = new Budget(total.isSpent ? 0 : share);
      const dependence = conflict.dependence(depth, conflict.carriedAt(depth), budget);
      total.spend(budget.isSpent ? share : CONFLICT_COST);
      return dependence ?? [];
    };
    const accesses = this.accessesIn(root);
    return accesses
      .flatMap((a) => accesses.flatMap((b) => this.conflicts(a, b, root) ?? []))
      .flatMap((conflict) =>
        [...conflict.loops.keys(), conflict.loops.length].flatMap((depth) => describe(conflict, depth)),
      );
  }

  /** Running the iterations of a loop in any order. With `reductions`, it may carry values that are reductions. */
  parallel(loop: affine.ForOp, { reductions = false } = {}): Obstacle | undefined {
    const carried = reductions ? this.reductionObstacle(loop) : carriedObstacle([loop]);
    return carried ?? this.searchIn(loop, (conflict) => [[0, conflict.carriedAt(0)]]);
  }

  /** Running a perfect nest in tiles, or with its loops in any order. */
  permutable(band: readonly affine.ForOp[]): Obstacle | undefined {
    return (
      carriedObstacle(band) ??
      this.searchIn(band[0], function* (conflict) {
        for (let depth = 0; depth < band.length; depth++) {
          for (let inner = depth + 1; inner < band.length; inner++) {
            yield [depth, conflict.carriedAt(depth)?.atMost(conflict.distance(inner), -1)];
          }
        }
      })
    );
  }

  /** Running a perfect nest with `band[order[0]]` outermost, then `band[order[1]]`, and so on. */
  permute(band: readonly affine.ForOp[], order: readonly number[]): Obstacle | undefined {
    return (
      carriedObstacle(band) ??
      this.searchIn(band[0], function* (conflict) {
        for (let depth = 0; depth < band.length; depth++) {
          const pairs = conflict.carriedAt(depth);
          for (const next of order.slice(0, order.indexOf(depth)).filter((each) => each > depth)) {
            yield [depth, pairs?.clone().atMost(conflict.distance(next), -1)];
            pairs?.equal(conflict.distance(next));
          }
        }
      })
    );
  }

  /** Running `factor` iterations of a loop together, with one copy of each loop inside it. */
  unrollAndJam(loop: affine.ForOp, factor = Infinity): Obstacle | undefined {
    const hasLoopBetween = (first: Operation, last: Operation): boolean => {
      for (let op: Operation | undefined = first; op && op !== last.next; op = op.next)
        if (affine.For.is(op)) return true;
      return false;
    };
    return (
      carriedObstacle([loop]) ??
      this.interleaved(loop, factor, (source, target) => target.isBefore(source) && hasLoopBetween(target, source))
    );
  }

  /** Running `width` iterations of a loop as the lanes of vectors: each op does all lanes before the next op starts. */
  vectorize(loop: affine.ForOp, width: number): Obstacle | undefined {
    return this.reductionObstacle(loop) ?? this.interleaved(loop, width, (source, target) => !source.isBefore(target));
  }

  /** Running iteration `i` of `second` right after iteration `i + shift` of `first`. What stands between is not seen. */
  fuse(first: affine.ForOp, second: affine.ForOp, shift = 0): Obstacle | undefined {
    const waits = usedBy(second.operation).some(({ definingOp }) => definingOp === first.operation);
    if (waits) return { reason: `${opText(second.operation)} uses a result of ${opText(first.operation)}` };
    return this.search(this.side(first.operation), this.side(second.operation), ({ set, source, target }) => [
      [0, set.atLeast(subtractForms(source.iteration[0], addForms(target.iteration[0], shift)), 1)],
    ]);
  }

  /** The least `shift` at which the accesses of two loops let them fuse. It is `-Infinity` if they are independent. */
  leastFusionShift(first: affine.ForOp, second: affine.ForOp): number {
    const budget = this.budget();
    let least = -Infinity;
    for (const conflict of this.pairs(this.side(first.operation), this.side(second.operation), budget)) {
      const lead = subtractForms(conflict.source.iteration[0], conflict.target.iteration[0]);
      least = Math.max(least, conflict.set.range(lead, budget)?.max ?? least);
      if (least === Infinity) break;
    }
    return budget.isSpent ? Infinity : least;
  }

  /** Splitting a loop into one for each group of the ops of its body, in order. Pure ops need not be listed. */
  distribute(loop: affine.ForOp, groups: readonly (readonly Operation[])[]): Obstacle | undefined {
    const root = loop.operation;
    const sides = groups.map((group) => ({ root, accesses: group.flatMap((op) => this.accessesIn(op)) }));
    const shared = groups.flatMap((group) =>
      [...withProducers(group)].filter((op) => !isPure(op) && !group.includes(op)),
    );
    if (shared.length > 0) return { reason: `the result of ${opText(shared[0])} is used in another group` };
    let obstacle = carriedObstacle([loop]);
    for (const [i, later] of sides.entries()) {
      const earlier = { root, accesses: sides.slice(0, i).flatMap(({ accesses }) => accesses) };
      obstacle ??= this.search(later, earlier, (conflict) => [
        [0, conflict.carriedAt(0)],
        [1, this.bodyOrder(conflict) < 0 ? conflict.within(1) : undefined],
      ]);
    }
    return obstacle;
  }

  /** Running an op of a loop's body once, before the loop. A caller that asks often may keep the loop's accesses. */
  hoist(op: Operation, loop: affine.ForOp, inLoop?: readonly Access[]): Obstacle | undefined {
    const root = loop.operation;
    if (usedBy(op).some((value) => root.defines(value))) return { reason: `${opText(op)} uses a value of the loop` };
    if (isPure(op)) return undefined;
    const accesses = this.accessesIn(op);
    if (
      op.results.some((result) => memref.isMemRef(result) || this.aliasing.isAllocation(result)) ||
      accesses.some((access) => !access.memref || !memref.isMemRef(access.memref))
    ) {
      return { reason: `${opText(op)} must run in every iteration` };
    }
    const isHarmless = isAlwaysInBounds(op) || (accesses.length === 0 && isSpeculatable(op));
    if (!isHarmless && !alwaysRuns(loop)) return { reason: "the loop may not run" };
    // A write may leave if all that meets it is its own writes, and reads that come after it.
    const matters = ({ kind, op: other }: Access): boolean => {
      const sibling = loop.region.entry.ancestorOf(other);
      return sibling !== undefined && (kind === "write" ? sibling !== op : !op.isBefore(sibling));
    };
    const others = accesses.length > 0 ? (inLoop ?? this.accessesIn(root)).filter(matters) : [];
    return this.search({ root, accesses }, { root, accesses: others }, (conflict) => [[0, conflict.set]]);
  }

  /** Swapping two ops of one block, of which `first` is the earlier. What stands between is not seen. */
  swap(first: Operation, second: Operation): Obstacle | undefined {
    if (usedBy(second).some(({ definingOp }) => definingOp === first)) {
      return { reason: `${opText(second)} uses a result of ${opText(first)}` };
    }
    if ([first, second].some((op) => op.regions.length === 0 && isPure(op))) return undefined;
    const [a, b] = [this.side(first), this.side(second)];
    // A call may read a clock, so that nothing may pass it, whatever memory that touches.
    const barrier = [...a.accesses, ...b.accesses].find(({ memref }) => !memref);
    if (barrier) return { reason: `${opText(barrier.op)} may do anything` };
    return this.search(a, b, (conflict) => [[0, conflict.set]]);
  }

  /** Whether two accesses may touch one element within one iteration of all loops around both. */
  mayMeet(a: Access, b: Access): boolean {
    const conflict = this.conflicts(a, b);
    return conflict !== undefined && !conflict.within(conflict.loops.length).isEmpty();
  }

  private budget(): Budget {
    return new Budget(this.options.budget ?? DEFAULT_BUDGET);
  }

  private side(root: Operation): Side {
    return { root, accesses: this.accessesIn(root) };
  }

  private reductionObstacle(loop: affine.ForOp): Obstacle | undefined {
    for (const reduction of reductionsOf(loop)) {
      if (!reduction) return carriedObstacle([loop]);
      if (isOrderSensitive(reduction) && !this.options.reorderFloats) {
        return { reason: `${opText(reduction.combiner)} would accumulate floats in another order` };
      }
    }
    return undefined;
  }

  /** Negative if the source stands before the target in the body of the outermost loop, and zero in the same op of it. */
  private bodyOrder({ source, target }: Conflict): number {
    const [a, b] = [source, target].map(({ op, root }) => root.regions[0].entry.ancestorOf(op));
    return a && b && a !== b ? (a.isBefore(b) ? -1 : 1) : 0;
  }

  /**
   * Running `width` iterations of a loop through the loops inside it in step. Within one step of those, `overtakes`
   * tells whether the op that holds the target, for a later iteration, runs before the op that holds the source.
   */
  private interleaved(
    loop: affine.ForOp,
    width: number,
    overtakes: (source: Operation, target: Operation) => boolean,
  ): Obstacle | undefined {
    return this.searchIn(loop, function* (conflict) {
      const { loops, source, target } = conflict;
      const pairs = conflict.carriedAt(0);
      if (width < Infinity) pairs?.atMost(conflict.distance(0), (width - 1) * loop.step);
      let depth = 1;
      for (; depth < loops.length; depth++) {
        const { operation } = loops[depth];
        if (!affine.For.is(operation) || operation.parentOp !== loops[depth - 1].operation) break;
        yield [0, pairs?.clone().atMost(conflict.distance(depth), -1)];
        pairs?.equal(conflict.distance(depth));
      }
      const body = loops[depth - 1].operation.regions[0].entry;
      const [a, b] = [body.ancestorOf(source.op), body.ancestorOf(target.op)];
      if (!a || !b || overtakes(a, b)) yield [0, pairs];
    });
  }

  private searchIn(loop: affine.ForOp, reversed: (conflict: Conflict) => Iterable<Reversed>): Obstacle | undefined {
    const side = this.side(loop.operation);
    return this.search(side, side, reversed);
  }

  /** The conflicts between the accesses of two sides, for as long as the budget lasts. */
  private *pairs(from: Side, to: Side, budget: Budget): Generator<Conflict> {
    const writes = to.accesses.filter(({ kind }) => kind === "write");
    for (const a of from.accesses) {
      for (const b of a.kind === "write" ? to.accesses : writes) {
        const conflict = Conflict.between(a, b, [from.root, to.root], this.aliasing);
        if (!budget.spend(conflict ? costOf(conflict) : 1)) return;
        if (conflict) yield conflict;
      }
    }
  }

  /** The first dependence from an access of one side to one of the other that `reversed` picks. */
  private search(from: Side, to: Side, reversed: (conflict: Conflict) => Iterable<Reversed>): Obstacle | undefined {
    const budget = this.budget();
    for (const conflict of this.pairs(from, to, budget)) {
      for (const [depth, pairs] of reversed(conflict)) {
        const dependence = conflict.dependence(depth, pairs, budget);
        if (dependence) return budget.isSpent ? OVER_BUDGET : dependenceObstacle(dependence);
      }
    }
    return budget.isSpent ? OVER_BUDGET : undefined;
  }
}
