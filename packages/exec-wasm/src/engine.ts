import { WasmModule } from "./binary/module.ts";
import { f32x4, v128 } from "./binary/simd.ts";

/** Whether this engine has relaxed SIMD, found by validating a tiny module. */
export function hasRelaxedSimd(): boolean {
  const module = new WasmModule();
  const zero = v128.const([]);
  module.define("probe", [], ["v128"], () => f32x4.has.relaxed_madd(zero, zero, zero));
  return WebAssembly.validate(module.encode({ importedAs: undefined, pages: 0, maximumPages: 0 }).bytes);
}

/** Past this size, optimizing all of a module before it starts costs more than a typical run gains. */
const LARGEST_EAGER_MODULE = 200_000;

function setV8Flags(...flags: string[]): void {
  for (const flag of flags) globalThis.process?.getBuiltinModule?.("node:v8").setFlagsFromString(flag);
}

/** Turns relaxed SIMD on in a Node that has it behind a flag. It holds for the whole process. */
export function enableRelaxedSimd(): void {
  if (!hasRelaxedSimd()) setV8Flags("--experimental-wasm-relaxed-simd");
}

/** Has Node optimize a module's functions before they first run, and not only once they are hot. */
export function compileEagerly(moduleSize: number): void {
  if (moduleSize <= LARGEST_EAGER_MODULE) setV8Flags("--no-liftoff", "--no-wasm-lazy-compilation");
}
