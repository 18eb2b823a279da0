import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { Builder, everyEffect, findOp, type Operation, TensorType, type Value } from "@terrace-ir/ir-core";
import { isEmpty, type Kernel, kernelOf } from "../analysis/kernel.ts";
import { EVERYWHERE, latticeOf, NOWHERE } from "../analysis/lattice.ts";
import { loopOrder, storageOrder } from "../analysis/loop-order.ts";
import { isSemiringOp } from "../analysis/sparsity.ts";
import { encodingOf, encodingOfLevels, encodingOfSparse, isSparse, withEncoding } from "../ir/encoding.ts";
import { axesOf, isFull, isOrdered, isUnique, levelType } from "../ir/levels.ts";
import { Convert } from "../ir/tensor-ops.ts";
import { throughDense } from "../transforms/through-dense.ts";
import { type Destination, type EmitOptions, emitKernel } from "./kernel/emit-kernel.ts";

/** Whether a structured op needs the sparse compiler. */
export function isSparseKernel({ operation }: linalg.StructuredOp): boolean {
  const touchesSparse = operation.operands.some(({ type }) => isSparse(type));
  return touchesSparse || (operation.results.length === 1 && findOp(operation, isSemiringOp) !== undefined);
}

/** Whether loops can merge the tensor as it is: its coordinates are sorted, and only singletons follow repeated ones. */
function isMergeable({ type }: Value): boolean {
  const levels = encodingOf(type)?.levels ?? [];
  return levels.every((level, l) => isOrdered(level) && (isUnique(level) || levels[l + 1]?.format === "singleton"));
}

/** Gives an operand a copy of its entries, with all levels compressed and in an order of dimensions. */
function restore(op: Operation, operand: number, order: readonly number[]): void {
  const use = op.operandUses[operand];
  const { type } = use.value.as(TensorType);
  const { posWidth } = encodingOfSparse(type);
  const encoding = {
    ...encodingOfLevels(
      order.map(() => levelType("compressed")),
      [...order],
    ),
    posWidth: posWidth === 32 ? 32 : 0,
  };
  use.set(Builder.before(op).value(Convert, { source: use.value, dest: withEncoding(type, encoding) }));
}

function dimensionsInStorageOrder({ type }: Value): number[] {
  return [...new Set(axesOf(encodingOfSparse(type).map)?.map(({ dimension }) => dimension))];
}

/** Whether the kernel leaves zero wherever its sparse output has no entry, and no other tensor decides where it runs. */
function keepsPattern(kernel: Kernel): boolean {
  const inputs = kernel.accesses.slice(0, -1);
  if (kernel.output.levels.every(({ type }) => isFull(type))) return false;
  return (
    inputs.every(({ levels }) => levels.length === 0) &&
    latticeOf(kernel, [...inputs.map(() => EVERYWHERE), NOWHERE]).length === 0
  );
}

/** Makes the old contents of an output one more input, so that the result can have other entries. */
function readInitAsInput({
  operation,
  inputs,
  inits: [init],
  indexingMaps,
  iteratorTypes,
  body,
}: linalg.StructuredOp): Operation {
  const b = Builder.before(operation);
  const { type } = init.as(TensorType);
  const fresh = tensor.empty(b, type, tensor.dynamicSizes(b, type, tensor.sizes(b, init)));
  body.addArgument(type.elementType, operation.location);
  const maps = [...indexingMaps, ...indexingMaps.slice(-1)];
  const [result] = linalg.generic(
    b,
    { inputs: [...inputs, init], inits: [fresh], indexingMaps: maps, iteratorTypes },
    operation.regions[0].take(),
  );
  operation.replaceWith([result]);
  if (!result.definingOp) throw new TypeError("a result has an op");
  return result.definingOp;
}

function hasSideEffects({ body }: linalg.StructuredOp): boolean {
  return !body.withoutTerminator.every((op) => everyEffect(op, ({ kind }) => kind === "read"));
}

/** Replaces a structured op with loops over what its operands store. */
export function sparsify(operation: Operation, options: EmitOptions): void {
  const op = linalg.Structured.match(operation);
  if (!op || !isSparseKernel(op)) return;
  const unstorable = operation.operands.find(({ type }) => encodingOf(type)?.map.symbolCount);
  if (unstorable) throw operation.error(`cannot run on ${unstorable.type}: the map of its encoding has symbols`);
  if (op.inits.length !== 1 || hasSideEffects(op)) {
    const semiring = findOp(operation, isSemiringOp);
    if (semiring) throw semiring.error("needs a kernel with one output and no side effects");
    throughDense(operation);
    return;
  }

  const [init] = op.inits;
  const outputIndex = op.inputs.length;
  const outputMap = op.indexingMaps[outputIndex];
  const isFresh = isEmpty(init) || !linalg.readsInit(op, 0);
  for (const [t, value] of op.inputs.entries())
    if (!isMergeable(value)) restore(operation, t, dimensionsInStorageOrder(value));
  const current = (): linalg.StructuredOp => linalg.Structured.match(operation) ?? op;

  let destination: Destination = isSparse(init.type) ? "appended" : "dense";
  if (destination === "appended" && (!isFresh || !outputMap.projectedDims)) {
    if (outputMap.projectedDims && isMergeable(init) && keepsPattern(kernelOf(op, "stored"))) destination = "values";
    else {
      sparsify(outputMap.isPermutation ? readInitAsInput(current()) : throughDense(operation, [outputIndex]), options);
      return;
    }
  }

  const start = destination === "values" ? "stored" : isFresh ? "zero" : "any";
  const first = kernelOf(current(), start);
  const { misfits, loops } = loopOrder(first, destination === "appended");
  for (const t of misfits.filter((each) => each !== outputIndex)) {
    const { subscripts, levels } = first.accesses[t];
    const depthOf = (d: number): number =>
      Math.max(
        ...storageOrder({ ...first.accesses[t], levels: [], subscripts: [subscripts[d]] }).map((loop) =>
          loops.indexOf(loop),
        ),
      );
    if (levels.length === subscripts.length)
      restore(
        operation,
        t,
        [...subscripts.keys()].sort((a, b) => depthOf(a) - depthOf(b)),
      );
  }
  const kernel = kernelOf(current(), start);
  const order = loopOrder(kernel, destination === "appended");
  operation.replaceWith([emitKernel({ op: current(), kernel, order, destination, isFresh }, options)]);
}
