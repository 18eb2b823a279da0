import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as math from "./ir/math/index.ts";
import { opsOf } from "./ir/ops-of.ts";

export * from "./ir/math/index.ts";

export const dialect: Dialect = defineDialect({
  name: "math",
  summary: "Elementary functions, rounding and bit counts.",
  requires: () => [arith.dialect],
  ops: opsOf(math),
});
