import { arith, func, memref, scf } from "@terrace-ir/dialect-std";
import { callRuntime, stringConstant } from "@terrace-ir/dialect-std/abi";
import {
  type Builder,
  type ConversionPattern,
  conversion,
  DYNAMIC,
  FloatType,
  f64,
  i1,
  i64,
  indexType,
  MemRefType,
  type Operation,
  type Parts,
  type SymbolRefAttr,
  type Value,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { printFormatted } from "../../runtime/functions.ts";

/** Everything has ended when its op returns, so a token is made of nothing. */
function withoutToken(op: Operation, results: readonly Value[] = []): Parts[] {
  return op.results.map((_, i) => results[i] ?? []);
}

/** The 64 bits that C's variable arguments would hold. */
function widen(b: Builder, value: Value): Value {
  if (value.type instanceof FloatType) return arith.bitcast(b, arith.convert(b, value, f64), i64);
  return arith.convert(b, value, i64, { unsigned: value.type === i1 });
}

/** The host's side of the dialect, where the device is the CPU. `functionOf` names the function for a kernel. */
export function hostConversions(functionOf: (launch: Operation, kernel: SymbolRefAttr) => string): ConversionPattern[] {
  return [
    ...[gpu.Wait, gpu.HostRegister, gpu.HostUnregister, gpu.SetDefaultDevice].map((definition) =>
      conversion<{ operation: Operation }>(definition, ({ operation }) => withoutToken(operation)),
    ),
    conversion(gpu.Alloc, ({ operation, memref: { type }, dynamicSizes, symbolOperands }, b) =>
      withoutToken(operation, [b.value(memref.Alloc, { memref: type, dynamicSizes, symbolOperands })]),
    ),
    conversion(gpu.Dealloc, (op, b) => {
      memref.dealloc(b, op.memref);
      return withoutToken(op.operation);
    }),
    conversion(gpu.Memcpy, ({ operation, src, dst }, b) => {
      memref.copy(b, src, dst);
      return withoutToken(operation);
    }),
    conversion(gpu.Memset, ({ operation, dst, value }, b) => {
      const ranges = memref.sizes(b, dst).map((to) => ({ from: 0, to }));
      scf.loopNest(b, ranges, (inner, indices) => memref.store(inner, value, dst, indices));
      return withoutToken(operation);
    }),
    conversion(gpu.LaunchFunc, (launch, b) => {
      const { operation, kernel, kernelOperands, dynamicSharedMemorySize = arith.index(b, 0) } = launch;
      const { grid, block, cluster } = gpu.launchSizes(launch);
      const clusters = gpu.DIMENSIONS.map((_, axis) => cluster[axis] ?? arith.index(b, 1));
      const sizes = [...grid, ...block, ...clusters, dynamicSharedMemorySize].map((size) => arith.convert(b, size, indexType));
      func.call(b, functionOf(operation, kernel), [...sizes, ...kernelOperands]);
      return withoutToken(operation);
    }),
    conversion(gpu.Printf, ({ operation, format, args }, outer) =>
      memref.allocaScope(outer, (b) => {
        const words = memref.alloca(b, MemRefType.get([args.length], i64));
        for (const [i, value] of args.entries()) memref.store(b, widen(b, value), words, [i]);
        const list = memref.cast(b, words, MemRefType.get([DYNAMIC], i64));
        return callRuntime(b, operation, printFormatted, [stringConstant(b, operation, format), list]);
      }),
    ),
  ];
}
