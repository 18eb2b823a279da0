import {
  Context,
  didYouMean,
  formatDiagnostic,
  optimizeText,
  type PassReport,
  parsePassFlags,
  printOp,
  TerraceError,
} from "@terrace-ir/ir-core";
import { Command, Option } from "commander";
import { readSource, writeOutput } from "../files.ts";
import { passHelp, timingReport } from "../pass-reports.ts";
import { installedDialects, type PluginOptions, pluginOption } from "../plugins.ts";
import { withProgress } from "../progress.ts";

interface OptOptions extends PluginOptions {
  readonly o: string;
  readonly help?: boolean;
  readonly splitInputFile?: boolean;
  readonly verifyDiagnostics?: boolean;
  readonly verifyEach: boolean;
  readonly allowUnregisteredDialect?: boolean;
  readonly mlirPrintOpGeneric?: boolean;
  readonly mlirPrintDebuginfo?: boolean;
  readonly mlirPrintLocalScope?: boolean;
  readonly mlirPrintIrAfterAll?: boolean;
  readonly mlirTiming?: boolean;
  readonly passPipeline?: string;
}

const LARGE_INPUT = 1_000_000;

async function tuneForOneLargeInput(): Promise<void> {
  const { setFlagsFromString } = await import("node:v8");
  // Nearly all that reading allocates stays, so collecting whenever the heap has grown a little is wasted work.
  setFlagsFromString("--heap-growing-percent=900");
  // Each phase is over in a second or so, and gains more from code that is optimized soon than from the best code.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}

/** `mlir-opt` takes its long flags with one dash too, and `-o=FILE`. */
export function withTwoDashes(arg: string): string {
  return arg.replace(/^-o=/, "-o").replace(/^-(?!o[^\w-]|o\w*[./])(?=[a-z][\w-]+(=|$))/, "--");
}

export function optCommand(): Command {
  return new Command("opt")
    .description("run passes on MLIR text and print the result, as mlir-opt does")
    .usage("[FILE] [--PASS[=OPTIONS]]... [options]")
    .argument("[file-and-passes...]", "the input (standard input without one), and passes in the order to run them")
    .allowUnknownOption()
    .option("-o <file>", "where to write", "-")
    .option("--pass-pipeline <pipeline>", "passes as text: builtin.module(inline,func.func(cse))")
    .option("--split-input-file", "treat the parts between '// -----' lines as separate inputs")
    .option("--verify-diagnostics", "hold diagnostics against the input's expected-error comments")
    .option("--no-verify-each", "do not verify after each pass")
    .option("--allow-unregistered-dialect", "accept the generic form of dialects that are not installed")
    .option("--mlir-print-op-generic", "print the generic form")
    .option("--mlir-print-debuginfo", "print locations")
    .option("--mlir-print-local-scope", "print without aliases")
    .option("--mlir-print-ir-after-all", "print the IR to standard error after each pass")
    .option("--mlir-timing", "print the time of each pass to standard error")
    .addOption(new Option("--mlir-disable-threading").hideHelp())
    .addOption(pluginOption())
    .helpOption(false)
    .option("-h, --help", "list these options and the passes")
    .action(opt);
}

function rejectMisspeltOptions(flags: readonly string[], context: Context, command: Command): void {
  const known = [
    ...command.options.flatMap(({ long }) => long ?? []),
    ...[...context.passes.keys()].map((name) => `--${name}`),
  ];
  for (const [name] of flags.map((flag) => flag.split("="))) {
    if (!known.includes(name)) throw new TerraceError(`there is no pass or option '${name}'${didYouMean(name, known)}`);
    if (!context.passes.has(name.slice(2))) throw new TerraceError(`the option '${name}' takes no value`);
  }
}

async function opt(args: string[], options: OptOptions, command: Command): Promise<void> {
  const load = async (text?: string): Promise<Context> => {
    const target = text === undefined ? (await import("@terrace-ir/exec-wasm")).wasm().extensions : undefined;
    const extensions = [await installedDialects(options, text), target ?? []];
    return new Context(extensions, { allowUnregistered: options.allowUnregisteredDialect });
  };
  if (options.help) return writeOutput("-", `${command.helpInformation()}\n${passHelp(await load())}`);
  const flags = args.filter((arg) => /^-./.test(arg));
  const [file = "-", ...others] = args.filter((arg) => !flags.includes(arg));
  if (others.length > 0) throw new TerraceError(`opt reads one file, but was given '${file}' and '${others[0]}'`);

  // The passes of std need only the dialects that the input names. Any other may come from, and make ops of, any dialect.
  const { passes } = await load("");
  const needsAll = options.passPipeline !== undefined || flags.some((flag) => !passes.has(flag.slice(2).split("=")[0]));
  const complete = needsAll ? await load() : undefined;
  if (complete) rejectMisspeltOptions(flags, complete, command);
  const source = await readSource(file);
  const context = complete ?? (await load(source.text));
  if (source.text.length > LARGE_INPUT) await tuneForOneLargeInput();
  const pipeline = parsePassFlags(
    context,
    options.passPipeline ? [...flags, `--pass-pipeline=${options.passPipeline}`] : flags,
  );

  const printing = {
    generic: options.mlirPrintOpGeneric,
    debugInfo: options.mlirPrintDebuginfo,
    localScope: options.mlirPrintLocalScope,
  };
  const reports: PassReport[] = [];
  const { output, diagnostics, failed } = await withProgress((finished) =>
    optimizeText(context, source, pipeline, {
      ...printing,
      splitInput: options.splitInputFile,
      verifyDiagnostics: options.verifyDiagnostics,
      verifyEach: options.verifyEach,
      afterPass(report) {
        finished(report.pass.name);
        if (options.mlirTiming) reports.push(report);
        if (!options.mlirPrintIrAfterAll) return;
        console.error(`// -----// IR Dump After ${report.pass.name} //----- //\n${printOp(report.op, printing)}\n`);
      },
    }),
  );
  if (diagnostics.length > 0) console.error(diagnostics.map(formatDiagnostic).join("\n"));
  if (options.mlirTiming) console.error(timingReport(reports));
  if (failed) process.exitCode = 1;
  if (!failed || options.o === "-") await writeOutput(options.o, output);
}
