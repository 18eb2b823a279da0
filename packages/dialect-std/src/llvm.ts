import { type Dialect, defineDialect } from "@terrace-ir/ir-core";

export const dialect: Dialect = defineDialect({
  name: "llvm",
  summary: "Pointers, and the few other parts of the LLVM dialect that real inputs carry.",
});
