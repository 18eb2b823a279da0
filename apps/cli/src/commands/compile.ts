import { basename, dirname, extname, join } from "node:path";
import { TerraceError } from "@terrace-ir/ir-core";
import { Command, Option } from "commander";
import { type CompileFlags, compileFile, withCompileFlags } from "../compile-options.ts";
import { replaceFiles, writeOutput } from "../files.ts";

interface EmitFlags extends CompileFlags {
  readonly o: string;
  readonly emit?: "js" | "wasm" | "wgsl" | "cuda";
}

const FORMATS_BY_EXTENSION: Record<string, EmitFlags["emit"]> = { ".wasm": "wasm", ".wgsl": "wgsl", ".cu": "cuda" };

export function compileCommand(): Command {
  return withCompileFlags(new Command("compile"))
    .description("compile a program to a file that runs without the compiler")
    .requiredOption("-o <file>", "where to write")
    .addOption(
      new Option(
        "--emit <format>",
        "what to write (default: by the extension .wasm, .wgsl or .cu, or else js)",
      ).choices(["js", "wasm", "wgsl", "cuda"]),
    )
    .action(emit);
}

async function emit(file: string, flags: EmitFlags): Promise<void> {
  const { o: path, emit: format = FORMATS_BY_EXTENSION[extname(path).toLowerCase()] ?? "js" } = flags;
  if (format === "wgsl" || format === "cuda") {
    const target = (await import("@terrace-ir/backend-gpu"))[`${format}Source`]();
    return writeOutput(path, await compileFile(file, flags, target));
  }
  const { javascriptModule, wasmBinary } = await import("@terrace-ir/exec-wasm/emit");
  if (format === "wasm") return writeOutput(path, await compileFile(file, flags, wasmBinary()));
  if (path === "-") throw new TerraceError("--emit=js writes several files, so -o must name a file");
  const files = await compileFile(file, flags, javascriptModule({ fileName: basename(path) }));
  await replaceFiles(Array.from(files, ([name, text]) => [join(dirname(path), name), text]));
}
