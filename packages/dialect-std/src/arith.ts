import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import { materializeConstant } from "./ir/arith/constant.ts";
import * as arith from "./ir/arith/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import * as ub from "./ub.ts";

export * from "./ir/arith/index.ts";

export const dialect: Dialect = defineDialect({
  name: "arith",
  summary: "Integer and float arithmetic.",
  requires: ub.dialect,
  ops: opsOf(arith),
  attributes: [arith.FastMath.definition, arith.Overflow.definition],
  materializeConstant,
});
