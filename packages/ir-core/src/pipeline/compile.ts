import { defineFacet, type Extension, type Facet } from "../define/dialect.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { SourceFile } from "../diagnostics/source-file.ts";
import { cloneOp } from "../ir/clone.ts";
import { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";
import { verify } from "../ir/verifier.ts";
import { type RunOptions, runPipeline } from "../passes/run.ts";
import { parseModule } from "../text/parse.ts";
import { type Settings, sortSteps } from "./steps.ts";

/** One program on its way to a target. */
export interface Compilation {
  /** The verified input, which nothing changes. */
  readonly input: Operation;
  readonly settings: Settings;
  /** Runs the pipeline on a copy of the input. A target may ask again, with other settings. */
  lower(overrides?: Partial<Settings>): Operation;
}

/** Where programs run. A target only translates what the pipeline leaves. */
export interface Target<Program> {
  readonly name: string;
  /** The steps and dialects that the target needs. */
  readonly extensions: Extension;
  readonly vectorBits: number;
  /** Whether it runs parallel loops on a device. */
  readonly offloads?: boolean;
  /** How many threads a program will get when it asks for `requested`, or for no number. */
  threads(requested: number | undefined): number;
  build(compilation: Compilation): Promise<Program>;
}

export interface CompileOptions<Program> extends RunOptions {
  readonly dialects: Extension;
  readonly target: Target<Program>;
  /** From 0 to 3, the default. Results are the same at every level. */
  readonly optimize?: Settings["optimize"];
  /** Allows reordered float reductions and fused multiply-adds. */
  readonly fastMath?: boolean;
  /** Adds run-time checks of bounds and races. */
  readonly check?: boolean;
  /** The default is one per core. */
  readonly threads?: number;
  /** The name that errors give to a source that is a string. */
  readonly fileName?: string;
  /** Receives warnings and remarks. Errors are thrown. */
  readonly onDiagnostic?: (diagnostic: Diagnostic) => void;
}

/** MLIR text, or a function that builds a module in the context that it is given. */
export type Source = string | SourceFile | ((context: Context) => Operation);

/**
 * Each changes the input before a target sees it, where a front end's public functions are not those that callers want.
 * Flang's `@main`, for one, takes C's arguments.
 */
export const inputAdapters: Facet<(module: Operation) => void> = defineFacet("input adapters");

/** Reads and verifies a program, ready for its target. `compile` is this and the target's `build`. */
export function prepare(source: Source, options: CompileOptions<unknown>): Compilation {
  const {
    dialects,
    target,
    optimize = 3,
    fastMath = false,
    check = false,
    fileName = "<input>",
    onDiagnostic,
  } = options;
  const context = new Context([dialects, target.extensions], { onDiagnostic });
  const steps = sortSteps(context);
  const input =
    typeof source === "function"
      ? source(context)
      : parseModule(context, typeof source === "string" ? new SourceFile(fileName, source) : source, { verify: false });
  verify(input);
  for (const adapt of context.facet(inputAdapters)) adapt(input);
  const { name, vectorBits, offloads = false } = target;
  const threads = target.threads(options.threads);
  const settings: Settings = {
    optimize,
    fastMath,
    check,
    threads,
    vectorBits,
    offloads,
    argumentsMayAlias: false,
    target: name,
  };
  return {
    input,
    settings,
    lower(overrides) {
      const module = cloneOp(input);
      runPipeline(
        module,
        steps.flatMap((step) => step.passes({ ...settings, ...overrides })),
        options,
      );
      return module;
    },
  };
}

/** Compiles a program for a target. */
export async function compile<Program>(source: Source, options: CompileOptions<Program>): Promise<Program> {
  return options.target.build(prepare(source, options));
}
