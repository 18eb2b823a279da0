import { type Call, CallLike, FunctionLike, type FunctionModel } from "../interfaces/calls.ts";
import type { Operation } from "../ir/operation.ts";
import { SymbolScope, SymbolTables, symbolUses, symbolVisibility } from "../ir/symbols.ts";
import { collect } from "../ir/walk.ts";
import { stronglyConnected } from "./components.ts";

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

  /** The groups of functions that call each other, callees before their callers. */
  components(): CallGraphNode[][] {
    return stronglyConnected(this.functions, (node) => node.calls.map(({ callee }) => callee));
  }
}
