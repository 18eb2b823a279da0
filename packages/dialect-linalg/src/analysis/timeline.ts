import {
  type Block,
  type Operation,
  type Region,
  RegionBranchLike,
  type RegionEdge,
  reversePostOrder,
  type Value,
} from "@terrace-ir/ir-core";
import { Bufferizable } from "../ir/bufferization/index.ts";

/** A stretch of the timeline that may run again from its start. */
export interface Repetition {
  readonly start: number;
  end: number;
  readonly outer: Repetition | undefined;
}

/** How an op runs its regions: one of them once, one after another many times, or in a way that is not known. */
export type Control = "choice" | "loop" | "concurrent";

export function edgesOf(op: Operation | undefined): readonly RegionEdge[] | undefined {
  return op && op.regions.length > 0 ? RegionBranchLike.match(op)?.edges : undefined;
}

export function controlOf(op: Operation): Control {
  const edges = edgesOf(op);
  if (edges) return edges.some(({ from, to }) => from !== op && to) ? "loop" : "choice";
  return Bufferizable.match(op)?.runsOnce ? "choice" : "concurrent";
}

/** Numbers the blocks and ops of a function so that, but for repetitions, control only moves to higher numbers. */
export class Timeline {
  private readonly starts = new Map<Operation | Block, number>();
  private readonly ends = new Map<Operation, number>();
  private readonly repetitions = new Map<Block | undefined, Repetition | undefined>();
  private next = 0;

  constructor(body: Region) {
    this.number(body, undefined);
  }

  /** Code that control never reaches has the number -1. */
  start(item: Operation | Block): number {
    return this.starts.get(item) ?? -1;
  }

  definedAt({ definingOp, argumentOf }: Value): number {
    return (definingOp ? this.ends.get(definingOp) : argumentOf && this.start(argumentOf)) ?? -1;
  }

  /** The innermost repetition around an op. */
  around(op: Operation): Repetition | undefined {
    return this.repetitions.get(op.block);
  }

  /** The outermost repetition in which an op can run again while `value` stays the same. */
  reusing(op: Operation, value: Value): Repetition | undefined {
    const defined = this.definedAt(value);
    let outermost: Repetition | undefined;
    for (let each = this.around(op); each && each.start > defined; each = each.outer) outermost = each;
    return outermost;
  }

  /** Whether two ops lie in different regions of an op that runs only one of them. */
  areExclusive(a: Operation, b: Operation): boolean {
    const position = this.start(b);
    let inner = a;
    for (let op = a.parentOp; op && this.starts.has(op); inner = op, op = op.parentOp) {
      if (position < this.start(op) || position > (this.ends.get(op) ?? -1)) continue;
      return op !== b && !inner.parentRegion?.contains(b) && controlOf(op) === "choice";
    }
    return false;
  }

  private number(region: Region, outer: Repetition | undefined): void {
    const blocks = reversePostOrder(region);
    const order = new Map(blocks.map((block, i) => [block, i]));
    // The cycles that are open, each with the last block that branches back into it. They are widened to nest.
    const cycles: { readonly repetition: Repetition; last: number }[] = [];
    for (const [i, block] of blocks.entries()) {
      const last = block.predecessors.reduce((most, each) => Math.max(most, order.get(each) ?? -1), -1);
      const current = (): Repetition | undefined => cycles.at(-1)?.repetition ?? outer;
      if (last >= i) {
        for (const cycle of cycles) cycle.last = Math.max(cycle.last, last);
        cycles.push({ repetition: { start: this.next, end: Infinity, outer: current() }, last });
      }
      this.repetitions.set(block, current());
      this.starts.set(block, this.next++);
      for (let op = block.first; op; op = op.next) this.numberOp(op, current());
      for (let cycle = cycles.at(-1); cycle?.last === i; cycle = cycles.at(-1)) {
        cycle.repetition.end = this.next - 1;
        cycles.pop();
      }
    }
  }

  private numberOp(op: Operation, outer: Repetition | undefined): void {
    this.starts.set(op, this.next++);
    const repeats = op.regions.length > 0 && controlOf(op) !== "choice";
    const repetition = repeats ? { start: this.next, end: Infinity, outer } : undefined;
    for (const region of op.regions) this.number(region, repetition ?? outer);
    if (repetition) repetition.end = this.next - 1;
    this.ends.set(op, this.next++);
  }
}
