import { std } from "@terrace-ir/dialect-std";
import { hostFunctions, runnerFunctions } from "@terrace-ir/dialect-std/abi";
import { defineExtension, type Extension, type Target } from "@terrace-ir/ir-core";
import { compileEagerly, enableRelaxedSimd, hasRelaxedSimd } from "./engine.ts";
import { entryPointStep } from "./entry-point.ts";
import type { ProgramImage } from "./runtime/image.ts";
import { instantiate, type Program, type RuntimeOptions, threadCount } from "./runtime/program.ts";
import { compileProgram } from "./translate/program-image.ts";
import { checkTargetSubset } from "./translate/subset.ts";

export interface WasmOptions extends RuntimeOptions {
  /** Exports only this function, which may be private, and translates only what it reaches. */
  readonly entry?: string;
  /**
   * Sets Node's flags for the whole process, so that code is optimized before it first runs and has relaxed SIMD. It is
   * for a process that exists to run one program.
   */
  readonly tuneEngine?: boolean;
}

const WORKER_FILE = "./worker.js";

const worker: ProgramImage["worker"] = {
  start: () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" }),
  url: () => new URL(WORKER_FILE, import.meta.url),
};

/** What all WebAssembly targets share. */
export function wasmTraits(entry: string | undefined): Pick<Target<unknown>, "name" | "extensions" | "vectorBits"> {
  const extensions: Extension = defineExtension({
    requires: std,
    passes: [checkTargetSubset],
    provides: [hostFunctions.of(...runnerFunctions())],
    steps: entry === undefined ? [] : [entryPointStep(entry)],
  });
  return { name: "wasm", extensions, vectorBits: 128 };
}

/**
 * The target that runs programs here and now, on WebAssembly with SIMD and threads.
 *
 * ```ts
 * const program = await compile(source, { dialects: [std, affine], target: wasm() });
 * program.exports.scale(new Float32Array([1, 2, 3]), 2);
 * ```
 */
export function wasm(options: WasmOptions = {}): Target<Program> {
  const translation = wasmImage(options);
  return {
    ...translation,
    build: async (compilation) =>
      instantiate(await translation.build(compilation), { ...options, threads: compilation.settings.threads }),
  };
}

/** Compiles as `wasm` does, but starts nothing. `instantiate` from `@terrace-ir/exec-wasm/runtime` starts the result, any number of times. */
export function wasmImage({ entry, tuneEngine }: Omit<WasmOptions, keyof RuntimeOptions> = {}): Target<ProgramImage> {
  return {
    ...wasmTraits(entry),
    threads: threadCount,
    async build(compilation) {
      const { fastMath, optimize } = compilation.settings;
      if (tuneEngine && fastMath) enableRelaxedSimd();
      const compiled = compileProgram(compilation, { entry, relaxedSimd: fastMath && hasRelaxedSimd() });
      if (tuneEngine && optimize > 0) compileEagerly(compiled.main.bytes.length);
      return { ...compiled, worker };
    },
  };
}
