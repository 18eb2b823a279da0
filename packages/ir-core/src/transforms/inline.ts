import { Attribute } from "../builtin/attribute.ts";
import { CallGraph, type CallGraphNode } from "../dataflow/call-graph.ts";
import { AffineScope, AllocatesOnStack, ReturnLike } from "../define/traits.ts";
import { TerraceError } from "../diagnostics/diagnostic.ts";
import { CallLike, FunctionLike, type FunctionModel } from "../interfaces/calls.ts";
import { Jumps } from "../interfaces/control-flow.ts";
import { Builder } from "../ir/builder.ts";
import { cloneRegion, Mapping } from "../ir/clone.ts";
import type { Operation } from "../ir/operation.ts";
import { findOp, walk } from "../ir/walk.ts";
import { option } from "../passes/options.ts";
import { definePass } from "../passes/pass.ts";
import { canonicalize } from "./canonicalize.ts";
import { eraseDeadSymbols } from "./symbol-dce.ts";

/** Whether ops that were valid in their function still are. An affine op needs its symbols defined outside all loops. */
function staysValid(ops: readonly Operation[]): boolean {
  try {
    for (const op of ops) walk(op, (each) => each.definition.spec.verify?.(each.definition.view(each), each));
    return true;
  } catch (error) {
    if (error instanceof TerraceError) return false;
    throw error;
  }
}

function inlineBlock(call: Operation, { body }: FunctionModel, mapping: Mapping): boolean {
  const b = Builder.before(call);
  const copies = body.entry.withoutTerminator.map((op) => b.clone(op, mapping));
  if (!call.parentOp!.hasTrait(AffineScope) && !staysValid(copies)) {
    for (const op of copies.toReversed()) op.erase();
    return false;
  }
  call.replaceWith(mapping.getAll(body.entry.terminator.operands));
  return true;
}

function inlineBlocks(call: Operation, { body }: FunctionModel, mapping: Mapping): boolean {
  const [jump] = call.context.facet(Jumps);
  if (!jump || !FunctionLike.match(call.parentOp)) return false;
  const args = mapping.getAll(body.entry.arguments);
  const head = call.block!;
  const tail = head.splitBefore(call);
  const blocks = [...cloneRegion(body).blocks];
  for (const block of blocks) {
    head.region!.insertBefore(block, tail);
    const exit = block.terminator;
    if (!exit.hasTrait(ReturnLike)) continue;
    jump(Builder.before(exit), tail, exit.operands);
    exit.erase();
  }
  blocks[0].mergeInto(head, args);
  call.replaceWith(call.results.map(({ type }) => tail.addArgument(type, call.location)));
  return true;
}

/** Replaces a call with a copy of its callee's body, unless that would be wrong where the call stands. */
export function inlineCall(call: Operation, callee: FunctionModel): boolean {
  const { operation, body } = callee;
  const args = CallLike.match(call)!.arguments.map((use) => use.value);
  const exits = body.blocks.map((block) => block.terminator).filter((op) => op.successors.length === 0);
  if (args.length !== body.entry.arguments.length || !exits.every((op) => op.hasTrait(ReturnLike))) return false;

  // Stack memory lasts until its function returns, so it would pile up in a loop around the call.
  const runsOnce = call.block!.isEntry && FunctionLike.match(call.parentOp) !== undefined;
  const isBound = (op: Operation): boolean =>
    !op.definition.isRegistered || (!runsOnce && op.hasTrait(AllocatesOnStack));
  if (!operation.parentOp?.contains(call) || operation.contains(call) || findOp(body, isBound)) return false;
  return (body.blocks.length === 1 ? inlineBlock : inlineBlocks)(call, callee, new Mapping(body.entry.arguments, args));
}

export interface InlineOptions {
  /** Chooses calls, given how many ops the callee has and whether this is the only call of a private function. */
  readonly wants: (call: Operation, callee: { readonly size: number; readonly isOnlyCall: boolean }) => boolean;
  /** Runs on each function once its own calls are done, before it is copied into its callers. */
  readonly simplify?: (callable: Operation) => void;
}

/** Inlines calls from the leaves up, but for recursive and `no_inline` ones, and erases the callees left unused. */
export function inlineCalls(root: Operation, { wants, simplify }: InlineOptions): void {
  const sizes = new Map<CallGraphNode, number>();
  const inlined = new Set<Operation>();
  const isForbidden = (op: Operation): boolean => op.attribute("no_inline") instanceof Attribute;
  for (const component of new CallGraph(root).components()) {
    for (const caller of component) {
      // Backwards, so that splitting a block at a call moves only the ops up to the next one.
      for (const { operation, callee } of caller.calls.toReversed()) {
        const size = sizes.get(callee);
        const target = callee.model.operation;
        if (size === undefined || isForbidden(operation) || isForbidden(target)) continue;
        if (target.parentOp !== caller.model.operation.parentOp) continue;
        const isOnlyCall = !callee.escapes && callee.callers.length === 1;
        if (wants(operation, { size, isOnlyCall }) && inlineCall(operation, callee.model)) inlined.add(target);
      }
      simplify?.(caller.model.operation);
    }
    const [only] = component;
    if (component.length > 1 || only.calls.some(({ callee }) => callee === only)) continue;
    let size = 0;
    walk(only.model.body, () => size++);
    sizes.set(only, size);
  }
  if (inlined.size > 0) eraseDeadSymbols(root, (symbol) => inlined.has(symbol));
}

export const inline = definePass({
  name: "inline",
  summary: "Replaces calls with the bodies of their functions.",
  options: {
    maxCalleeOps: option.integer("The largest function that is inlined.", 2000),
    defaultPipeline: option.choice("What simplifies each function on the way.", ["canonicalize", ""]),
  },
  run(root, { maxCalleeOps, defaultPipeline }, analyses) {
    inlineCalls(root, {
      wants: (_, { size }) => size <= maxCalleeOps,
      simplify: defaultPipeline ? (callable) => canonicalize.run(callable, analyses) : undefined,
    });
  },
});
