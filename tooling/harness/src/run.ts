import { type CompileOptions, type SourceFile, TerraceError } from "@terrace-ir/ir-core";

/** What a program prints when it runs from `@main`. */
export async function runMlir(
  _source: string | SourceFile,
  _options: Partial<CompileOptions<unknown>> = {},
): Promise<string> {
  throw new TerraceError("no target is installed");
}
