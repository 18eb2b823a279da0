import { type Block, Builder, type Operation, option, type Value, walk } from "@terrace-ir/ir-core";
import type { Access } from "../analysis/access.ts";
import { isSameBuffer } from "../analysis/buffer-flow.ts";
import type { Legality } from "../analysis/legality.ts";
import { opCount } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { contractBuffer } from "./contract.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { copyLoop, extremumOf, moveBody, shift, tightened } from "./ranges.ts";
import { hasSimpleBounds, promoteSingleIteration } from "./unroll.ts";

/** How much greater each result of `a` is than that of `b`, if that is one constant. */
function boundDifference(a: affine.ValueMap, b: affine.ValueMap): number | undefined {
  const inputs = new affine.Inputs();
  const [x, y] = [inputs.results(a), inputs.results(b)];
  const [first, ...others] = x.length === y.length ? x.map((result, i) => affine.constantDifference(result, y[i])) : [];
  return first !== undefined && others.every((other) => other === first) ? Number(first) : undefined;
}

/** By how much the second loop, once shifted, starts and ends after the first. Nothing if they cannot be lined up. */
function overhang(first: affine.ForOp, second: affine.ForOp, by: number): { start: number; end: number } | undefined {
  const start = boundDifference(affine.lowerBound(second), affine.lowerBound(first));
  const end = boundDifference(affine.upperBound(second), affine.upperBound(first));
  if (start === undefined || end === undefined || first.step !== second.step) return undefined;
  if (![start, end, by].every((number) => Math.abs(number) < 2 ** 52)) return undefined;
  const isAligned = start + by === 0 && end + by === 0;
  const canPeel = first.step === 1 && [first, second].every((loop) => loop.inits.length === 0 && hasSimpleBounds(loop));
  return isAligned || canPeel ? { start: start + by, end: end + by } : undefined;
}

/**
 * Joins two neighbouring loops, with iteration `i` of the second right after iteration `i + by` of the first, and peels
 * off what only one of them does. It declines unless their steps are equal and their bounds differ by constants.
 * `Legality.fuse` tells whether it keeps the results.
 */
export function fuse(first: affine.ForOp, second: affine.ForOp, by = 0): affine.ForOp | undefined {
  if (first.operation.next !== second.operation) throw second.operation.error("must follow the loop that it joins");
  const { start, end } = overhang(first, second, by) ?? {};
  if (start === undefined || end === undefined) return undefined;
  if (by !== 0) shift(second, by);
  const [early, late] = start > 0 ? [first, second] : [second, first];
  const [short, long] = end > 0 ? [first, second] : [second, first];
  const [from, to] = [affine.lowerBound(late), affine.upperBound(short)];
  const b = Builder.before(first.operation);
  const limit = (kind: "min" | "max", ...bounds: affine.ValueMap[]): affine.ValueMap =>
    tightened(kind, extremumOf(kind, ...bounds), first.operation);
  const before = start === 0 ? undefined : copyLoop(b, early, { to: limit("min", from, affine.upperBound(early)) });
  const after =
    end === 0 ? undefined : copyLoop(Builder.after(second.operation), long, { from: limit("max", to, from) });
  const split = first.inits.length;
  const range = { from, to, step: first.step, inits: [...first.inits, ...second.inits] };
  const fused = affine.createFor(b, range, (b, variable, carried) => [
    ...moveBody(b, first, [variable, ...carried.slice(0, split)]),
    ...moveBody(b, second, [variable, ...carried.slice(split)]),
  ]);
  second.operation.replaceWith(fused.results.slice(split));
  first.operation.replaceWith(fused.results.slice(0, split));
  promoteSingleIteration(before);
  promoteSingleIteration(after);
  return fused;
}

/** Makes two loops neighbours, if what stands between them can go before the first or after the second. */
function bringTogether(first: Operation, second: Operation, legality: Legality): boolean {
  const ahead: Operation[] = [];
  const behind: Operation[] = [];
  for (let op = first.next; op && op !== second; op = op.next) {
    const between = op;
    const isStuck = [first, ...behind].some((earlier) => legality.swap(earlier, between));
    if (isStuck && legality.swap(op, second)) return false;
    (isStuck ? behind : ahead).push(op);
  }
  for (const op of ahead) op.moveBefore(first);
  for (const op of behind.reverse()) op.moveAfter(second);
  return true;
}

