import { conversion, type Dialect, defineDialect, SharedConversions } from "@terrace-ir/ir-core";
import { ops, Poison, PoisonAttr, poison } from "./ir/ub/index.ts";

export { Poison, PoisonAttr, poison, Unreachable } from "./ir/ub/index.ts";

export const dialect: Dialect = defineDialect({
  name: "ub",
  summary: "Undefined behaviour.",
  ops,
  attributes: [PoisonAttr],
  materializeConstant: (b, value, type) => (PoisonAttr.is(value) ? poison(b, type) : undefined),
  provides: [
    SharedConversions.of(
      conversion(
        Poison,
        ({ result: { type } }, b, c) => !c.keeps(type) && [c.types(type).map((part) => poison(b, part))],
      ),
    ),
  ],
});
