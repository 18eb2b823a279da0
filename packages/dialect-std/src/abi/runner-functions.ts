import {
  bf16,
  ComplexType,
  DYNAMIC,
  FunctionType,
  f16,
  f32,
  f64,
  i8,
  i16,
  i32,
  i64,
  indexType,
  MemRefType,
  type Type,
  UnrankedMemRefType,
  VectorType,
} from "@terrace-ir/ir-core";
import { ptr } from "../ir/llvm/types.ts";
import type { HostFunction, RuntimeModule } from "./facets.ts";
import type { HostRuntime } from "./host.ts";

const module: RuntimeModule<HostRuntime> = {
  load: () => import("../runtime/runner.ts"),
  url: () => import.meta.resolve("#runner"),
};

function runnerFunction(name: string, inputs: readonly Type[], results: readonly Type[] = []): HostFunction {
  return { name, type: FunctionType.get(inputs, results), module, mode: "caller-only" };
}

/** The functions that print one thing each, with no line break, as upstream's runner does. */
export const printFunctions = {
  i64: runnerFunction("printI64", [i64]),
  u64: runnerFunction("printU64", [i64]),
  f32: runnerFunction("printF32", [f32]),
  f64: runnerFunction("printF64", [f64]),
  /** Takes the bits. */
  f16: runnerFunction("printF16", [i16]),
  /** Takes the bits. */
  bf16: runnerFunction("printBF16", [i16]),
  /** `( ` */
  open: runnerFunction("printOpen", []),
  /** ` )` */
  close: runnerFunction("printClose", []),
  /** `, ` */
  comma: runnerFunction("printComma", []),
  newline: runnerFunction("printNewline", []),
  /** Takes what `stringConstant` gives. */
  string: runnerFunction("printString", [ptr]),
} as const satisfies Record<string, HostFunction>;

/** All that upstream's runner libraries supply. */
export function runnerFunctions(): HostFunction[] {
  const complex = { C32: ComplexType.get(f32), C64: ComplexType.get(f64) };
  const elements = { I8: i8, I16: i16, I32: i32, I64: i64, Ind: indexType, F16: f16, BF16: bf16, F32: f32, F64: f64 };
  const buffers = Object.entries({ ...elements, ...complex }).flatMap(([suffix, element]) => {
    const unranked = UnrankedMemRefType.get(element);
    const ranked = (rank: number): Type => MemRefType.get(Array(rank).fill(DYNAMIC), element);
    return [
      runnerFunction(`printMemref${suffix}`, [unranked]),
      runnerFunction(`printMemrefShape${suffix}`, [unranked]),
      runnerFunction(`verifyMemRef${suffix}`, [unranked, unranked], [i64]),
      ...[0, 1, 2, 3, 4].map((rank) => runnerFunction(`printMemref${rank}d${suffix}`, [ranked(rank)])),
    ];
  });
  const vectorOf = (element: Type): Type => MemRefType.get([DYNAMIC], element);
  return [
    ...Object.values(printFunctions),
    ...buffers,
    runnerFunction("printMemrefVector4x4xf32", [MemRefType.get([DYNAMIC, DYNAMIC], VectorType.get([4, 4], f32))]),
    runnerFunction("rtclock", [], [f64]),
    runnerFunction("nanoTime", [], [i64]),
    runnerFunction("printFlops", [f64]),
    runnerFunction("rtsrand", [indexType], [ptr]),
    runnerFunction("rtrand", [ptr, indexType], [indexType]),
    runnerFunction("rtdrand", [ptr]),
    runnerFunction("shuffle", [vectorOf(i64), ptr]),
    ...Object.entries({ I64: i64, U64: i64, F64: f64, F32: f32 }).map(([suffix, element]) =>
      runnerFunction(`stdSort${suffix}`, [indexType, vectorOf(element)]),
    ),
  ];
}
