import { memref } from "@terrace-ir/dialect-std";
import {
  CallGraph,
  type CallGraphNode,
  CallLike,
  defineInterface,
  type Effect,
  MemRefType,
  type Operation,
  type OpInterface,
  ownEffects,
  ReturnLike,
  SymbolScope,
  SymbolTables,
  symbolUses,
  symbolVisibility,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import { escapes, flowsFrom, isAllocated, isFunctionArgument, viewedBuffer } from "./buffer-flow.ts";
import { foldsElements } from "./views.ts";

/**
 * An op that shows existing memory as a memref of distinct elements, and knows from its source language which other
 * such ops of its function show other memory.
 */
export const NamedStorage: OpInterface<{ isApartFrom(other: Operation): boolean }> = defineInterface("NamedStorage");

/** What the buffer of a memref may be. */
interface Origins {
  readonly allocations: Set<Value>;
  readonly arguments: Set<Value>;
  /** One `memref.get_global` of each, by name. */
  readonly globals: Map<string, Value>;
  /** It may be any buffer that has escaped. */
  isUnknown: boolean;
  /** Two subscripts may name one element. */
  isFolded: boolean;
}

/** What the calls of a function may pass for one argument, apart from a buffer of its own. */
interface Passed {
  /** Other arguments, and names of globals. */
  readonly overlaps: Set<Value | string>;
  /** It may overlap any argument and any global. */
  isUnknown: boolean;
  isFolded: boolean;
}

/** What a function does to the memory of its callers. */
interface Summary {
  /** On its arguments and on globals; undefined if it may do anything. */
  readonly effects: readonly Effect[] | undefined;
  /** For each result, whether it is a new buffer that nothing else refers to. */
  readonly isFresh: readonly boolean[];
}

export interface AliasOptions {
  /** Whether callers outside the module may pass buffers that overlap. */
  readonly argumentsMayAlias?: boolean;
}

function someOf<T>(items: Iterable<T>, condition: (item: T) => boolean): boolean {
  for (const item of items) if (condition(item)) return true;
  return false;
}

/**
 * Which memrefs of a program may share memory. Arguments are disjoint only if every call in the module is proved to pass
 * disjoint buffers. The answers stay right while the program is changed in ways that keep its meaning.
 */
export class Aliasing {
  private readonly module: Operation;
  private readonly origins = new WeakMap<Value, Origins>();
  private readonly escaping = new WeakMap<Value, boolean>();
  private readonly symbols = new SymbolTables();
  private summaries: Map<Operation, Summary> | undefined;
  private passed: Map<Value, Passed> | undefined;

  /** `root` is any op of the program. */
  constructor(
    root: Operation,
    private readonly options: AliasOptions = {},
  ) {
    this.module = root.closest((op) => !op.parentOp) ?? root;
  }

  /** Whether two memrefs of one function may share memory. An undefined one is any memory that has escaped. */
  mayAlias(a: Value | undefined, b: Value | undefined): boolean {
    if (!a || !b) return [a, b].every((value) => !value || this.isExposed(this.originsOf(value)));
    const [first, second] = [viewedBuffer(a).definingOp, viewedBuffer(b).definingOp];
    if (second && NamedStorage.match(first)?.isApartFrom(second)) return false;
    const [x, y] = [this.originsOf(a), this.originsOf(b)];
    return a === b || this.reaches(x, y) || this.reaches(y, x);
  }

  /** Whether different subscripts of a memref are always different elements. */
  hasDistinctElements(value: Value): boolean {
    if ((value.is(MemRefType) && !value.type.layout) || NamedStorage.match(value.definingOp)) return true;
    const origins = this.originsOf(value);
    return (
      !origins.isFolded && !origins.isUnknown && !someOf(origins.arguments, (each) => this.passedFor(each).isFolded)
    );
  }

  /** Whether a value is a new buffer each time that its op runs. */
  isAllocation(value: Value): boolean {
    return isAllocated(value) || (this.summaryOf(value.definingOp)?.isFresh[value.index] ?? false);
  }

  /** What an op itself does to memory, with the effects of the function that it calls. Undefined means anything. */
  effectsOf(op: Operation): readonly Effect[] | undefined {
    const declared = ownEffects(op);
    if (declared) return declared;
    const args = CallLike.match(op)?.arguments ?? [];
    return this.summaryOf(op)?.effects?.map(({ kind, value }) => ({
      kind,
      value: value?.argumentOf ? args[value.index].value : value,
    }));
  }

  private isExposed({ allocations, arguments: args, globals, isUnknown }: Origins): boolean {
    return isUnknown || args.size + globals.size > 0 || someOf(allocations, (buffer) => this.escapes(buffer));
  }

  private escapes(buffer: Value): boolean {
    const answer = this.escaping.get(buffer) ?? escapes(buffer);
    this.escaping.set(buffer, answer);
    return answer;
  }

  private reaches(x: Origins, y: Origins): boolean {
    if (x.isUnknown && this.isExposed(y)) return true;
    if (someOf(x.allocations, (buffer) => y.allocations.has(buffer))) return true;
    if (someOf(x.globals.keys(), (name) => y.globals.has(name))) return true;
    const others = [...y.arguments, ...y.globals.keys()];
    return someOf(x.arguments, (argument) =>
      others.some((other) => {
        if (other === argument) return true;
        const { overlaps, isUnknown } = this.passedFor(argument);
        return isUnknown || overlaps.has(other);
      }),
    );
  }

  private originsOf(root: Value): Origins {
    const known = this.origins.get(root);
    if (known) return known;
    const origins: Origins = {
      allocations: new Set(),
      arguments: new Set(),
      globals: new Map(),
      isUnknown: false,
      isFolded: false,
    };
    const seen = new Set([root]);
    for (const value of seen) {
      const global = memref.GetGlobal.producing(value);
      origins.isFolded ||= foldsElements(value);
      if (global) origins.globals.set(global.name, value);
      else if (memref.isMemRef(value) && isFunctionArgument(value)) origins.arguments.add(value);
      else if (this.isAllocation(value)) origins.allocations.add(value);
      else {
        const sources = memref.isMemRef(value) ? flowsFrom(value) : undefined;
        origins.isUnknown ||= !sources;
        for (const source of sources ?? []) seen.add(source);
      }
    }
    this.origins.set(root, origins);
    return origins;
  }

  private summaryOf(call: Operation | undefined): Summary | undefined {
    const callee = CallLike.match(call)?.callee;
    if (!call || !callee || !("root" in callee) || !this.module.hasTrait(SymbolScope)) return undefined;
    if (!this.summaries) {
      this.summaries = new Map();
      for (const node of new CallGraph(this.module).components().flat()) {
        this.summaries.set(node.model.operation, this.summarize(node));
      }
    }
    const target = this.symbols.lookup(call, callee);
    return target && this.summaries.get(target);
  }

  /** Callees come first, so a call that has no summary yet is recursive, and may do anything. */
  private summarize({ model: { body, type } }: CallGraphNode): Summary {
    const touched = { read: new Set<Value>(), write: new Set<Value>() };
    let isKnown = true;
    walk(body, (op) => {
      const effects = this.effectsOf(op);
      isKnown &&= effects !== undefined;
      for (const { kind, value } of effects ?? []) {
        const origins = value && this.originsOf(value);
        isKnown &&= origins !== undefined && !origins.isUnknown;
        for (const shared of [...(origins?.arguments ?? []), ...(origins?.globals.values() ?? [])]) {
          touched[kind === "read" ? kind : "write"].add(shared);
        }
      }
      return isKnown ? undefined : "skip";
    });
    const exits = body.blocks.map(({ terminator }) => terminator).filter((op) => op.hasTrait(ReturnLike));
    const isFresh = (results: readonly Value[], i: number): boolean => {
      if (!memref.isMemRef(results[i]) || this.mayAlias(results[i], undefined)) return false;
      return results.every((other, j) => j === i || !memref.isMemRef(other) || !this.mayAlias(results[i], other));
    };
    const effects = (["read", "write"] as const).flatMap((kind) =>
      [...touched[kind]].map((value) => ({ kind, value })),
    );
    return {
      effects: isKnown ? effects : undefined,
      isFresh: type.results.map((_, i) => exits.every((exit) => isFresh(exit.operands, i))),
    };
  }

  /** An argument of a function that was made after the module was read may be anything. */
  private passedFor(argument: Value): Passed {
    if (!this.passed) this.propagateArguments();
    return this.passed?.get(argument) ?? { overlaps: new Set(), isUnknown: true, isFolded: true };
  }

  private propagateArguments(): void {
    const graph = new CallGraph(this.module);
    const passed = new Map<Value, Passed>();
    this.passed = passed;
    const addressTaken = new Set(
      symbolUses(this.module)
        .filter(({ user, reference }) => CallLike.match(user)?.callee !== reference)
        .map(({ user, reference }) => this.module.hasTrait(SymbolScope) && this.symbols.lookup(user, reference)),
    );
    for (const { model } of graph.functions) {
      const isFolded = addressTaken.has(model.operation);
      const isOpen = this.options.argumentsMayAlias === true && symbolVisibility(model.operation) !== "private";
      for (const argument of model.body.entry.arguments.filter(memref.isMemRef)) {
        passed.set(argument, { overlaps: new Set(), isUnknown: isFolded || isOpen, isFolded });
      }
    }
    // Callers come before callees, so only recursion makes a function come up again.
    const pending = new Set(graph.components().flat().reverse());
    for (const node of pending) {
      pending.delete(node);
      const changed = node.callers.map(({ call }) =>
        this.notePassed(
          node.model.body.entry.arguments,
          call.arguments.map(({ value }) => value),
        ),
      );
      if (changed.includes(true)) for (const { callee } of node.calls) pending.add(callee);
    }
  }

  /** Records what one call passes, and tells whether that is news. */
  private notePassed(parameters: readonly Value[], values: readonly Value[]): boolean {
    const memrefs = parameters.filter(memref.isMemRef);
    const changes = memrefs.map((parameter) => {
      const [facts, value] = [this.passedFor(parameter), values[parameter.index]];
      const state = (): number => facts.overlaps.size + Number(facts.isUnknown) + Number(facts.isFolded);
      const before = state();
      const origins = this.originsOf(value);
      const inherited = [...origins.arguments].map((argument) => this.passedFor(argument));
      facts.isUnknown ||= origins.isUnknown || inherited.some(({ isUnknown }) => isUnknown);
      facts.isFolded ||= !this.hasDistinctElements(value);
      const reached = [...origins.globals.keys(), ...inherited.flatMap(({ overlaps }) => [...overlaps])];
      for (const name of reached) if (typeof name === "string") facts.overlaps.add(name);
      for (const other of memrefs) if (this.mayAlias(value, values[other.index])) facts.overlaps.add(other);
      return state() !== before;
    });
    return changes.includes(true);
  }
}
