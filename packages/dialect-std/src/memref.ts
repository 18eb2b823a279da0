import { type Dialect, defineDialect } from "@terrace-ir/ir-core";

export const dialect: Dialect = defineDialect({ name: "memref", summary: "Buffers and views of them." });
