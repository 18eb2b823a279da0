import {
  Context,
  formatDiagnostic,
  type Operation,
  optionFlag,
  type PassReport,
  parseModule,
  parsePassFlags,
  prepare,
  printOp,
  runPipeline,
  SourceFile,
  walk,
} from "@terrace-ir/ir-core";
import { dialects, wgslSource } from "@terrace-ir/preset";
import { FILE_NAME } from "../problem.ts";
import { compileOptions } from "./options.ts";
import type { Catalog, Input, Send, Snapshot } from "./protocol.ts";

export function catalog(): Catalog {
  const { ops, passes } = new Context(dialects);
  const entries = Array.from(passes.values(), ({ name, summary, options }) => ({
    name,
    summary,
    options: Object.entries(options).map(([field, option]) => ({ name: optionFlag(field), summary: option.summary })),
  }));
  return {
    ops: Array.from(ops.values(), ({ name, spec }) => ({ name, summary: spec.summary })),
    passes: entries.sort((a, b) => a.name.localeCompare(b.name)),
  };
}

export function check(source: string, send: Send<null>): null {
  const context = new Context(dialects, { onDiagnostic: (each) => send({ problem: formatDiagnostic(each) }) });
  parseModule(context, new SourceFile(FILE_NAME, source));
  return null;
}

function opCounts(root: Operation): Map<string, number> {
  const counts = new Map<string, number>();
  walk(root, ({ name }) => void counts.set(name, (counts.get(name) ?? 0) + 1));
  return counts;
}

/** The IR after each chosen pass, or each pass of the whole pipeline. If one fails, those before it are still sent. */
export async function snapshots(
  { source, settings, chosen }: Input<"passes">,
  send: Send<Snapshot[]>,
): Promise<Snapshot[]> {
  const taken: Snapshot[] = [];
  let counts: Map<string, number> | undefined;
  const take = (name: string, op: Operation): void => {
    const [text, now] = [printOp(op), opCounts(op)];
    const before = counts ?? now;
    const opChanges = [...new Set([...before.keys(), ...now.keys()])]
      .map((each) => [each, (now.get(each) ?? 0) - (before.get(each) ?? 0)] as const)
      .filter(([, change]) => change !== 0)
      .sort((a, b) => a[1] - b[1]);
    taken.push({ name, text, opChanges, isChanged: text !== taken.at(-1)?.text });
    counts = now;
  };
  const afterPass = ({ pass, op, changed }: PassReport): void => {
    if (changed || chosen) take(pass.name, op);
  };
  const shaders = settings.target === "webgpu" ? wgslSource() : undefined;
  const compilation = prepare(source, {
    ...compileOptions(settings, send),
    ...(shaders && { target: shaders }),
    afterPass,
  });
  const { input } = compilation;
  take("input", input);
  try {
    const flags = chosen?.map(({ name, options }) => `--${name}=${options}`);
    if (flags) runPipeline(input, parsePassFlags(input.context, flags), { afterPass });
    else if (!shaders) compilation.lower();
    else
      taken.push({
        name: "WGSL",
        text: await shaders.build(compilation),
        isShader: true,
        isChanged: true,
        opChanges: [],
      });
  } catch (error) {
    send({ answer: taken });
    throw error;
  }
  return taken;
}
