import {
  Context,
  type Extension,
  formatDiagnostic,
  optimizeText,
  parsePassFlags,
  SourceFile,
  TerraceError,
} from "@terrace-ir/ir-core";
import { fileCheck } from "./file-check.ts";

export interface MlirTestOptions {
  readonly dialects: Extension;
}

const SWITCHES = [
  "split-input-file",
  "verify-diagnostics",
  "allow-unregistered-dialect",
  "mlir-print-op-generic",
  "mlir-print-debuginfo",
  "mlir-print-local-scope",
];

/** Splits at spaces outside quotes, as a shell does. */
function words(line: string): string[] {
  return (line.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
}

function checkRun(source: SourceFile, flags: readonly string[], dialects: Extension): string {
  const has = (name: string): boolean => flags.includes(`--${name}`);
  const prefix = flags.find((flag) => flag.startsWith("--check-prefix="));
  const context = new Context(dialects, { allowUnregistered: has("allow-unregistered-dialect") });
  const passes = flags.filter((flag) => flag !== prefix && !SWITCHES.includes(flag.slice(2)));
  const { output, diagnostics, failed } = optimizeText(context, source, parsePassFlags(context, passes), {
    splitInput: has("split-input-file"),
    verifyDiagnostics: has("verify-diagnostics"),
    generic: has("mlir-print-op-generic"),
    debugInfo: has("mlir-print-debuginfo"),
    localScope: has("mlir-print-local-scope"),
  });
  if (failed) throw new Error(diagnostics.map(formatDiagnostic).join("\n"));
  const onlyDiagnostics =
    has("verify-diagnostics") && /expected-\w/.test(source.text) && !/CHECK\S*:/.test(source.text);
  if (!onlyDiagnostics) fileCheck(output, source, prefix?.split("=")[1]);
  return output;
}

/**
 * Runs a test file, and throws if it fails. Each `// RUN: FLAGS` line gives flags of `terrace opt`, and perhaps
 * `--check-prefix=NAME`; CHECK lines and `expected-error` comments say what must come out. Returns each run's output.
 */
export function checkMlir(test: string | SourceFile, { dialects }: MlirTestOptions): string[] {
  const source = typeof test === "string" ? new SourceFile("<test>", test) : test;
  const runs = [...source.text.matchAll(/\/\/ RUN:(.*)/g)];
  if (runs.length === 0) throw new TerraceError(`${source.name} has no '// RUN:' line`);
  return runs.map(([, line]) => checkRun(source, words(line), dialects));
}
