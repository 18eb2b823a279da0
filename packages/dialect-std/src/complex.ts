import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as complex from "./ir/complex/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import * as math from "./math.ts";

export * from "./ir/complex/index.ts";

export const dialect: Dialect = defineDialect({
  name: "complex",
  summary: "Complex numbers.",
  requires: () => math.dialect,
  ops: opsOf(complex),
  attributes: [complex.NumberAttr],
  materializeConstant: (b, value, type) =>
    complex.isComplexConstant(value, type) ? b.create(complex.Constant, { value, complex: type }).complex : undefined,
});
