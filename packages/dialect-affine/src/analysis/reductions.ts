import { arith } from "@terrace-ir/dialect-std";
import type { Operation, Value } from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";

/** A carried value that each iteration only combines with one more value. */
export interface Reduction {
  readonly kind: arith.ReductionKind;
  /** The argument of the body that holds the result so far. */
  readonly accumulator: Value;
  /** The op that makes the next result. */
  readonly combiner: Operation;
  /** What one iteration adds. */
  readonly contribution: Value;
}

/** For each value that a loop carries, the reduction that it is, if it is one. */
export function reductionsOf(loop: affine.ForOp): (Reduction | undefined)[] {
  const yielded = affine.yieldedBy(loop.region.entry);
  return affine.carriedValues(loop).map((accumulator, i) => {
    const combiner = yielded[i].definingOp;
    const kind = arith.reductionKindOf(combiner);
    if (!kind || !combiner || !accumulator.hasOneUse || accumulator.firstUse?.owner !== combiner) return undefined;
    const contribution = combiner.operand(1 - accumulator.firstUse.index);
    return yielded[i].hasOneUse ? { kind, accumulator, combiner, contribution } : undefined;
  });
}

/** Whether the order of a reduction can show in its result, and its op does not allow another. */
export function isOrderSensitive({ kind, combiner }: Pick<Reduction, "kind" | "combiner">): boolean {
  const rounding = arith.AddF.match(combiner) ?? arith.MulF.match(combiner);
  return rounding ? !rounding.fastmath.includes("reassoc") : kind === "maxnumf" || kind === "minnumf";
}
