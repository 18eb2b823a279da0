import { arith, func, memref } from "@terrace-ir/dialect-std";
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
  type SymbolRefAttr,
  type Value,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { printFormatted } from "../../runtime/functions.ts";
import { withoutToken } from "../host-ops.ts";

/** The 64 bits that C's variable arguments would hold. */
function widen(b: Builder, value: Value): Value {
  if (value.type instanceof FloatType) return arith.bitcast(b, arith.convert(b, value, f64), i64);
  return arith.convert(b, value, i64, { unsigned: value.type === i1 });
}

/** Launches and prints, where the device is the CPU. `functionOf` names the function for a kernel. */
export function hostConversions(functionOf: (launch: Operation, kernel: SymbolRefAttr) => string): ConversionPattern[] {
  return [
    conversion(gpu.LaunchFunc, (launch, b) => {
      const { operation, kernel, kernelOperands, dynamicSharedMemorySize = arith.index(b, 0) } = launch;
      const { grid, block, cluster } = gpu.launchSizes(launch);
      const clusters = gpu.DIMENSIONS.map((_, axis) => cluster[axis] ?? arith.index(b, 1));
      const sizes = [...grid, ...block, ...clusters, dynamicSharedMemorySize].map((size) =>
        arith.convert(b, size, indexType),
      );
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
