import * as bufferization from "@terrace-ir/dialect-linalg/bufferization";
import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import { memref } from "@terrace-ir/dialect-std";
import { constantIndex, constantOf, TensorType, type Value } from "@terrace-ir/ir-core";
import type { Kernel } from "../../analysis/kernel.ts";
import type { LoopOrder } from "../../analysis/loop-order.ts";
import { isSparse } from "../../ir/encoding.ts";
import { zero } from "../../ir/numbers.ts";
import { allocate, lengthOf, type Range } from "../emit/arrays.ts";
import { Code } from "../emit/code.ts";
import { functionalStrategy } from "../loops/functional.ts";
import { iteratorStrategy } from "../loops/iterators.ts";
import { build } from "../storage/append.ts";
import { axesOfType, levelSize, type Storage, sizesOf, storageOf, tensorOf } from "../storage/storage.ts";
import { type Chunks, chunksOf } from "./chunks.ts";
import { LoopNest, type NestPlan, writesDisjointly } from "./nest.ts";
import { appendedOutput, denseOutput, type Output, valuesOutput, workspaceOutput } from "./outputs.ts";

export const PARALLELIZATIONS = [
  "none",
  "dense-outer-loop",
  "any-storage-outer-loop",
  "dense-any-loop",
  "any-storage-any-loop",
] as const;

export interface EmitOptions {
  readonly parallelizationStrategy: (typeof PARALLELIZATIONS)[number];
  readonly sparseEmitStrategy: "functional" | "sparse-iterator";
  readonly threads: number;
  onDenseLoop: NestPlan<unknown>["onDenseLoop"];
}

/** How the result is made: in a dense buffer, as new values for the init's entries, or entry by entry. */
export type Destination = "dense" | "values" | "appended";

export interface KernelPlan {
  readonly op: linalg.StructuredOp;
  readonly kernel: Kernel;
  readonly order: LoopOrder;
  readonly destination: Destination;
  /** Whether the init's elements count as zeros. */
  readonly isFresh: boolean;
}

/** Iteration spaces cannot be searched or narrowed, and each set of them needs a case of its own. */
function suitsIterators({ kernel, order, destination }: KernelPlan): boolean {
  const walked = kernel.accesses.slice(0, -1).filter(({ levels }) => levels.length > 0);
  const followsLoops = walked.every(({ levels }) => {
    const depths = levels.map(({ loop }) => order.loops.indexOf(loop ?? -1));
    return depths.every((depth, l) => depth > (depths[l - 1] ?? -1));
  });
  return destination !== "values" && walked.length <= 3 && followsLoops;
}

/** Emits the loops of a kernel before its op, and returns the result. */
export function emitKernel(plan: KernelPlan, options: EmitOptions): Value {
  const { op, kernel, order, destination, isFresh } = plan;
  const c = Code.before(op.operation);
  const { accesses, output, update } = kernel;
  const { type } = output.value.as(TensorType);
  const counterSizes = linalg.loopSizes(c.b, op).map((size) => c.index(size));
  const loopSizes = kernel.loops.map((axis) => levelSize(c, axis, counterSizes[axis.dimension]));
  const ragged = kernel.loops.filter(
    ({ dimension, part, blockSize }) =>
      part === "block" && (constantIndex(counterSizes[dimension]) ?? 0.5) % blockSize > 0,
  );
  const read = destination === "values" ? accesses : accesses.slice(0, -1);
  const usesIterators = options.sparseEmitStrategy === "sparse-iterator" && suitsIterators(plan);
  const storages = new Map(
    read.flatMap(({ value }, t): [number, Storage][] => (isSparse(value.type) ? [[t, storageOf(c, value)]] : [])),
  );
  const { parallelizationStrategy: parallel, threads } = options;
  const shared: Omit<NestPlan<unknown>, "strategy" | "positionOf"> = {
    kernel,
    order: order.loops,
    loopSizes,
    counterSizes,
    ragged: ragged.map(({ dimension }) => dimension),
    sources: read.map(({ value }) =>
      isSparse(value.type)
        ? "walked"
        : value.is(TensorType)
          ? bufferization.toBuffer(c.b, value, { readOnly: true })
          : value,
    ),
    startsAtZero: isFresh && op.indexingMaps[accesses.length - 1].isPermutation,
    wantsParallel: (kind, isOutermost) =>
      destination !== "appended" &&
      parallel !== "none" &&
      (kind === "dense" || parallel.startsWith("any-storage")) &&
      (isOutermost || parallel.endsWith("any-loop")),
    onDenseLoop: (loop, isIndependent) => options.onDenseLoop(loop, isIndependent && destination !== "appended"),
  };

  const [outermost] = order.loops;
  const ownsRows = destination !== "appended" || !order.needsWorkspace || output.levels.length > 1;
  const isShared =
    threads > 1 && !usesIterators && outermost !== undefined && ownsRows && writesDisjointly(kernel, outermost);
  const chunks: Chunks | undefined = isShared
    ? chunksOf(c, kernel, outermost, loopSizes, storages, threads)
    : undefined;
  const emit = (sink: Output, chunk: Value | undefined): void => {
    const part = chunk && chunks?.range(chunk);
    if (usesIterators) {
      new LoopNest(
        c,
        {
          ...shared,
          strategy: iteratorStrategy(
            c,
            read.map(({ value }) => value),
          ),
        },
        sink,
        part,
      ).emit();
      return;
    }
    const strategy = functionalStrategy(c, (t) => storages.get(t) ?? storageOf(c, read[t].value));
    new LoopNest(c, { ...shared, strategy, positionOf: ({ begin }: Range) => begin }, sink, part).emit();
  };
  const emitInPlace = (sink: Output): void =>
    chunks ? c.parallel(0, chunks.count, (chunk) => emit(sink, chunk)) : emit(sink, undefined);
  const identity =
    update.identity && (op.operation.defines(update.identity) ? copyOfConstant(c, update.identity) : update.identity);

  if (destination === "dense") {
    const init = isFresh ? linalg.fill(c.b, zero(c.b, type.elementType), output.value) : output.value;
    const buffer = bufferization.toBuffer(c.b, init);
    emitInPlace(denseOutput(c, output, buffer, identity));
    return bufferization.toTensor(c.b, buffer, { writable: true });
  }
  if (destination === "values") {
    const old = storageOf(c, output.value);
    const values = allocate(c, type.elementType, lengthOf(c, old.values));
    memref.copy(c.b, old.values, values);
    emitInPlace(valuesOutput(c, output, values));
    return tensorOf(c, { ...old, values });
  }
  const sizes = sizesOf(c, output.value);
  const start = identity ?? zero(c.b, type.elementType);
  const [last] = axesOfType(c, type).slice(-1);
  const dropsZeros = storages.size === 0 && shared.startsAtZero;
  const storage = build(
    c,
    type,
    sizes,
    (out, chunk) =>
      emit(
        order.needsWorkspace
          ? workspaceOutput(c, output, out, start, levelSize(c, last, sizes[last.dimension]))
          : appendedOutput(c, output, out, start, dropsZeros),
        chunk,
      ),
    { chunks: chunks?.count },
  );
  return tensorOf(c, storage);
}

function copyOfConstant(c: Code, value: Value): Value {
  const constant = constantOf(value);
  if (!constant)
    throw c.near.error(
      "expects the identity of 'sparse_tensor.reduce' to be a constant, or to come from outside its body",
    );
  return c.b.constant(constant, value.type);
}
