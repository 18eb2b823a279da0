import { type RuntimeOptions, wasm } from "@terrace-ir/exec-wasm";
import { type CompileOptions, compile, type SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";

export type RunOptions = Partial<Omit<CompileOptions<unknown>, "target">> & Omit<RuntimeOptions, "write">;

/** What a program prints when it runs from `@main`, on two threads unless the options say otherwise. */
export async function runMlir(source: string | SourceFile, options: RunOptions = {}): Promise<string> {
  let printed = "";
  const write = (text: string): void => {
    printed += text;
  };
  const target = wasm({ ...options, entry: "main", write });
  const program = await compile(source, { dialects, threads: 2, ...options, target });
  try {
    await program.exports.main();
    return printed;
  } finally {
    program.dispose();
  }
}
