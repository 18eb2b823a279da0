import { type Dialect, defineDialect, OpDefinition } from "@terrace-ir/ir-core";
import { materializeConstant } from "./ir/arith/constant.ts";
import * as arith from "./ir/arith/index.ts";
import * as ub from "./ub.ts";

export * from "./ir/arith/index.ts";

export const dialect: Dialect = defineDialect({
  name: "arith",
  summary: "Integer and float arithmetic.",
  requires: ub.dialect,
  ops: Object.values(arith).filter((each) => each instanceof OpDefinition),
  attributes: [arith.FastMath.definition, arith.Overflow.definition],
  materializeConstant,
});