/** The memrefs that the earlier accesses touch in one way, and the later ones read. */
function sharedMemRefs(earlier: readonly Access[], how: Access["kind"], later: readonly Access[]): Value[] {
  const memrefs = (accesses: readonly Access[], wanted: Access["kind"]): Value[] => [
    ...new Set(accesses.flatMap(({ kind, memref }) => (kind === wanted && memref) || [])),
  ];
  const read = memrefs(later, "read");
  return memrefs(earlier, how).filter((memref) => read.some((other) => isSameBuffer(memref, other)));
}

type FusionMode = "greedy" | "producer" | "sibling";

/** How many ops after a loop are searched for one to join it. */
const WINDOW = 48;
/** Each fusion holds the accesses of one body against those of the other, so a body stops growing here. */
const MAX_FUSED_OPS = 256;
/** How many iterations may be peeled off loops whose trip counts are not known. */
const MAX_PEELED = 8;

class Fusion {
  /** The buffers that fused loops pass values through. */
  readonly temporaries = new Set<Value>();

  constructor(
    private readonly legality: Legality,
    private readonly mode: FusionMode,
    private readonly isMaximal: boolean,
  ) {}

  /** Only the loops that the block has at the start take part, so that what is peeled off is not fused again. */
  fuseIn(block: Block): void {
    const waiting = new Set(block.operations.filter((op) => affine.For.is(op)));
    for (const op of waiting) {
      waiting.delete(op);
      let loop = affine.For.match(op);
      while (loop) loop = this.fuseWithLater(loop, waiting);
    }
  }

  private fuseWithLater(first: affine.ForOp, waiting: Set<Operation>): affine.ForOp | undefined {
    let op = first.operation.next;
    for (let distance = 0; op && distance < WINDOW; op = op.next, distance++) {
      const fused = waiting.has(op) && this.tryPair(first, affine.For.view(op));
      if (!fused) continue;
      waiting.delete(op);
      return fused;
    }
    return undefined;
  }

  private tryPair(first: affine.ForOp, second: affine.ForOp): affine.ForOp | undefined {
    const { legality, mode } = this;
    const aligned = boundDifference(affine.lowerBound(first), affine.lowerBound(second));
    if (aligned === undefined || opCount(first.region) + opCount(second.region) > MAX_FUSED_OPS) return undefined;
    const [earlier, later] = [first, second].map(({ operation }) => legality.accessesIn(operation));
    const [written, read] = [sharedMemRefs(earlier, "write", later), sharedMemRefs(earlier, "read", later)];
    if ((mode === "sibling" || written.length === 0) && (mode === "producer" || read.length === 0)) return undefined;
    const by = Math.max(aligned, legality.leastFusionShift(first, second));
    if (!this.overlapsEnough(first, second, by) || legality.fuse(first, second, by)) return undefined;
    if (!bringTogether(first.operation, second.operation, legality)) return undefined;
    for (const buffer of written) this.temporaries.add(buffer);
    return fuse(first, second, by);
  }

  /** The loops must share at least half of the shorter one, or in maximal fusion anything. */
  private overlapsEnough(first: affine.ForOp, second: affine.ForOp, by: number): boolean {
    const { start, end } = overhang(first, second, by) ?? {};
    if (start === undefined || end === undefined) return false;
    const [a, b] = [first, second].map(affine.constantTripCount);
    if (a === undefined || b === undefined) return this.isMaximal || Math.abs(start) + Math.abs(end) <= MAX_PEELED;
    const common = a - Math.max(start, 0) + Math.min(end, 0);
    return common > 0 && (this.isMaximal || 2 * common >= Math.min(a, b));
  }
}

export const loopFusion = defineLoopPass({
  name: "affine-loop-fusion",
  summary: "Fuses loops that share data, shifting one where it must, and shrinks the buffers between them.",
  options: {
    mode: option.choice("Whether the loops are a producer and a consumer, two readers, or either.", [
      "greedy",
      "producer",
      "sibling",
    ]),
    maximal: option.flag("Fuses loops however few iterations they share."),
    computeTolerance: option.number("The fraction of work that may be repeated. Shifted fusion repeats none.", 0.3),
    fastMemSpace: option.integer("The memory space for shrunken buffers below the threshold.", undefined),
    localBufThreshold: option.integer("The size in KiB up to which a shrunken buffer goes to the fast space.", 0),
  },
  run(root, { mode, maximal, fastMemSpace, localBufThreshold }, legality) {
    const fusion = new Fusion(legality, mode, maximal);
    walk(root, (op) => {
      for (const region of op.regions) for (const block of region.blocks) fusion.fuseIn(block);
    });
    for (const buffer of fusion.temporaries) {
      contractBuffer(buffer, (bytes) => (bytes <= localBufThreshold * 1024 ? fastMemSpace : undefined));
    }
  },
});
