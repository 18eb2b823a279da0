import { type func, llvm } from "@terrace-ir/dialect-std";
import { findOp, type OpView } from "@terrace-ir/ir-core";
import { type Code, Local, UNREACHABLE } from "../binary/code.ts";
import { atomicRules } from "./atomic-ops.ts";
import { controlFlowGraph } from "./branches.ts";
import { callRules } from "./call-ops.ts";
import { Frame, type Rule } from "./frame.ts";
import { memoryRules } from "./memory-ops.ts";
import type { ModuleTranslation } from "./module-translation.ts";
import { structuredRules } from "./structured-control.ts";
import { valueRules } from "./value-ops.ts";
import { vectorRules } from "./vector-ops.ts";

export const rules: ReadonlyMap<string, Rule> = new Map([
  ...valueRules,
  ...vectorRules,
  ...memoryRules,
  ...atomicRules,
  ...structuredRules,
  ...callRules,
]);

export function translateBody(
  { body }: OpView<typeof func.Func>,
  params: readonly Local[],
  module: ModuleTranslation,
): Code {
  const frame = new Frame(module, rules);
  for (const [i, argument] of body.entry.arguments.entries()) frame.inline(argument, params[i]);
  if (findOp(body, (op) => llvm.Alloca.is(op))) frame.savedStack = new Local("i32");
  return [frame.savedStack?.set(module.stack.pointer.get) ?? [], controlFlowGraph(body, frame), UNREACHABLE];
}
