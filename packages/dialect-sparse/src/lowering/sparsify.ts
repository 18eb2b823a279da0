import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import { Builder, everyEffect, findOp, type Operation, TensorType, type Value } from "@terrace-ir/ir-core";
import { type Access, isEmpty, type Kernel, kernelOf, loopsIn } from "../analysis/kernel.ts";
import { EVERYWHERE, latticeOf, NOWHERE } from "../analysis/lattice.ts";
import { loopOrder } from "../analysis/loop-order.ts";
import { isSemiringOp } from "../analysis/sparsity.ts";
import { encodingOf, encodingOfLevels, encodingOfSparse, isSparse, withEncoding } from "../ir/encoding.ts";
import { axesOf, isFull, isOrdered, isUnique, levelType } from "../ir/levels.ts";
import { Convert } from "../ir/tensor-ops.ts";
import { addInitAfterwards, readInitAsInput, splitOutputs } from "../transforms/outputs.ts";
import { throughDense } from "../transforms/through-dense.ts";
import { type Destination, type EmitOptions, emitKernel, type KernelPlan } from "./kernel/emit-kernel.ts";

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

function hasSideEffects({ body }: linalg.StructuredOp): boolean {
  return !body.withoutTerminator.every((op) => everyEffect(op, ({ kind }) => kind === "read"));
}

/** For an op that no kernel can be made of: simpler ones in its place. */
function simplify(op: linalg.StructuredOp): Operation[] | undefined {
  const { operation, inputs, inits, indexingMaps } = op;
  if (inits.length !== 1 || hasSideEffects(op)) {
    const parts = hasSideEffects(op) ? undefined : splitOutputs(op);
    const semiring = parts ? undefined : findOp(operation, isSemiringOp);
    if (semiring) throw semiring.error("needs a kernel without side effects, whose outputs do not read each other");
    return parts ?? [throughDense(operation)];
  }
  const [[init], outputMap] = [inits, indexingMaps[inputs.length]];
  if (!isSparse(init.type)) return undefined;
  if (!outputMap.projectedDims) return [throughDense(operation, [inputs.length])];
  if (isFresh(op) || (isMergeable(init) && keepsPattern(kernelOf(op, "stored")))) return undefined;
  if (outputMap.isPermutation) return readInitAsInput(op);
  const isFullyStored = encodingOfSparse(init.type).levels.every(isFull);
  return !isFullyStored && kernelOf(op, "any").update.onlyAdds
    ? addInitAfterwards(op)
    : [throughDense(operation, [inputs.length])];
}

/** Whether the output's old elements count as zeros. */
function isFresh(op: linalg.StructuredOp): boolean {
  return isEmpty(op.inits[0]) || !linalg.readsInit(op, 0);
}

/** The dimensions of an operand by how deep the loops that subscript them lie. */
function dimensionsInLoopOrder({ subscripts }: Access, loops: readonly number[]): number[] {
  const depthOf = (d: number): number => Math.max(-1, ...loopsIn(subscripts[d]).map((loop) => loops.indexOf(loop)));
  return [...subscripts.keys()].sort((a, b) => depthOf(a) - depthOf(b));
}

/** Replaces a structured op with loops over what its operands store. */
export function sparsify(operation: Operation, options: EmitOptions): void {
  const op = linalg.Structured.match(operation);
  if (!op || !isSparseKernel(op)) return;
  const unstorable = operation.operands.find(({ type }) => encodingOf(type)?.map.symbolCount);
  if (unstorable) throw operation.error(`cannot run on ${unstorable.type}: the map of its encoding has symbols`);
  const simpler = simplify(op);
  if (simpler) {
    for (const each of simpler.toReversed()) sparsify(each, options);
    return;
  }

  const fresh = isFresh(op);
  const destination: Destination = !isSparse(op.inits[0].type) ? "dense" : fresh ? "appended" : "values";
  const plan = (): KernelPlan => {
    const current = linalg.Structured.match(operation) ?? op;
    const kernel = kernelOf(current, destination === "values" ? "stored" : fresh ? "zero" : "any");
    return { op: current, kernel, order: loopOrder(kernel, destination === "appended"), destination, isFresh: fresh };
  };
  for (const [t, value] of op.inputs.entries())
    if (!isMergeable(value)) restore(operation, t, dimensionsInStorageOrder(value));
  const { kernel, order } = plan();
  for (const t of order.misfits)
    if (t < op.inputs.length) restore(operation, t, dimensionsInLoopOrder(kernel.accesses[t], order.loops));
  operation.replaceWith([emitKernel(plan(), options)]);
}
