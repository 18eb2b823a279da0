import { explain, formatActions } from "@terrace-ir/dialect-affine";
import { iterationGraph } from "@terrace-ir/dialect-affine/analysis";
import {
  findOp,
  type Location,
  LoopLike,
  type Operation,
  prepare,
  resolveLocation,
  runPipeline,
  sortSteps,
} from "@terrace-ir/ir-core";
import { compileOptions } from "./options.ts";
import type { Input, Loop, Picture, Program, Send } from "./protocol.ts";

/** How many values of each loop's variable a picture shows. */
const PICTURE_SIZE = 7;

/** A loop goes by its variable. Those that another op became go by their depth, as in that op's maps. */
function nameOf(location: Location, depth: number): string {
  const position = resolveLocation(location);
  const text = position?.source?.line(position.line).slice(position.column - 1) ?? "";
  return /\b(?:for|do_loop) (%[\w$.-]+)/.exec(text)?.[1] ?? `d${depth}`;
}

function depthOf(op: Operation): number {
  return op.parentOp ? depthOf(op.parentOp) + Number(!!LoopLike.match(op.parentOp)) : 0;
}

export function explainLoops({ source, settings }: Program, send: Send<never>): Loop[] {
  return explain(source, compileOptions(settings, send)).map(({ location, depth, actions, declined, obstacle }) => {
    const { file, line, column } = resolveLocation(location) ?? {};
    return {
      file,
      line,
      column,
      depth,
      name: nameOf(location, depth),
      actions: formatActions(actions),
      declined,
      obstacle,
    };
  });
}

/** The iterations of a loop as the scheduler finds it. */
export function pictureOf({ source, settings, loop }: Input<"picture">, send: Send<never>): Picture | null {
  const compilation = prepare(source, compileOptions(settings, send));
  const { input } = compilation;
  const steps = sortSteps(input.context);
  const earlier = steps.slice(0, steps.map(({ name }) => name).indexOf("schedule"));
  runPipeline(
    input,
    earlier.flatMap((step) => step.passes(compilation.settings)),
  );
  const found = findOp(input, (op) => {
    const position = LoopLike.match(op) && resolveLocation(op.location);
    return !!position && position.line === loop.line && position.column === loop.column && depthOf(op) === loop.depth;
  });
  if (!found) return null;
  const { axes, ...graph } = iterationGraph(found, PICTURE_SIZE);
  return { ...graph, axes: axes.map(({ loop, values }) => ({ name: nameOf(loop.location, depthOf(loop)), values })) };
}
