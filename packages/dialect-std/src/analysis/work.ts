import {
  type Block,
  CallGraph,
  CallLike,
  ConstantLike,
  constantIndex,
  LoopLike,
  type MixedIndex,
  type Operation,
  type Region,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../ir/arith/index.ts";
import * as scf from "../ir/scf/index.ts";
import { Polynomials } from "./polynomials.ts";

/** What a loop is taken to run whose bounds tell nothing. */
const GUESSED_TRIPS = 256;
/** What a call costs apart from its callee. */
export const CALL_WORK = 10;
/** Estimates stop growing here. */
const MAX_WORK = 2 ** 40;

/** The range of one counter of a loop. */
export interface Dimension {
  readonly from: MixedIndex;
  readonly to: MixedIndex;
  readonly step: MixedIndex;
}

/** The ranges of a counted loop. */
export function dimensionsOf(op: Operation): Dimension[] | undefined {
  const loop = scf.For.match(op);
  if (loop) return [{ from: loop.lowerBound, to: loop.upperBound, step: loop.step }];
  const parallel = scf.Parallel.match(op);
  const grid = parallel
    ? { from: parallel.lowerBound, to: parallel.upperBound, step: parallel.step }
    : scf.Forall.is(op) && scf.forallGrid(op);
  return grid ? grid.to.map((to, d) => ({ from: grid.from[d], to, step: grid.step[d] })) : undefined;
}

function sides(bound: Value, kind: typeof arith.MinSI): Value[] {
  return kind.is(bound.definingOp) ? (bound.definingOp?.operands ?? []) : [bound];
}

/** About how many ops run. It guides choices that are right either way, such as whether to use threads. */
export class WorkEstimate {
  private readonly polynomials = new Polynomials();
  private readonly ofOps = new Map<Operation, number>();

  /** Calls of the functions under `root` count with their bodies. */
  constructor(root?: Operation) {
    for (const { model, callers } of root ? new CallGraph(root).components().flat() : []) {
      const work = this.ofRegion(model.body);
      for (const { operation } of callers) this.ofOps.set(operation, CALL_WORK + work);
    }
  }

  of(op: Operation): number {
    if (op.regions.length === 0)
      return this.ofOps.get(op) ?? (CallLike.match(op) ? CALL_WORK : Number(!op.hasTrait(ConstantLike)));
    let work = this.ofOps.get(op);
    if (work === undefined) {
      work = Math.min(this.trips(op) * this.ofIteration(op), MAX_WORK);
      this.ofOps.set(op, work);
    }
    return work;
  }

  /** The work of running each region of an op once. */
  ofIteration(op: Operation): number {
    return op.regions.reduce((sum, region) => sum + this.ofRegion(region), 0);
  }

  trips(op: Operation): number {
    if (!LoopLike.match(op)) return 1;
    return dimensionsOf(op)?.reduce((product, each) => product * this.tripsOf(each), 1) ?? GUESSED_TRIPS;
  }

  /** Whether the trips of a loop are known, or at least bounded, and no guess. */
  isCounted(op: Operation): boolean {
    return dimensionsOf(op)?.every((each) => this.spans(each).length > 0) ?? false;
  }

  private tripsOf(dimension: Dimension): number {
    const spans = this.spans(dimension);
    if (spans.length === 0) return GUESSED_TRIPS;
    return Math.max(0, Math.ceil(Math.min(...spans) / Math.max(1, constantIndex(dimension.step) ?? 1)));
  }

  /** Constants that the distance between two bounds cannot pass, as that of a tile from `i` to `min(i + 32, n)`. */
  private spans({ from, to }: Dimension): number[] {
    const [first, end] = [from, to].map(constantIndex);
    if (first !== undefined && end !== undefined) return [end - first];
    if (typeof from === "number" || typeof to === "number") return [];
    const uppers = sides(to, arith.MinSI);
    return sides(from, arith.MaxSI).flatMap((lower) =>
      uppers.flatMap((upper) => this.polynomials.difference(upper, lower) ?? []),
    );
  }

  private ofRegion(region: Region): number {
    return region.blocks.reduce((sum, block) => sum + this.ofBlock(block), 0);
  }

  private ofBlock(block: Block): number {
    let work = 0;
    for (let op = block.first; op; op = op.next) work += this.of(op);
    return work;
  }
}
