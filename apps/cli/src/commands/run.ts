import type { Program } from "@terrace-ir/exec-wasm";
import { type Target, TerraceError } from "@terrace-ir/ir-core";
import { Command, Option } from "commander";
import { type CompileFlags, compileFile, positiveInteger, withCompileFlags } from "../compile-options.ts";
import { writeOutput } from "../files.ts";

interface RunFlags extends CompileFlags {
  readonly entry: string;
  readonly target: "wasm" | "webgpu" | "cuda";
  readonly images?: number;
  readonly transport?: "threads" | "mpi";
}

export function runCommand(): Command {
  return withCompileFlags(new Command("run"))
    .description("compile a program and run it")
    .option("-e, --entry <name>", "the function to run", "main")
    .addOption(
      new Option("--target <name>", "where kernels and parallel loops run")
        .choices(["wasm", "webgpu", "cuda"])
        .default("wasm"),
    )
    .option(
      "--images <count>",
      "how many images run the program (default: one, or as many as mpiexec started)",
      positiveInteger,
    )
    .addOption(
      new Option("--transport <name>", "what connects the images (default: threads)").choices(["threads", "mpi"]),
    )
    .action(run);
}

type Runnable = Pick<Program, "exports"> & { dispose(): unknown };

const CLOSED_PIPE = 141;

function isClosedPipe(error: unknown): boolean {
  return error instanceof Error && (("code" in error && error.code === "EPIPE") || isClosedPipe(error.cause));
}

async function targetFor({ entry, target, images: count, transport }: RunFlags): Promise<Target<Runnable>> {
  const options = { entry, tuneEngine: true };
  if (count || transport) {
    if (target !== "wasm")
      throw new TerraceError(`images run on the CPU, so --images and --transport cannot go with --target=${target}`);
    return (await import("@terrace-ir/runtime-prif")).images({ ...options, count, transport });
  }
  const host = (await import("@terrace-ir/exec-wasm")).wasm(options);
  return target === "wasm" ? host : (await import("@terrace-ir/backend-gpu"))[target]({ host });
}

async function run(file: string, flags: RunFlags): Promise<void> {
  const { Exit, Trap } = await import("@terrace-ir/exec-wasm");
  const { entry } = flags;
  const program = await compileFile(file, flags, await targetFor(flags));
  try {
    const results = [await program.exports[entry]()].flat(2).filter((result) => result !== undefined);
    for (const result of results) await writeOutput("-", `${result.data ?? result}\n`);
  } catch (error) {
    if (isClosedPipe(error)) process.exitCode = CLOSED_PIPE;
    else if (error instanceof Exit) process.exitCode = error.status;
    else if (error instanceof Trap || !(error instanceof Error)) throw error;
    else throw new TerraceError(`cannot run @${entry}: ${error.message}`);
  } finally {
    await program.dispose();
  }
}
