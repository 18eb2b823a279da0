import { type Dialect, defineDialect, SharedConversions } from "@terrace-ir/ir-core";
import { ranges } from "./analysis/arith/ranges.ts";
import { materializeConstant } from "./ir/arith/constant.ts";
import * as arith from "./ir/arith/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import { selectParts } from "./lowering/arith/conversions.ts";
import { arithExpand, expandArith } from "./lowering/arith/passes.ts";
import { lowerVector } from "./lowering/vector/index.ts";
import { canonicalizations } from "./transforms/arith/canonicalize.ts";
import * as ub from "./ub.ts";

export * from "./ir/arith/index.ts";
export { arithExpand, expandArith };

export const dialect: Dialect = defineDialect({
  name: "arith",
  summary: "Integer and float arithmetic.",
  requires: ub.dialect,
  ops: opsOf(arith),
  attributes: [arith.FastMath.definition, arith.Overflow.definition],
  materializeConstant,
  canonicalizations,
  attachments: ranges,
  provides: [SharedConversions.of(selectParts)],
  passes: [arithExpand, expandArith],
  steps: [
    {
      name: "expand-arith",
      stage: "std",
      after: ["lower-vector", "expand-math"],
      before: ["lower-memref"],
      // Math functions compute in f64, which can make a vector too wide for the target again.
      passes: () => [expandArith, lowerVector],
    },
  ],
});
