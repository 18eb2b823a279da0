import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import { ops, PoisonAttr, poison } from "./ir/ub/index.ts";

export { Poison, PoisonAttr, poison, Unreachable } from "./ir/ub/index.ts";

export const dialect: Dialect = defineDialect({
  name: "ub",
  summary: "Undefined behaviour.",
  ops,
  attributes: [PoisonAttr],
  materializeConstant: (b, value, type) => (PoisonAttr.is(value) ? poison(b, type) : undefined),
});
