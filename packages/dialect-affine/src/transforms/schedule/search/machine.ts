import { arith, math } from "@terrace-ir/dialect-std";
import { FloatType, type Operation } from "@terrace-ir/ir-core";

/**
 * The processor that the cost model has in mind: a current out-of-order core, as a WebAssembly engine uses it. Times are
 * in cycles. The figures are cautious, so that they hold for most machines rather than fit one.
 */
export const MACHINE = {
  /** Engines do all loads between two stores before the arithmetic, so those need a register each. */
  registers: 15,
  /** A load into one lane, or all lanes, takes its address from a register of its own. */
  addressRegisters: 7,
  /** The instructions that a value without a register adds. */
  spill: 2.5,
  perCycle: { loads: 2, stores: 1, arithmetic: 3.5, instructions: 5 },
  /** The instructions that count and test a loop, and the time to enter and leave one. */
  loopInstructions: 3,
  loopEntry: { plain: 5, jammed: 18 },
  /** From a store to a load of the same element. */
  forwarding: 8,
  lineBytes: 64,
  /** The part of each cache that a loop can count on, and the time to bring one line into it. */
  caches: [
    { bytes: 32 << 10, miss: 0.5 },
    { bytes: 512 << 10, miss: 2.5 },
    { bytes: 8 << 20, miss: 12 },
  ],
  /** A load that lands on another page each iteration defeats the prefetchers and crowds few cache sets. */
  farStride: { bytes: 1024, cost: 1.5 },
  /** A prefetcher follows one run in each page, so it loses rows that are walked side by side and lie this close. */
  nearRows: { bytes: 2048, cost: 0.5 },
  /** Starting the threads on a loop and waiting for them. */
  fork: 15_000,
} as const;

export interface OpCost {
  readonly instructions: number;
  /** The time for which it holds the divider, which is not pipelined. */
  readonly divider: number;
  readonly latency: number;
  /** Whether a vector of it takes as long as its lanes one by one. */
  readonly isLaneByLane?: boolean;
}

export function opCost(op: Operation): OpCost {
  const is = (...definitions: { is(op: Operation): boolean }[]): boolean => definitions.some((each) => each.is(op));
  if (is(arith.DivF, math.Sqrt)) return { instructions: 1, divider: 4.5, latency: 14 };
  if (is(arith.DivSI, arith.DivUI, arith.RemSI, arith.RemUI, arith.RemF, arith.FloorDivSI, arith.CeilDivSI))
    return { instructions: 4, divider: 7, latency: 18, isLaneByLane: true };
  if (is(arith.MaximumF, arith.MinimumF, arith.MaxNumF, arith.MinNumF))
    return { instructions: 6, divider: 0, latency: 6 };
  if (op.definition.dialect === "arith" || is(math.AbsF, math.AbsI, math.Floor, math.Ceil))
    return { instructions: 1, divider: 0, latency: op.results[0].type instanceof FloatType ? 3 : 1 };
  return { instructions: op.definition.dialect === "math" ? 25 : 8, divider: 0, latency: 20 };
}
