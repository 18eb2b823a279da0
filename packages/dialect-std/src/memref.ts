import { type Dialect, defineDialect, OpDefinition } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as memref from "./ir/memref/index.ts";

export * from "./ir/memref/index.ts";

export const dialect: Dialect = defineDialect({
  name: "memref",
  summary: "Buffers, and views of them.",
  requires: arith.dialect,
  ops: Object.values(memref).filter((each) => each instanceof OpDefinition),
});
