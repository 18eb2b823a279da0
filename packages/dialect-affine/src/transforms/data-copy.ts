// affine.for %i = %ii to %ii + 32 {        %tile = memref.alloc() : memref<32xf32, 1>
//   affine.load %m[%i]               =>    affine.for %k = 0 to 32 { %tile[%k] = %m[%ii + %k] }
// }                                        affine.for %i = %ii to %ii + 32 { affine.load %tile[%i - %ii] }
//                                          memref.dealloc %tile
import { arith, memref } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  AffineScope,
  affineConstant,
  Builder,
  CallLike,
  DYNAMIC,
  findOp,
  IntegerAttr,
  i32,
  i64,
  LoopLike,
  MemRefType,
  type Operation,
  option,
  type Value,
} from "@terrace-ir/ir-core";
import { iterationDomain } from "../analysis/domain.ts";
import { elementBytes } from "../analysis/footprint.ts";
import type { Legality } from "../analysis/legality.ts";
import { enclosingLoops, outermostLoops } from "../analysis/loops.ts";
import type { Interval } from "../analysis/presburger/index.ts";
import { dmaFields } from "../ir/dma.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { extremumOf, tightened } from "./ranges.ts";

/** The box of a memref that holds all that one run of a loop touches. It may reach past the memref. */
interface Footprint {
  readonly source: Value<MemRefType>;
  readonly accesses: readonly affine.AffineAccess[];
  readonly origin: readonly AffineExpr[];
  readonly shape: readonly number[];
}

interface CopyOptions {
  readonly fastMemCapacity: number | undefined;
  readonly fastMemSpace: number;
  readonly slowMemSpace: number;
  readonly tagMemSpace: number;
  readonly generateDma: boolean;
  readonly minDmaTransfer: number;
  readonly skipNonUnitStrideLoops: boolean;
}

function bytesOf({ source, shape }: Footprint): number {
  return shape.reduce((product, size) => product * size, elementBytes(source.type.elementType));
}

function spaceOf({ memorySpace }: MemRefType): number | undefined {
  return memorySpace instanceof IntegerAttr ? Number(memorySpace.value) : memorySpace ? undefined : 0;
}

function isParallelLoop(op: Operation): boolean {
  return LoopLike.match(op)?.isParallel ?? false;
}

/** The copies into and out of fast memory around one loop. */
class Staging {
  private readonly inputs = new affine.Inputs();
  readonly footprints: Footprint[];

  /** `mayWriteBack` is off where another thread may write those elements of a box that the loop does not. */
  constructor(
    private readonly loop: affine.ForOp,
    private readonly options: CopyOptions,
    legality: Legality,
    mayWriteBack: boolean,
  ) {
    const { operation } = loop;
    const all = legality.accessesIn(operation);
    const own = all.flatMap(({ op }) =>
      affine.Load.is(op) || affine.Store.is(op) ? (affine.MemoryAccess.match(op) ?? []) : [],
    );
    this.footprints = [...new Set(own.map((access) => access.memref))].flatMap((source) => {
      const accesses = own.filter((access) => access.memref === source);
      const ops = new Set(accesses.map((access) => access.operation));
      const isWritten = accesses.some(({ isWrite }) => isWrite);
      const isShared = all.some(
        ({ op, kind, memref }) => !ops.has(op) && (isWritten || kind === "write") && legality.mayAlias(source, memref),
      );
      if (isShared || operation.defines(source) || spaceOf(source.type) !== options.slowMemSpace) return [];
      if (isWritten && !(mayWriteBack && legality.aliasing.hasDistinctElements(source))) return [];
      const canMeasure = source.type.hasStaticShape || source.block?.parentOp?.hasTrait(AffineScope);
      return (canMeasure && this.footprint(source, accesses)) || [];
    });
  }

  private footprint(source: Value<MemRefType>, accesses: readonly affine.AffineAccess[]): Footprint | undefined {
    const sides = source.type.shape.flatMap((size, d) => {
      const fromStart = this.extent(accesses, d, affineConstant(0));
      const clipped = {
        ...fromStart,
        min: Math.max(fromStart.min, 0),
        max: Math.min(fromStart.max, size < 0 ? Infinity : size - 1),
      };
      const moving = this.extent(accesses, d, this.firstSubscript(accesses[0], d));
      const { base, min, max } = moving.max - moving.min < clipped.max - clipped.min ? moving : clipped;
      return Number.isSafeInteger(max - min) && min <= max ? { start: base.add(min), size: max - min + 1 } : [];
    });
    if (sides.length < source.type.rank) return undefined;
    return { source, accesses, origin: sides.map(({ start }) => start), shape: sides.map(({ size }) => size) };
  }

  /** A subscript where all loops from this one inwards start, or zero if that is not known outside them. */
  private firstSubscript({ operation, subscripts }: affine.AffineAccess, d: number): AffineExpr {
    const { inputs, loop } = this;
    const inside = enclosingLoops(operation).filter((each) => loop.operation.contains(each.operation));
    const first = inside.reduceRight((subscript, each) => {
      const [start] = inputs.results(affine.lowerBound(each));
      return inputs.replace(subscript, new Map([[affine.inductionVariable(each), start]]));
    }, inputs.results(subscripts)[d]);
    const simple = affine.simplifyExpr(first);
    return inputs.valuesIn(simple).some((value) => loop.operation.defines(value)) ? affineConstant(0) : simple;
  }

