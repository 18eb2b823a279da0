import { type ConversionPattern, conversion, i1 } from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";

/** A choice between two values that have become several is a choice for each part. */
export const selectParts: ConversionPattern = conversion(arith.Select, (op, b, c) => {
  if (op.condition.type !== i1 || c.keeps(op.result.type) || !c.keeps(i1)) return false;
  const others = c.parts(op.false_value);
  return [c.parts(op.true_value).map((part, i) => arith.select(b, op.condition, part, others[i]))];
});
