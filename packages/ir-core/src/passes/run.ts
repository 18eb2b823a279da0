import { IsolatedFromAbove } from "../define/traits.ts";
import { locate, TerraceError } from "../diagnostics/diagnostic.ts";
import { FunctionLike } from "../interfaces/calls.ts";
import type { Operation } from "../ir/operation.ts";
import { verify } from "../ir/verifier.ts";
import { walk } from "../ir/walk.ts";
import { Analyses } from "./analyses.ts";
import type { ConfiguredPass, Pipeline } from "./pass.ts";

export interface RunOptions {
  /** Whether to verify the IR after each pass that changed it. It is on unless turned off. */
  readonly verifyEach?: boolean;
  /** Called after each pass, with the op that the pipeline is on. */
  readonly afterPass?: (report: PassReport) => void;
}

export interface PassReport {
  readonly pass: ConfiguredPass;
  readonly op: Operation;
  readonly changed: boolean;
  readonly milliseconds: number;
}

function definedFunctions(root: Operation): Operation[] {
  const functions: Operation[] = [];
  walk(root, (op) => {
    const body = op.regions.length > 0 ? FunctionLike.match(op)?.body : undefined;
    if (body && !body.isEmpty) functions.push(op);
    return body && "skip";
  });
  return functions;
}

/** Runs passes on an operation, in order. */
export function runPipeline(root: Operation, pipeline: Pipeline, options: RunOptions = {}): void {
  const analyses = new Analyses();

  const runPass = (pass: ConfiguredPass, op: Operation): void => {
    const { revision } = op.context;
    const start = performance.now();
    for (const target of pass.on === "function" ? definedFunctions(op) : [op]) {
      try {
        pass.run(target, analyses);
      } catch (error) {
        throw locate(error, target.location);
      }
    }
    const milliseconds = performance.now() - start;
    const changed = op.context.revision !== revision;
    if (changed && (options.verifyEach ?? true)) verifyAfter(pass, op);
    options.afterPass?.({ pass, op, changed, milliseconds });
  };

  const run = (op: Operation, entries: Pipeline): void => {
    for (const entry of entries) {
      if (!("anchor" in entry)) {
        runPass(entry, op);
        continue;
      }
      for (const child of op.regions.flatMap((region) => region.blocks.flatMap((block) => block.operations))) {
        if (entry.anchor === "any" ? child.hasTrait(IsolatedFromAbove) : child.name === entry.anchor)
          run(child, entry.pipeline);
      }
    }
  };

  run(root, pipeline);
}

function verifyAfter(pass: ConfiguredPass, op: Operation): void {
  try {
    verify(op);
  } catch (error) {
    if (!(error instanceof TerraceError)) throw error;
    const { message, location, notes } = error.diagnostic;
    throw new TerraceError(`the pass '${pass.name}' left invalid IR: ${message}`, location, notes);
  }
}
