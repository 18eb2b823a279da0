import { compile, TerraceError } from "@terrace-ir/ir-core";
import { Command } from "commander";
import { type CompileFlags, compileOptions, withCompileFlags } from "../compile-options.ts";
import { readSource, writeOutput } from "../files.ts";

interface RunFlags extends CompileFlags {
  readonly entry: string;
}

export function runCommand(): Command {
  return withCompileFlags(new Command("run"))
    .description("compile a program and run it")
    .option("-e, --entry <name>", "the function to run", "main")
    .action(run);
}

const CLOSED_PIPE = 141;

function isClosedPipe(error: unknown): boolean {
  return error instanceof Error && (("code" in error && error.code === "EPIPE") || isClosedPipe(error.cause));
}

async function run(file: string, flags: RunFlags): Promise<void> {
  const { wasm, Exit, Trap } = await import("@terrace-ir/exec-wasm");
  const { entry } = flags;
  const target = wasm({ entry, tuneEngine: true });
  const program = await compile(await readSource(file), { ...(await compileOptions(flags)), target });
  try {
    const results = [await program.exports[entry]()].flat().filter((result) => result !== undefined);
    for (const result of results) await writeOutput("-", `${result.data ?? result}\n`);
  } catch (error) {
    if (isClosedPipe(error)) process.exitCode = CLOSED_PIPE;
    else if (error instanceof Exit) process.exitCode = error.status;
    else if (error instanceof Trap || !(error instanceof Error)) throw error;
    else throw new TerraceError(`cannot run @${entry}: ${error.message}`);
  } finally {
    program.dispose();
  }
}
