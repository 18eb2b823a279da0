import { type Diagnostic, TerraceError } from "../diagnostics/diagnostic.ts";
import { checkExpectations } from "../diagnostics/expectations.ts";
import type { SourceFile } from "../diagnostics/source-file.ts";
import type { Context } from "../ir/context.ts";
import type { PrintOptions } from "../text/op-printer.ts";
import { parseModule } from "../text/parse.ts";
import { printOp } from "../text/print.ts";
import type { Pipeline } from "./pass.ts";
import { type RunOptions, runPipeline } from "./run.ts";

export interface OptimizeOptions extends PrintOptions, RunOptions {
  /** Treats the parts between `// -----` lines as separate inputs. */
  readonly splitInput?: boolean;
  /** Holds diagnostics against the input's `expected-error` comments, and reports only the mismatches. */
  readonly verifyDiagnostics?: boolean;
}

export interface Optimized {
  /** What `mlir-opt` would print. A part that failed adds nothing but its separator. */
  readonly output: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly failed: boolean;
}

const SEPARATOR = "// -----";

function splitRanges(text: string): [number, number][] {
  const starts = [...text.matchAll(/\/\/ -----(?!-)/g)].map((match) => match.index);
  return [0, ...starts].map((start, i) => [start, starts[i] ?? text.length]);
}

/** Reads text, runs passes on it and prints it: all of `terrace opt` but the files. */
export function optimizeText(
  context: Context,
  source: SourceFile,
  pipeline: Pipeline,
  options: OptimizeOptions = {},
): Optimized {
  const ranges: [number, number][] = options.splitInput ? splitRanges(source.text) : [[0, source.text.length]];
  const diagnostics: Diagnostic[] = [];
  const { onDiagnostic } = context;
  const outputs = ranges.map((range) => {
    const produced: Diagnostic[] = [];
    context.onDiagnostic = (diagnostic) => produced.push(diagnostic);
    try {
      const module = parseModule(context, source, { range });
      runPipeline(module, pipeline, options);
      return `${printOp(module, options)}\n`;
    } catch (error) {
      if (!(error instanceof TerraceError)) throw error;
      produced.push(error.diagnostic);
      return "";
    } finally {
      context.onDiagnostic = onDiagnostic;
      for (const each of options.verifyDiagnostics ? checkExpectations(produced, source, ...range) : produced)
        diagnostics.push(each);
    }
  });
  return {
    output: outputs.join(`${SEPARATOR}\n`),
    diagnostics,
    failed: diagnostics.some(({ severity }) => severity === "error"),
  };
}
