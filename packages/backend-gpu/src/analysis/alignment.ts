import { arith } from "@terrace-ir/dialect-std";
import type { Value } from "@terrace-ir/ir-core";

const MOST = 16;
const MAX_DEPTH = 6;

/** A power of two, up to 16, of which an integer is sure to be a multiple. */
export function knownFactor(value: Value, depth = 0): number {
  const constant = arith.constantInteger(value);
  if (constant !== undefined) return Number((constant | BigInt(MOST)) & -(constant | BigInt(MOST)));
  const op = depth < MAX_DEPTH ? value.definingOp : undefined;
  const factors = (): number[] => op?.operands.map((each) => knownFactor(each, depth + 1)) ?? [];
  if (arith.AddI.is(op) || arith.SubI.is(op)) return Math.min(...factors());
  return arith.MulI.is(op)
    ? Math.min(
        MOST,
        factors().reduce((a, c) => a * c),
      )
    : 1;
}
