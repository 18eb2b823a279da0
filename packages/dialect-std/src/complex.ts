import { type Dialect, defineDialect, SharedConversions } from "@terrace-ir/ir-core";
import { isComplexConstant } from "./ir/complex/attributes.ts";
import * as complex from "./ir/complex/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import { complexParts, lowerComplex } from "./lowering/complex/lower-complex.ts";
import * as math from "./math.ts";
import { canonicalizations } from "./transforms/complex/canonicalize.ts";

export * from "./ir/complex/index.ts";
export { lowerComplex };

export const dialect: Dialect = defineDialect({
  name: "complex",
  summary: "Complex numbers.",
  requires: () => math.dialect,
  ops: opsOf(complex),
  attributes: [complex.NumberAttr],
  materializeConstant: (b, value, type) =>
    isComplexConstant(value, type) ? b.create(complex.Constant, { value, complex: type }).complex : undefined,
  canonicalizations,
  provides: [SharedConversions.of(...complexParts)],
  passes: [lowerComplex],
  steps: [
    { name: "lower-complex", stage: "std", after: ["lower-affine", "lower-vector"], passes: () => [lowerComplex] },
  ],
});
