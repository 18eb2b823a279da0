import { func, memref } from "@terrace-ir/dialect-std";
import {
  type CallGraph,
  type CallGraphNode,
  type Operation,
  ownEffects,
  Terminator,
  type Value,
  ViewLike,
  walk,
} from "@terrace-ir/ir-core";
import * as device from "../ir/device.ts";
import { USES, type Use } from "../runtime/protocol.ts";
import { losesTrack, type Sharing } from "./sharing.ts";

/** What code that launches nothing does to memory that the device may have. */
export interface Footprint {
  /** The strongest use of each buffer from outside. The key `undefined` stands for any buffer. */
  readonly uses: Map<Value | undefined, Use>;
  /** Whether it calls a runtime, such as a clock. */
  callsOut: boolean;
}

export function strongest(one: Use, other: Use | undefined): Use {
  return other && USES.indexOf(other) > USES.indexOf(one) ? other : one;
}

/** The source of a view, and its source, for as long as `goesOn` holds. */
export function sourceOf(buffer: Value, goesOn: (view: Value) => boolean = () => true): Value {
  let source = buffer;
  for (let view = ViewLike.match(source.definingOp); view && goesOn(source); view = ViewLike.match(source.definingOp))
    source = view.source;
  return source;
}

/** Tells the host's ops that may launch a kernel from those that do not, and what the latter touch. */
export class HostUses {
  /** The functions and other ops that hold a launch, or a call that may lead to one. */
  private readonly launching = new Set<Operation>();
  private readonly callees = new Map<Operation, CallGraphNode>();
  private readonly summaries = new Map<CallGraphNode, Footprint>();

  constructor(
    graph: CallGraph,
    private readonly sharing: Sharing,
  ) {
    for (const { calls } of graph.functions)
      for (const { operation, callee } of calls) this.callees.set(operation, callee);
    const pending: Operation[] = [];
    for (const { model } of graph.functions) {
      walk(model.body, (op) => (device.Launch.is(op) || func.CallIndirect.is(op)) && pending.push(op));
    }
    const nodes = new Map(graph.functions.map((node) => [node.model.operation, node]));
    for (const op of pending) {
      if (this.launching.has(op)) continue;
      this.launching.add(op);
      const next = nodes.get(op)?.callers.map(({ operation }) => operation) ?? (op.parentOp ? [op.parentOp] : []);
      for (const each of next) pending.push(each);
    }
    for (const node of graph.components().flat()) {
      if (!this.launches(node.model.operation)) this.summaries.set(node, this.footprint(node.model.operation));
    }
  }

  launches(op: Operation): boolean {
    return this.launching.has(op);
  }

  footprint(scope: Operation): Footprint {
    const footprint: Footprint = { uses: new Map(), callsOut: false };
    const add = (buffer: Value | undefined, use: Use): void => {
      footprint.uses.set(buffer, strongest(use, footprint.uses.get(buffer)));
    };
    const note = (buffer: Value, use: Use): void => {
      if (!this.sharing.isShared(buffer)) return;
      const root = sourceOf(buffer, (view) => scope.defines(view));
      const isInside = scope.defines(root) && !(func.Func.is(scope) && root.argumentOf === scope.regions[0].entry);
      const isFresh = memref.Alloca.producing(sourceOf(root)) || (isInside && memref.Alloc.producing(root));
      if (!isFresh) add(isInside ? undefined : root, use);
    };
    walk(scope, (op) => {
      const callee = this.callees.get(op);
      const summary = callee && this.summaries.get(callee);
      if (callee && !summary) add(undefined, "release");
      for (const [argument, use] of summary?.uses ?? []) {
        if (argument) note(op.operand(argument.index), use);
        else add(undefined, use);
      }
      footprint.callsOut ||= summary?.callsOut ?? func.Call.is(op);
      if (callee || op.hasTrait(Terminator)) return;
      const effects = losesTrack(op) ? undefined : ownEffects(op);
      for (const value of effects ? [] : op.operands) note(value, "write");
      for (const { kind, value } of effects ?? []) {
        if (kind === "allocate" || (value?.definingOp === op && kind === "write")) continue;
        for (const each of value ? [value] : op.operands) note(each, kind === "free" ? "release" : kind);
      }
    });
    return footprint;
  }
}