  /** How far the subscripts of one dimension reach from `base`. */
  private extent(
    accesses: readonly affine.AffineAccess[],
    d: number,
    base: AffineExpr,
  ): Interval & { base: AffineExpr } {
    const { inputs } = this;
    const ranges = accesses.flatMap(({ operation, subscripts }) => {
      const domain = iterationDomain(operation);
      return domain.set.range(domain.forms(inputs.map([inputs.results(subscripts)[d].sub(base)]))[0]) ?? [];
    });
    const min = ranges.reduce((least, range) => Math.min(least, range.min), Infinity);
    return { base, min, max: ranges.reduce((most, range) => Math.max(most, range.max), -Infinity) };
  }

  stage(footprint: Footprint): void {
    const { inputs, options } = this;
    const { source, accesses, origin, shape } = footprint;
    const [before, after] = [Builder.before(this.loop.operation), Builder.after(this.loop.operation)];
    const space = IntegerAttr.get(i64, options.fastMemSpace);
    const buffer = memref.alloc(before, MemRefType.get(shape, source.type.elementType, undefined, space));
    const ranges = shape.map((size, d) => {
      const limit = source.type.shape[d] === DYNAMIC ? memref.dim(before, source, d) : source.type.shape[d];
      const [from, to] = [inputs.map([origin[d].neg()]), inputs.map([inputs.of(limit).sub(origin[d])])];
      return {
        from: tightened("max", extremumOf("max", 0, from), this.loop.operation),
        to: tightened("min", extremumOf("min", size, to), this.loop.operation),
      };
    });
    this.copy(before, footprint, buffer, ranges, "in");
    if (accesses.some(({ isWrite }) => isWrite)) this.copy(after, footprint, buffer, ranges, "out");
    memref.dealloc(after, buffer);
    for (const { subscripts, redirect } of accesses) {
      redirect(buffer, inputs.map(inputs.results(subscripts).map((subscript, d) => subscript.sub(origin[d]))));
    }
  }

  /** A DMA moves one row, where that lies wholly inside the memref and is long enough. */
  private copy(
    b: Builder,
    { source, origin, shape }: Footprint,
    buffer: Value,
    ranges: readonly affine.Range[],
    direction: "in" | "out",
  ): void {
    const { inputs, options } = this;
    const row = shape.at(-1) ?? 0;
    const isWholeRow = row > 0 && !source.type.layout && affine.constantLength(ranges[shape.length - 1]) === row;
    const usesDma =
      options.generateDma && isWholeRow && row * elementBytes(source.type.elementType) >= options.minDmaTransfer;
    const tagType = MemRefType.get([1], i32, undefined, IntegerAttr.get(i64, options.tagMemSpace));
    const tag = usesDma ? { memref: memref.alloc(b, tagType), subscripts: affine.composed(0) } : undefined;
    affine.loopNest(b, tag ? ranges.slice(0, -1) : ranges, (b, variables) => {
      const offsets = shape.map((_, d) => inputs.of(variables[d] ?? 0));
      const slow = { memref: source, subscripts: inputs.map(offsets.map((offset, d) => offset.add(origin[d]))) };
      const fast = { memref: buffer, subscripts: inputs.map(offsets) };
      const [from, to] = direction === "in" ? [slow, fast] : [fast, slow];
      if (!tag) return affine.store(b, affine.load(b, from.memref, from.subscripts), to.memref, to.subscripts);
      const counts = [arith.index(b, row)];
      b.create(affine.DmaStart, dmaFields({ places: [from, to, tag], counts }));
      b.create(affine.DmaWait, dmaFields({ places: [tag], counts }));
    });
    if (tag) memref.dealloc(b, tag.memref);
  }
}

export const dataCopyGenerate = defineLoopPass({
  name: "affine-data-copy-generate",
  summary: "Copies the parts of memrefs that a loop nest uses into buffers in a fast memory space, and back.",
  options: {
    fastMemCapacity: option.integer("The size in KiB of the fast space. Larger copies move to inner loops.", undefined),
    fastMemSpace: option.integer("The memory space of the buffers.", 1),
    generateDma: option.flag("Copies rows with affine.dma_start instead of element by element."),
    minDmaTransfer: option.integer("The shortest row, in bytes, that is worth a DMA.", 1024),
    skipNonUnitStrideLoops: option.flag("Copies inside the loops whose step is not 1, such as those over tiles."),
    slowMemSpace: option.integer("The memory space of the memrefs that are copied.", 0),
    tagMemSpace: option.integer("The memory space of the tags of DMAs.", 0),
  },
  run(root, options, legality) {
    const program = root.closest((op) => !op.parentOp) ?? root;
    const hasParallelCalls = !!findOp(program, (op) => !!CallLike.match(op) && !!op.closest(isParallelLoop));
    const pending = outermostLoops(root);
    for (const loop of pending) {
      const mayWriteBack = !hasParallelCalls && !loop.operation.closest(isParallelLoop);
      const staging = new Staging(loop, options, legality, mayWriteBack);
      const bytes = staging.footprints.reduce((sum, footprint) => sum + bytesOf(footprint), 0);
      const isSkipped = options.skipNonUnitStrideLoops && loop.step > 1;
      if (isSkipped || bytes === 0 || bytes > (options.fastMemCapacity ?? Infinity) * 1024) {
        pending.push(...outermostLoops(loop.region));
      } else for (const footprint of staging.footprints) staging.stage(footprint);
    }
  },
});
