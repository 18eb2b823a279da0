import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as llvm from "./ir/llvm/index.ts";

export * from "./ir/llvm/index.ts";

export const dialect: Dialect = defineDialect({
  name: "llvm",
  summary: "Pointers, and the few other parts of the LLVM dialect that real inputs carry.",
  types: [llvm.PointerType, llvm.ArrayType, llvm.StructType],
  attributes: [llvm.Linkage.definition],
  ops: [
    llvm.AddressOf,
    llvm.Alloca,
    llvm.AtomicCmpXchg,
    llvm.AtomicRMW,
    llvm.Constant,
    llvm.ExtractValue,
    llvm.GEP,
    llvm.Global,
    llvm.ICmp,
    llvm.IntToPtr,
    llvm.IsFPClass,
    llvm.Load,
    llvm.Memcpy,
    llvm.Memmove,
    llvm.Memset,
    llvm.PtrToInt,
    llvm.Round,
    llvm.StackRestore,
    llvm.StackSave,
    llvm.Store,
    llvm.Zero,
  ],
});
