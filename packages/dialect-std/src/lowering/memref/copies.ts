import {
  type Builder,
  type ConversionPattern,
  type Converter,
  conversion,
  DYNAMIC,
  IntegerAttr,
  IntegerType,
  indexType,
  MemRefType,
  type MixedIndex,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { sizeOf } from "../../abi/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import { type Place, transferOf } from "../../ir/memref/dma.ts";
import * as memref from "../../ir/memref/index.ts";
import { stridedType } from "../../ir/memref/layouts.ts";
import * as scf from "../../ir/scf/index.ts";
import { IndexMath, indexValue } from "../../ir/shaping/index.ts";
import { advance, elementAddress } from "./addresses.ts";
import { type Descriptor, describe, descriptorFrom, loadParts, StoredDescriptor } from "./descriptor.ts";

/** A bulk copy costs a call, which pays from about this many bytes. */
const LEAST_BULK_BYTES = 64;

function copyElements(b: Builder, from: Value, to: Value, count: MixedIndex, element: Type): void {
  const bytes = new IndexMath(b).mul(count, sizeOf(element));
  if (typeof bytes === "number" && [1, 2, 4, 8].includes(bytes)) {
    llvm.store(b, llvm.load(b, IntegerType.get(8 * bytes), from), to);
  } else llvm.memmove(b, to, from, indexValue(b, bytes));
}

/** How many of the last dimensions are known to form one run of elements. */
function contiguousRank({ type, sizes, strides }: Descriptor): number {
  if (memref.isContiguous(type)) return type.rank;
  if (!type.strided) return 0;
  let d = type.rank;
  for (let run = 1; d > 0 && (sizes[d - 1] === 1 || strides[d - 1] === run); d--) {
    const size = sizes[d - 1];
    run *= typeof size === "number" ? size : Number.NaN;
  }
  return type.rank - d;
}

function copyRanked(b: Builder, source: Descriptor, target: Descriptor): void {
  const { rank, elementType } = source.type;
  const sizes = source.sizes.map((size, d) => (typeof size === "number" ? size : target.sizes[d]));
  const outerRank = rank - Math.min(contiguousRank(source), contiguousRank(target));
  const run = new IndexMath(b).product(sizes.slice(outerRank));
  const isShort = outerRank > 0 && typeof run === "number" && run * sizeOf(elementType) < LEAST_BULK_BYTES;
  const ranges = sizes.slice(0, isShort ? rank : outerRank).map((to) => ({ from: 0, to }));
  scf.loopNest(b, ranges, (b, counters) => {
    const indices = sizes.map((_, d) => counters[d] ?? 0);
    copyElements(
      b,
      elementAddress(b, source, indices),
      elementAddress(b, target, indices),
      isShort ? 1 : run,
      elementType,
    );
  });
}

/** Counts through the elements, and takes each number apart into indices, from the last dimension to the first. */
function copyUnranked(b: Builder, both: readonly StoredDescriptor[], element: Type): void {
  const [source] = both;
  const dimensions = { from: 0, to: source.rank };
  const heads = both.map((each) => each.head(b));
  const [count] = scf.forLoop(b, { ...dimensions, inits: [indexValue(b, 1)] }, (b, d, [product]) => [
    indexValue(b, new IndexMath(b).mul(product, llvm.load(b, indexType, source.sizeAddress(b, d)))),
  ]);
  scf.forLoop(b, { from: 0, to: count }, (b, number) => {
    const inits = [number, ...heads.map(({ offset }) => offset)];
    const [, ...positions] = scf.forLoop(b, { ...dimensions, inits }, (b, step, [rest, ...sums]) => {
      const math = new IndexMath(b);
      const d = math.sub(math.sub(source.rank, 1), step);
      const size = llvm.load(b, indexType, source.sizeAddress(b, d));
      const index = math.rem(rest, size);
      const moved = both.map((each, i) =>
        math.dot([index], [llvm.load(b, indexType, each.strideAddress(b, d))], sums[i]),
      );
      return [math.div(rest, size), ...moved].map((each) => math.value(each));
    });
    const [from, to] = heads.map(({ aligned }, i) => advance(b, aligned, positions[i], element));
    copyElements(b, from, to, 1, element);
  });
}

/** The descriptor of a memref, which has the rank of `like` if it is unranked. */
function describeLike(b: Builder, c: Converter, value: Value, like: MemRefType): Descriptor {
  if (value.type instanceof MemRefType) return describe(c, value);
  const type = stridedType(like, like.shape, { offset: DYNAMIC, strides: like.shape.map(() => DYNAMIC) });
  return descriptorFrom(type, loadParts(b, type, StoredDescriptor.of(c, value).address));
}

const copy = conversion(memref.Copy, ({ source, target }, b, c) => {
  const ranked = [source.type, target.type].find((type) => type instanceof MemRefType);
  if (ranked) copyRanked(b, describeLike(b, c, source, ranked), describeLike(b, c, target, ranked));
  else copyUnranked(b, [StoredDescriptor.of(c, source), StoredDescriptor.of(c, target)], source.type.elementType);
  return [];
});

function spaceNumber({ memref: { type } }: Place): bigint {
  return type.memorySpace instanceof IntegerAttr ? type.memorySpace.value : 0n;
}

/** A transfer ends before the next op starts. Its stride applies to the slower memory: the space of the lower number. */
const dmaStart = conversion(memref.DmaStart, ({ operation }, b, c) => {
  const { source, target, count, striding } = transferOf(operation);
  const { elementType } = source.memref.type;
  const [from, to] = [source, target].map(({ memref, indices }) => elementAddress(b, describe(c, memref), indices));
  if (striding.length === 0) {
    copyElements(b, from, to, count, elementType);
    return [];
  }
  const [stride, run] = striding;
  const steps = spaceNumber(source) <= spaceNumber(target) ? [stride, run] : [run, stride];
  scf.forLoop(b, { from: 0, to: new IndexMath(b).ceilDiv(count, run) }, (b, i) => {
    const math = new IndexMath(b);
    const [start, end] = [from, to].map((base, side) => advance(b, base, math.mul(i, steps[side]), elementType));
    copyElements(b, start, end, math.min(run, math.sub(count, math.mul(i, run))), elementType);
  });
  return [];
});

export const copyPatterns: readonly ConversionPattern[] = [copy, dmaStart, conversion(memref.DmaWait, () => [])];
