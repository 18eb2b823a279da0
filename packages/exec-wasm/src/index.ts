export type { ElementName, Files, ResidentArray, ShapedArray, TypedArray } from "@terrace-ir/dialect-std/abi";
export type { Export, Program, RuntimeOptions } from "./runtime/program.ts";
export { Exit, Trap } from "./runtime/traps.ts";
export { type WasmOptions, wasm, wasmImage } from "./target.ts";
export { checkTargetSubset } from "./translate/subset.ts";
