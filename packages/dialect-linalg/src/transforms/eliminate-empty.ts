import { sliceOf } from "@terrace-ir/dialect-std";
import {
  Builder,
  capturedValues,
  collect,
  constantIndex,
  definePass,
  isEffectFree,
  type Operation,
  TensorType,
  type Use,
  type Value,
} from "@terrace-ir/ir-core";
import * as bufferization from "../ir/bufferization/index.ts";
import { DestinationStyle } from "../ir/destination.ts";
import { touchesEncoded } from "../ir/tensor/constraints.ts";
import * as tensor from "../ir/tensor/index.ts";

//   %room = tensor.empty()                         %room = tensor.extract_slice %whole[...]
//   %part = linalg.exp ... outs(%room)      =>     %part = linalg.exp ... outs(%room)
//   tensor.insert_slice %part into %whole[...]     tensor.insert_slice %part into %whole[...]

/** How many ops before an insertion its source may start. */
const MAX_DISTANCE = 256;

/** An op that copies a tensor to where it could have been computed. */
interface Insertion {
  readonly source: Value;
  /** The op, or the terminator that holds it. */
  readonly position: Operation;
  /** What `target` uses. */
  readonly needs: readonly Value[];
  /** Builds the tensor that lies where the source goes. */
  target(b: Builder): Value;
}

function insertionOf(op: Operation | undefined): Insertion | undefined {
  if (!op || touchesEncoded(op)) return undefined;
  const slice = tensor.InsertSlice.match(op) ?? tensor.ParallelInsertSlice.match(op);
  if (slice) {
    const { source, dest } = slice;
    // Loops over a box with gaps would lose their vectors.
    if (sliceOf(slice).strides.some((stride) => constantIndex(stride) !== 1)) return undefined;
    return {
      source,
      position: op.results.length > 0 ? op : (op.parentOp ?? op),
      needs: op.operands.slice(1),
      target: (b) => tensor.extractSlice(b, dest, sliceOf(slice), tensor.sliceDimensions(slice, source.type)),
    };
  }
  const whole = bufferization.MaterializeInDestination.match(op);
  if (!whole?.source.is(TensorType) || !(whole.result || whole.restrict)) return undefined;
  const { source, dest } = whole;
  const target = (b: Builder): Value => {
    if (whole.result) return dest;
    bufferization.MaterializeInDestination.update(op, { restrict: false });
    return bufferization.toTensor(b, dest, { writable: true });
  };
  return { source, position: op, needs: [dest], target };
}

/** The use of a `tensor.empty` that a tensor is an update of, where nothing else sees any of the updates. */
function startOf(value: Value): Use | undefined {
  for (let steps = 0; value.hasOneUse && steps < MAX_DISTANCE; steps++) {
    const op = value.definingOp;
    const init = DestinationStyle.match(op)?.inits[value.index];
    if (!op || !init) return undefined;
    if (tensor.Empty.is(init.definingOp))
      return op.operandUses.findLast((use) => use.value === init && isInit(use, value));
    value = init;
  }
  return undefined;
}

/** Inits of structured ops come last, and any other op has only one. */
function isInit({ owner, index }: Use, result: Value): boolean {
  return owner.results.length === 1 || index === owner.operandUses.length - owner.results.length + result.index;
}

/** The ops from `first` up to the insertion that its target depends on, in order. Nothing if they cannot all go first. */
function prerequisites(first: Operation, { position, needs }: Insertion): Operation[] | undefined {
  const needed = new Set(needs);
  const found: Operation[] = [];
  let op = position.previous;
  for (let distance = 0; op && isEffectFree(op) && distance < MAX_DISTANCE; op = op.previous, distance++) {
    const isNeeded = op.results.some((result) => needed.has(result));
    if (op === first) return isNeeded ? undefined : found.reverse();
    if (!isNeeded) continue;
    found.push(op);
    for (const value of [...op.operands, ...capturedValues(op)]) needed.add(value);
  }
  return undefined;
}

export const eliminateEmptyTensors = definePass({
  name: "eliminate-empty-tensors",
  summary: "Computes a tensor in the place that it is later copied to, instead of in a `tensor.empty`.",
  on: "function",
  run(root) {
    for (const operation of collect(root, { match: (op) => insertionOf(op) && op })) {
      // An earlier round may have changed its destination.
      const insertion = insertionOf(operation);
      const start = insertion && startOf(insertion.source);
      const earlier = start && prerequisites(start.owner, insertion);
      if (!earlier) continue;
      const { owner, value: room } = start;
      for (const op of earlier) op.moveBefore(owner);
      const b = Builder.before(owner);
      start.set(tensor.cast(b, insertion.target(b), room.type));
      if (!room.isUsed) room.definingOp?.erase();
    }
  },
});
