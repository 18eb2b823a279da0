import { type Dialect, defineDialect, pattern } from "@terrace-ir/ir-core";
import * as llvm from "./ir/llvm/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import * as ub from "./ub.ts";

export * from "./ir/llvm/index.ts";

export const dialect: Dialect = defineDialect({
  name: "llvm",
  summary: "Pointers, and the few other parts of the LLVM dialect that real inputs carry.",
  requires: ub.dialect,
  types: [llvm.PointerType, llvm.ArrayType, llvm.StructType],
  attributes: [llvm.Linkage.definition],
  ops: opsOf(llvm),
  lowering: { loops: [pattern(llvm.Undef, ({ res }, b) => ub.poison(b, res.type))] },
});
