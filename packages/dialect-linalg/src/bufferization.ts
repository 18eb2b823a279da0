import { memref, opsOf } from "@terrace-ir/dialect-std";
import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import { verifyArgumentAttribute, verifyAttribute } from "./ir/bufferization/attributes.ts";
import * as bufferization from "./ir/bufferization/index.ts";
import * as tensor from "./tensor.ts";

export * from "./ir/bufferization/index.ts";

export const dialect: Dialect = defineDialect({
  name: "bufferization",
  summary: "The border between tensors and buffers.",
  requires: [tensor.dialect, memref.dialect],
  ops: opsOf(bufferization),
  verifyAttribute,
  verifyArgumentAttribute,
});
