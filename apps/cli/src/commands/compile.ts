import { basename, dirname, join } from "node:path";
import { TerraceError } from "@terrace-ir/ir-core";
import { Command, Option } from "commander";
import { type CompileFlags, compileFile, withCompileFlags } from "../compile-options.ts";
import { writeOutput } from "../files.ts";

interface EmitFlags extends CompileFlags {
  readonly o: string;
  readonly emit?: "js" | "wasm";
}

export function compileCommand(): Command {
  return withCompileFlags(new Command("compile"))
    .description("compile a program to a file that runs without the compiler")
    .requiredOption("-o <file>", "where to write")
    .addOption(
      new Option("--emit <format>", "what to write (default: wasm for a .wasm file, or else js)").choices([
        "js",
        "wasm",
      ]),
    )
    .action(emit);
}

async function emit(file: string, flags: EmitFlags): Promise<void> {
  const { javascriptModule, wasmBinary } = await import("@terrace-ir/exec-wasm/emit");
  const { o: path, emit: format = /\.wasm$/i.test(path) ? "wasm" : "js" } = flags;
  if (format === "wasm") return writeOutput(path, await compileFile(file, flags, wasmBinary()));
  if (path === "-") throw new TerraceError("--emit=js writes several files, so -o must name a file");
  const files = await compileFile(file, flags, javascriptModule({ fileName: basename(path) }));
  for (const [name, text] of files) await writeOutput(join(dirname(path), name), text);
}
