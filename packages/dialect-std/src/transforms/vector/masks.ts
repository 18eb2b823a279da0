import {
  constantIndex,
  type MemRefType,
  type Pattern,
  pattern,
  type Value,
  type VectorType,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { maskedOp } from "../../ir/vector/mask-ops.ts";

const selectsAll = (mask: Value): boolean => arith.constantInteger(mask) === -1n;
const selectsNone = (mask: Value): boolean => arith.constantInteger(mask) === 0n;

/** Whether a plain load or store can take the place of a masked one. */
function isPlain({ type }: Value<MemRefType>, mask: Value<VectorType>): boolean {
  return selectsAll(mask) && mask.type.rank === 1 && type.strided?.strides.at(-1) === 1;
}

const createConstantMask = pattern(vector.CreateMask, ({ operands, result: { type } }, b) => {
  const known = operands.map(constantIndex);
  if (known.some((size) => size !== undefined && size <= 0)) return arith.constant(b, type, false);
  const sizes = known.flatMap((size, d) => (size === undefined ? [] : Math.min(size, type.shape[d] ?? 1)));
  const isKnown = sizes.length === operands.length && !type.isScalable;
  return isKnown && b.value(vector.ConstantMask, { mask_dim_sizes: sizes, result: type });
});

const dropMask = pattern(vector.Mask, (view) => {
  const { operation, mask, passthru, maskRegion } = view;
  const isIdle = selectsAll(mask) || (!passthru && !maskedOp(view));
  return isIdle && maskRegion.entry.inlineBefore(operation);
});

export const maskPatterns: readonly Pattern[] = [
  createConstantMask,
  dropMask,
  ...[vector.MaskedLoad, vector.ExpandLoad].map((kind) =>
    pattern(kind, ({ base, indices, mask, pass_thru }, b) =>
      isPlain(base, mask) ? vector.load(b, pass_thru.type, base, indices) : selectsNone(mask) && pass_thru,
    ),
  ),
  ...[vector.MaskedStore, vector.CompressStore].map((kind) =>
    pattern(kind, ({ base, indices, mask, valueToStore }, b) => {
      if (isPlain(base, mask)) vector.store(b, valueToStore, base, indices);
      return (isPlain(base, mask) || selectsNone(mask)) && [];
    }),
  ),
  pattern(vector.Gather, ({ operation, mask, pass_thru }) => {
    return selectsNone(mask) && !vector.Mask.is(operation.parentOp) && pass_thru;
  }),
  pattern(vector.Scatter, ({ base, mask, result }) => selectsNone(mask) && (result ? [base] : [])),
];
