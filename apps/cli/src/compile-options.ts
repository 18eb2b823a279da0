import {
  type CompileOptions,
  compile,
  formatDiagnostic,
  type PassReport,
  printOp,
  type Settings,
  type Target,
} from "@terrace-ir/ir-core";
import { type Command, InvalidArgumentError, Option } from "commander";
import { readSource } from "./files.ts";
import { timingReport } from "./pass-reports.ts";
import { installedDialects, type PluginOptions, pluginOption } from "./plugins.ts";
import { withProgress } from "./progress.ts";

export interface CompileFlags extends PluginOptions {
  readonly O: Settings["optimize"];
  readonly threads?: number;
  readonly fastMath?: boolean;
  readonly check?: boolean;
  readonly mlirPrintIrAfterAll?: boolean;
  readonly mlirTiming?: boolean;
}

function level(text: string): number {
  if (!/^[0-3]$/.test(text)) throw new InvalidArgumentError("The levels are -O0 to -O3.");
  return Number(text);
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 up.");
  return Number(text);
}

/** Adds the flags that say how a program is compiled. */
export function withCompileFlags(command: Command): Command {
  return command
    .argument("<file>", "the MLIR file, or - for standard input")
    .addOption(new Option("-O <level>", "how much to optimize, from 0 to 3").argParser(level).default(3))
    .option("--threads <count>", "how many threads run parallel loops (default: one per core)", positiveInteger)
    .option("--fast-math", "allow reordered float reductions and fused multiply-adds")
    .option("--check", "test every access against its buffer's bounds")
    .option("--mlir-print-ir-after-all", "print the IR to standard error after each pass that changes it")
    .option("--mlir-timing", "print the time of each pass to standard error")
    .addOption(pluginOption());
}

export async function compileOptions(flags: CompileFlags): Promise<Omit<CompileOptions<unknown>, "target">> {
  const { O: optimize, threads, fastMath, check } = flags;
  const reports: PassReport[] = [];
  if (flags.mlirTiming) process.once("exit", () => console.error(timingReport(reports)));
  return {
    dialects: await installedDialects(flags),
    optimize,
    threads,
    fastMath,
    check,
    onDiagnostic: (diagnostic) => console.error(formatDiagnostic(diagnostic)),
    afterPass(report) {
      if (flags.mlirTiming) reports.push(report);
      if (flags.mlirPrintIrAfterAll && report.changed)
        console.error(`// -----// IR Dump After ${report.pass.name} //----- //\n${printOp(report.op)}\n`);
    },
  };
}

/** Compiles a file for a target, as the flags say. */
export async function compileFile<Built>(file: string, flags: CompileFlags, target: Target<Built>): Promise<Built> {
  const [source, options] = [await readSource(file), await compileOptions(flags)];
  return withProgress((finished) =>
    compile(source, {
      ...options,
      target,
      afterPass(report) {
        finished(report.pass.name);
        options.afterPass?.(report);
      },
    }),
  );
}
