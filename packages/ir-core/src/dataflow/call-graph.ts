import { type Call, CallLike, FunctionLike, type FunctionModel } from "../interfaces/calls.ts";
import type { Operation } from "../ir/operation.ts";
import { SymbolScope, SymbolTables, symbolUses, symbolVisibility } from "../ir/symbols.ts";
import { collect } from "../ir/walk.ts";

export interface CallSite {
  readonly operation: Operation;
  readonly call: Call;
  readonly callee: CallGraphNode;
}

export interface CallGraphNode {
  readonly model: FunctionModel;
  /** The calls of this function. */
  readonly callers: CallSite[];
  /** The calls that it makes of functions with a body. */
  readonly calls: CallSite[];
  /** Whether it may have other callers: it is not private, or something other than a call names it. */
  escapes: boolean;
}

/** The direct calls among the functions with a body under a symbol table. */
export class CallGraph {
  readonly functions: readonly CallGraphNode[];

  constructor(root: Operation) {
    const models = root.hasTrait(SymbolScope) ? collect(root, FunctionLike).filter(({ body }) => !body.isEmpty) : [];
    this.functions = models.map((model) => ({
      model,
      callers: [],
      calls: [],
      escapes: symbolVisibility(model.operation) !== "private",
    }));
    const nodes = new Map(this.functions.map((node) => [node.model.operation, node]));
    const symbols = new SymbolTables();
    for (const { user, reference } of nodes.size > 0 ? symbolUses(root) : []) {
      const callee = nodes.get(symbols.lookup(user, reference)!);
      if (!callee) continue;
      const call = CallLike.match(user);
      if (call?.callee !== reference) callee.escapes = true;
      else {
        const site = { operation: user, call, callee };
        callee.callers.push(site);
        nodes.get(user.closest((op) => nodes.has(op))!)?.calls.push(site);
      }
    }
  }

  /** The groups of functions that call each other, callees before their callers, by Tarjan's algorithm. */
  components(): CallGraphNode[][] {
    const components: CallGraphNode[][] = [];
    const lowest = new Map<CallGraphNode, number>();
    const open: CallGraphNode[] = [];
    const enter = (node: CallGraphNode): { node: CallGraphNode; position: number; next: number } => {
      lowest.set(node, open.length);
      return { node, position: open.push(node) - 1, next: 0 };
    };
    for (const start of this.functions) {
      const path = lowest.has(start) ? [] : [enter(start)];
      for (let top = path.at(-1); top; top = path.at(-1)) {
        const callee = top.node.calls[top.next]?.callee;
        if (callee && !lowest.has(callee)) path.push(enter(callee));
        else if (callee) {
          lowest.set(top.node, Math.min(lowest.get(top.node)!, lowest.get(callee)!));
          top.next++;
        } else if (lowest.get(path.pop()!.node) === top.position) {
          components.push(open.splice(top.position));
          for (const node of components.at(-1)!) lowest.set(node, Number.POSITIVE_INFINITY);
        }
      }
    }
    return components;
  }
}
