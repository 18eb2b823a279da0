import {
  constantIndex,
  DYNAMIC,
  type Pattern,
  pattern,
  sameItems,
  TensorType,
  type VectorType,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { type Transfer, transferDims } from "../../ir/vector/transfer-ops.ts";

/** What constant indices and sizes prove, and a mask that selects everything, no longer need checks. */
function provenFields({ base, indices, permutation_map, in_bounds, mask }: Transfer, type: VectorType) {
  const proven = transferDims(permutation_map).map((dim, d) => {
    if (in_bounds[d] || dim === undefined) return true;
    const [start, size] = [constantIndex(indices[dim]), base.type.shape[dim]];
    return start !== undefined && start >= 0 && size !== DYNAMIC && !type.scalable[d] && start + type.shape[d] <= size;
  });
  const kept = mask && arith.constantInteger(mask) === -1n ? undefined : mask;
  return sameItems(proven, in_bounds) && kept === mask ? undefined : { in_bounds: proven, mask: kept };
}

function isUnmasked({ mask, operation }: Transfer): boolean {
  return !mask && !vector.Mask.is(operation.parentOp);
}

/** Whether two unmasked transfers on tensors cover the same elements in the same order. */
function coincide(first: Transfer, second: Transfer): boolean {
  return (
    first.base.is(TensorType) &&
    isUnmasked(first) &&
    isUnmasked(second) &&
    first.permutation_map === second.permutation_map &&
    sameItems(first.indices, second.indices)
  );
}

export const transferPatterns: readonly Pattern[] = [
  pattern(vector.TransferRead, (read) => {
    const fields = provenFields(read, read.vector.type);
    if (fields) vector.TransferRead.update(read.operation, fields);
    return fields !== undefined;
  }),
  pattern(vector.TransferWrite, (write) => {
    const fields = provenFields(write, write.valueToStore.type);
    if (fields) vector.TransferWrite.update(write.operation, fields);
    return fields !== undefined;
  }),
  // A read of what was just written.
  pattern(vector.TransferRead, (read) => {
    const write = vector.TransferWrite.producing(read.base);
    const isForwarded = write?.valueToStore.type === read.vector.type && coincide(write, read);
    return isForwarded && !read.in_bounds.includes(false) && write.valueToStore;
  }),
  // A write of what was just read.
  pattern(vector.TransferWrite, (write) => {
    const read = vector.TransferRead.producing(write.valueToStore);
    return read?.base === write.base && coincide(read, write) && write.base;
  }),
  // A write over the one before.
  pattern(vector.TransferWrite, (write) => {
    const earlier = vector.TransferWrite.producing(write.base);
    const isOverwritten = earlier?.valueToStore.type === write.valueToStore.type && coincide(earlier, write);
    if (!isOverwritten || !write.base.hasOneUse) return false;
    vector.TransferWrite.update(write.operation, { base: earlier.base });
    return true;
  }),
];
