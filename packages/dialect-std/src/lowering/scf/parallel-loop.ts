import { Builder, Mapping, type Operation, type Region, type Value } from "@terrace-ir/ir-core";
import { dimensionsOf } from "../../analysis/work.ts";
import * as scf from "../../ir/scf/index.ts";

/** `scf.parallel` and `scf.forall` on buffers, in one form. */
export class ParallelLoop {
  private readonly combiners: readonly Region[];

  private constructor(readonly operation: Operation) {
    this.combiners = scf.Reduce.match(operation.regions[0].entry.last)?.reductions ?? [];
  }

  static match(op: Operation | undefined): ParallelLoop | undefined {
    return op && (scf.Parallel.is(op) || scf.Forall.match(op)?.outputs.length === 0) ? new ParallelLoop(op) : undefined;
  }

  get inits(): readonly Value[] {
    return scf.Parallel.match(this.operation)?.initVals ?? [];
  }

  get dimensions() {
    return dimensionsOf(this.operation) ?? [];
  }

  /** Moves the body to where `b` stands, so this can be done once. Returns the iteration's share of each reduction. */
  iterate(b: Builder, counters: readonly Value[]): Value[] {
    const body = this.operation.regions[0].entry;
    for (const [d, counter] of counters.entries()) body.arguments[d].replaceAllUsesWith(counter);
    for (const op of body.withoutTerminator) b.insert(op);
    return body.terminator.operands;
  }

  combine(b: Builder, lhs: readonly Value[], rhs: readonly Value[]): Value[] {
    return this.combiners.flatMap(({ entry }, i) => b.cloneBody(entry, new Mapping(entry.arguments, [lhs[i], rhs[i]])));
  }

  /** Replaces the loop with a nest of `scf.for`, which reduces in row-major order. */
  serialize(): void {
    const { operation, dimensions, inits } = this;
    const step = (b: Builder, counters: readonly Value[], carried: readonly Value[]) =>
      this.combine(b, carried, this.iterate(b, counters));
    operation.replaceWith(scf.loopNest(Builder.before(operation), dimensions, step, inits));
  }
}
