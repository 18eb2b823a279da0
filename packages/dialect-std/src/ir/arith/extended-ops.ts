import {
  type Attribute,
  Commutative,
  type ConstantLookup,
  defineOp,
  Elementwise,
  type FoldResult,
  IntegerAttr,
  Pure,
  type Value,
} from "@terrace-ir/ir-core";
import { integerOf, splatAttr } from "./constant.ts";
import { foldIntegers } from "./fold-elements.ts";
import { I, maskOf } from "./types.ts";

function both(first: FoldResult | undefined, second: FoldResult | undefined): FoldResult[] | undefined {
  return first && second && [first, second];
}

/** The low and the high half of a result that has twice the operands' width. */
function foldHalves(
  [lhs, rhs]: readonly Value[],
  high: Value,
  constant: ConstantLookup,
  compute: (x: IntegerAttr, y: IntegerAttr) => bigint,
): FoldResult[] | undefined {
  const half = (result: Value, isHigh: boolean): Attribute | undefined =>
    foldIntegers(result.type, [constant(lhs), constant(rhs)], (x, y) => {
      const bits = compute(x, y) >> BigInt(isHigh ? x.type.width : 0);
      return result.type === lhs.type ? IntegerAttr.get(x.type, bits) : IntegerAttr.bool(bits !== 0n);
    });
  return both(half(lhs, false), half(high, true));
}

export const AddUIExtended = defineOp("arith.addui_extended", {
  summary: "Adds unsigned integers, and tells whether the sum wrapped.",
  operands: { lhs: I, rhs: I },
  results: { sum: I, overflow: maskOf(I) },
  traits: [Pure, Elementwise, Commutative],
  format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
  resultNames: () => ["sum", "overflow"],
  fold: ({ lhs, rhs, overflow }, constant) =>
    integerOf(constant(rhs)) === 0n
      ? both(lhs, splatAttr(overflow.type, 0))
      : foldHalves([lhs, rhs], overflow, constant, (x, y) => x.unsigned + y.unsigned),
});

function extendedProduct(mnemonic: string, summary: string, read: "value" | "unsigned") {
  return defineOp(`arith.${mnemonic}`, {
    summary,
    operands: { lhs: I, rhs: I },
    results: { low: I, high: I },
    traits: [Pure, Elementwise, Commutative],
    format: "$lhs `,` $rhs attr-dict `:` type($lhs)",
    resultNames: () => ["low", "high"],
    fold({ lhs, rhs, high }, constant) {
      const factor = integerOf(constant(rhs));
      if (factor === 0n) return [rhs, rhs];
      if (factor === 1n && read === "unsigned") return both(lhs, splatAttr(lhs.type, 0));
      return foldHalves([lhs, rhs], high, constant, (x, y) => x[read] * y[read]);
    },
  });
}

export const MulSIExtended = extendedProduct("mulsi_extended", "Both halves of a signed product.", "value");
export const MulUIExtended = extendedProduct("mului_extended", "Both halves of an unsigned product.", "unsigned");
