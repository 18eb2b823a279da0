import { readFileSync } from "node:fs";
import { TerraceError } from "@terrace-ir/ir-core";
import { Command } from "commander";
import { compileCommand } from "./commands/compile.ts";
import { explainCommand } from "./commands/explain.ts";
import { optCommand, withTwoDashes } from "./commands/opt.ts";
import { runCommand } from "./commands/run.ts";
import { reason } from "./files.ts";

function messageOf(error: unknown): string {
  if (error instanceof TerraceError || (error instanceof Error && error.name === "Trap")) return error.message;
  const detail = error instanceof Error ? (process.env.TERRACE_DEBUG ? error.stack : error.message) : error;
  return `error: internal fault in Terrace or a plugin: ${detail} (TERRACE_DEBUG=1 shows where)`;
}

/** Runs the command line. Failure shows in `process.exitCode`. */
export async function main(args: readonly string[]): Promise<void> {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  const program = new Command("terrace").description("MLIR for TypeScript").enablePositionalOptions();
  const commands = [optCommand(), runCommand(), compileCommand(), explainCommand()];
  for (const command of [program, ...commands]) command.version(`terrace ${version} (MLIR 22)`, "--version");
  for (const command of commands) program.addCommand(command);

  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") console.error(`error: cannot write to standard output: ${reason(error)}`);
    process.exit(error.code === "EPIPE" ? 141 : 1);
  });
  try {
    await program.parseAsync(args[0] === "opt" ? args.map(withTwoDashes) : args, { from: "user" });
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 1;
  }
}
