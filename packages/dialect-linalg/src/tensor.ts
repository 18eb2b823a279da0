import { arith, opsOf } from "@terrace-ir/dialect-std";
import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as tensor from "./ir/tensor/index.ts";

export { DestinationStyle, ResultSizes } from "./ir/destination.ts";
export * from "./ir/tensor/index.ts";

export const dialect: Dialect = defineDialect({
  name: "tensor",
  summary: "Arrays as values: making, slicing and reshaping them.",
  requires: arith.dialect,
  ops: opsOf(tensor),
});
