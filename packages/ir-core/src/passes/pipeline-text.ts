import { IsolatedFromAbove } from "../define/traits.ts";
import { TerraceError } from "../diagnostics/diagnostic.ts";
import { SourceFile } from "../diagnostics/source-file.ts";
import { didYouMean } from "../diagnostics/suggestion.ts";
import type { Context } from "../ir/context.ts";
import { parseOptions } from "./options.ts";
import type { ConfiguredPass, NestedPipeline, Pipeline } from "./pass.ts";

const MAX_DEPTH = 100;

/** An installed pass by its name, with options as the command line gives them: `tile-size=4 separate`. */
function configurePass(context: Context, name: string, options = ""): ConfiguredPass {
  const pass = context.passes.get(name);
  if (!pass) throw new TerraceError(`there is no pass '${name}'${didYouMean(name, context.passes.keys())}`);
  return pass.with(parseOptions(name, pass.options, options));
}

/** Reads a pipeline for a module: `builtin.module(inline, func.func(cse, canonicalize{...}))`, or just its inside. */
export function parsePipeline(context: Context, text: string): Pipeline {
  const source = new SourceFile("<pipeline>", text);
  let at = 0;
  const fail = (message: string, offset = at): TerraceError =>
    new TerraceError(message, { kind: "offset", source, offset });
  const take = (pattern: RegExp): string | undefined => {
    const match = pattern.exec(source.text.slice(at));
    at += match?.[0].length ?? 0;
    return match?.[0].trim();
  };

  const list = (depth: number): Pipeline => {
    if (depth > MAX_DEPTH) throw fail(`a pipeline nests at most ${MAX_DEPTH} levels deep`);
    if (take(/^\s*(?=\)|$)/) !== undefined) return [];
    const entries = [entry(depth)];
    while (take(/^\s*,/)) entries.push(entry(depth));
    return entries;
  };

  const entry = (depth: number): ConfiguredPass | NestedPipeline => {
    take(/^\s*/);
    const start = at;
    const name = take(/^[\w.$-]+\s*/);
    if (!name) throw fail("expected the name of a pass or an op");
    if (!take(/^\(/)) {
      const options = take(/^\{(?:[^{}]|\{[^{}]*\})*\}/)?.slice(1, -1);
      try {
        return configurePass(context, name, options);
      } catch (error) {
        throw error instanceof TerraceError ? fail(error.diagnostic.message, start) : error;
      }
    }
    if (name !== "any" && !context.ops.get(name)?.traits.has(IsolatedFromAbove)) {
      const isolated = [...context.ops.values()].flatMap((op) => (op.traits.has(IsolatedFromAbove) ? op.name : []));
      throw fail(
        `passes run on ops that are isolated from above, and '${name}' is not one${didYouMean(name, isolated)}`,
        start,
      );
    }
    const pipeline = list(depth + 1);
    if (!take(/^\s*\)/)) throw fail("expected ',' or ')'");
    return { anchor: name, pipeline };
  };

  const pipeline = list(0);
  if (take(/^\s*$/) === undefined) throw fail("expected ',' or the end of the pipeline");
  const [first] = pipeline;
  return pipeline.length === 1 && "anchor" in first && ["builtin.module", "any"].includes(first.anchor)
    ? first.pipeline
    : pipeline;
}

/** Reads passes as a command line names them: `--cse`, `--affine-loop-tile=tile-size=4`, `--pass-pipeline=...`. */
export function parsePassFlags(context: Context, flags: readonly string[]): Pipeline {
  return flags.flatMap((flag) => {
    const [, name, options = ""] = /^-{0,2}([^=]*)(?:=(.*))?$/s.exec(flag)!;
    return name === "pass-pipeline" ? parsePipeline(context, options) : configurePass(context, name, options);
  });
}
