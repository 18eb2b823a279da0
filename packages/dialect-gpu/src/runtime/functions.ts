import { llvm } from "@terrace-ir/dialect-std";
import type { HostFunction, HostRuntime, RuntimeModule } from "@terrace-ir/dialect-std/abi";
import { DYNAMIC, FunctionType, i64, indexType, MemRefType, type Type } from "@terrace-ir/ir-core";

const module: RuntimeModule<HostRuntime> = {
  load: () => import("./kernel-runtime.ts"),
  url: () => import.meta.resolve("#runtime"),
};

function hostFunction(name: string, inputs: readonly Type[], mode: HostFunction["mode"]): HostFunction {
  return { name, type: FunctionType.get(inputs, []), module, mode };
}

/** `(format, the bits of each argument)` */
export const printFormatted = hostFunction(
  "terrace_gpu_printf",
  [llvm.ptr, MemRefType.get([DYNAMIC], i64)],
  "caller-only",
);

// A workgroup stays on one thread, so each thread watches its own.

/** `(address, bytes, kind, invocation, place in the source)` */
export const noteAccess = hostFunction(
  "terrace_gpu_access",
  [indexType, indexType, indexType, indexType, llvm.ptr],
  "any-thread",
);
export const noteBarrier = hostFunction("terrace_gpu_barrier", [], "any-thread");
