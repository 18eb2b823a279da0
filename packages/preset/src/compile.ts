import { type Program, wasm } from "@terrace-ir/exec-wasm";
import { type CompileOptions, compile as compileWith, type Source } from "@terrace-ir/ir-core";
import { dialects } from "./dialects.ts";

/** The options of `ir-core`'s `compile`, with every dialect and the WebAssembly target unless others are given. */
export type PresetOptions<Built = Program> = Partial<CompileOptions<Built>>;

export function withDefaults(options: PresetOptions<unknown>): CompileOptions<unknown> {
  return { ...options, dialects: options.dialects ?? dialects, target: options.target ?? wasm() };
}

/**
 * Compiles MLIR text, or a module that a function builds.
 *
 * ```ts
 * const program = await compile(source);
 * program.exports.matmul(a, b, c);
 * ```
 */
export function compile<Built = Program>(source: Source, options?: PresetOptions<Built>): Promise<Built>;
export function compile(source: Source, options: PresetOptions<unknown> = {}): Promise<unknown> {
  return compileWith(source, withDefaults(options));
}
