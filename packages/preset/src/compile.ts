import { type Program, wasm } from "@terrace-ir/exec-wasm";
import { type CompileOptions, compile as compileWith, type Source, TerraceError } from "@terrace-ir/ir-core";
import { type ImagesOptions, type ImagesProgram, images } from "@terrace-ir/runtime-prif";
import { dialects } from "./dialects.ts";

/** The options of `ir-core`'s `compile`, with every dialect and the WebAssembly target unless others are given. */
export type PresetOptions<Built = Program> = Partial<CompileOptions<Built>>;

/** In place of a target: `images: 4` is short for `target: images({ count: 4 })` of `runtime-prif`. */
export interface ImageOptions extends Omit<PresetOptions, "target">, Pick<ImagesOptions, "transport"> {
  readonly images: number;
}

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
export function compile(source: Source, options: ImageOptions): Promise<ImagesProgram>;
export function compile<Built = Program>(source: Source, options?: PresetOptions<Built>): Promise<Built>;
export async function compile(
  source: Source,
  options: PresetOptions<unknown> & Partial<ImageOptions> = {},
): Promise<unknown> {
  const { images: count, transport } = options;
  if (count === undefined) return compileWith(source, withDefaults(options));
  if (options.target) throw new TerraceError("'images' chooses the target, so 'target' cannot be given with it");
  return compileWith(source, withDefaults({ ...options, target: images({ count, transport }) }));
}
