import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as math from "./ir/math/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import { expandMath } from "./lowering/math/expand-math.ts";

export * from "./ir/math/index.ts";
export { expandMath };

export const dialect: Dialect = defineDialect({
  name: "math",
  summary: "Elementary functions, rounding and bit counts.",
  requires: () => [arith.dialect],
  ops: opsOf(math),
  passes: [expandMath],
  steps: [
    {
      name: "expand-math",
      stage: "std",
      after: ["lower-affine", "lower-vector", "lower-complex"],
      passes: ({ fastMath }) => [expandMath.with({ keepFma: fastMath })],
    },
  ],
});
