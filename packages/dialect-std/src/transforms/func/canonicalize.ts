import { type Pattern, pattern } from "@terrace-ir/ir-core";
import * as func from "../../ir/func/index.ts";

export const canonicalizations: readonly Pattern[] = [
  pattern(func.CallIndirect, ({ callee, callee_operands, operation }, b) => {
    const known = func.Constant.producing(callee);
    return known && func.call(b, known.value, callee_operands, operation.resultTypes);
  }),
];
