import { func } from "@terrace-ir/dialect-std";
import {
  AffineMapAttr,
  CallGraph,
  CallLike,
  collect,
  FunctionLike,
  type FunctionModel,
  FunctionType,
  IntegerAttr,
  MemRefType,
  type Operation,
  StridedLayoutAttr,
  StringAttr,
  SymbolRefAttr,
  SymbolTables,
  symbolVisibility,
  type Type,
} from "@terrace-ir/ir-core";
import { type InPlacePlan, planInPlace } from "../../analysis/in-place.ts";
import type { FunctionSummary } from "../../analysis/tensor-uses.ts";
import { argumentAttribute } from "../../ir/bufferization/attributes.ts";
import { bufferType } from "../../ir/bufferization/index.ts";
import { isTensor } from "../../ir/tensor/index.ts";
import { stridedBufferType } from "./buffers.ts";

export const LAYOUTS = ["infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"] as const;

export interface BoundaryOptions {
  readonly bufferizeFunctionBoundaries: boolean;
  readonly functionBoundaryTypeConversion: (typeof LAYOUTS)[number];
  readonly copyBeforeWrite: boolean;
}

function onlyReading({ inputs }: FunctionType): FunctionSummary {
  return { reads: new Set(inputs.keys()), writes: new Set(), ties: new Map(), sources: new Map() };
}

/** An external function reads its arguments, unless `bufferization.access` says otherwise. */
function declaredSummary({ operation, type }: FunctionModel): FunctionSummary {
  const those = (word: string): Set<number> =>
    new Set(
      [...type.inputs.keys()].filter((index) => {
        const access = argumentAttribute(operation, index, "access");
        return (access instanceof StringAttr ? access.value : "read").includes(word);
      }),
    );
  return { reads: those("read"), writes: those("write"), ties: new Map(), sources: new Map() };
}

/** The plans of a module's functions, made callees first, and the signatures that they will have on buffers. */
export class ModulePlan {
  readonly plans = new Map<Operation, InPlacePlan>();
  readonly functions: readonly FunctionModel[];
  private readonly symbols = new SymbolTables();
  private readonly summaries = new Map<Operation, FunctionSummary>();
  private readonly signatures = new Map<Operation, FunctionType>();
  /** An indirect call knows only a type, so these functions keep to the convention that their type implies. */
  private readonly usedAsValues: ReadonlySet<Operation | undefined>;

  constructor(
    root: Operation,
    private readonly needsWork: (fn: Operation) => boolean,
    readonly options: BoundaryOptions,
  ) {
    this.functions = collect(root, FunctionLike);
    this.usedAsValues = new Set(collect(root, func.Constant).map((op) => this.symbols.lookup(op.operation, op.value)));
    for (const fn of this.functions) {
      this.summaries.set(fn.operation, fn.body.isEmpty ? declaredSummary(fn) : onlyReading(fn.type));
    }
    for (const component of new CallGraph(root).components()) {
      const isRecursive = component.length > 1 || component[0].calls.some(({ callee }) => callee === component[0]);
      const group = component.map(({ model }) => model);
      if (isRecursive) this.planRecursive(group);
      else this.plan(group[0]);
    }
    for (const fn of this.functions) {
      if (!fn.body.isEmpty && !this.plans.has(fn.operation)) this.plan(fn);
      this.signatures.set(fn.operation, this.signature(fn));
    }
  }

  /** What a call does to its tensors, and the type that it has on buffers. */
  callee(op: Operation): { readonly summary: FunctionSummary; readonly type: FunctionType | undefined } | undefined {
    const call = CallLike.match(op);
    if (!call || !this.options.bufferizeFunctionBoundaries) return undefined;
    const fn = call.callee instanceof SymbolRefAttr ? this.symbols.lookup(op, call.callee) : undefined;
    const summary = fn && this.summaries.get(fn);
    if (fn && summary) return { summary, type: this.signatures.get(fn) };
    const inputs = call.arguments.map(({ value }) => value.type);
    const type = FunctionType.get(inputs, op.resultTypes);
    return { summary: onlyReading(type), type: this.convertFunction(type) };
  }

  signatureOf(fn: Operation): FunctionType | undefined {
    return this.signatures.get(fn);
  }

  /** The type of a function value, once functions take buffers. */
  convertFunction({ inputs, results }: FunctionType): FunctionType {
    const layout = this.options.functionBoundaryTypeConversion;
    const convert = (isStrided: boolean) => (type: Type) => {
      if (type instanceof FunctionType) return this.convertFunction(type);
      return isTensor(type) ? (isStrided ? stridedBufferType : bufferType)(type) : type;
    };
    return FunctionType.get(
      inputs.map(convert(layout !== "identity-layout-map")),
      results.map(convert(layout === "fully-dynamic-layout-map")),
    );
  }

  private signature({ operation, type }: FunctionModel): FunctionType {
    const plain = this.convertFunction(type);
    if (this.usedAsValues.has(operation)) return plain;
    const inputs = plain.inputs.map((input, i) => {
      const layout = argumentAttribute(operation, i, "buffer_layout");
      const isLayout = layout instanceof AffineMapAttr || layout instanceof StridedLayoutAttr;
      return isLayout && isTensor(type.inputs[i]) && input instanceof MemRefType ? input.withLayout(layout) : input;
    });
    const summary = this.summaries.get(operation);
    const infers = this.options.functionBoundaryTypeConversion === "infer-layout-map";
    const results = plain.results.map((result, i) => {
      const isView = infers && summary?.sources.has(i) && result instanceof MemRefType;
      return isView ? stridedBufferType(result) : (inputs[summary?.ties.get(i) ?? -1] ?? result);
    });
    return FunctionType.get(inputs, results);
  }

  private plan(fn: FunctionModel, isRecursive = false): FunctionSummary {
    const { operation } = fn;
    if (!this.needsWork(operation)) return onlyReading(fn.type);
    const { bufferizeFunctionBoundaries: returnsBuffers, copyBeforeWrite: alwaysCopy } = this.options;
    const plan = planInPlace(fn, {
      callees: (call) => this.callee(call)?.summary,
      isOwned: (index) =>
        returnsBuffers &&
        !this.usedAsValues.has(operation) &&
        argumentAttribute(operation, index, "writable") !== IntegerAttr.bool(false),
      returnsBuffers,
      isRecursive,
      isPrivate: symbolVisibility(operation) === "private",
      alwaysCopy,
    });
    this.plans.set(operation, plan);
    if (!isRecursive) this.summaries.set(operation, plan.summary);
    return plan.summary;
  }

  /** Starts from functions that neither write nor return their arguments, and plans again while one does more. */
  private planRecursive(group: readonly FunctionModel[]): void {
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (const fn of group) {
        const known = this.summaries.get(fn.operation) ?? onlyReading(fn.type);
        const found = this.plan(fn, true);
        const union = (before: ReadonlySet<number> | undefined, more: Iterable<number>): Set<number> => {
          const all = new Set([...(before ?? []), ...more]);
          hasGrown ||= all.size > (before?.size ?? 0);
          return all;
        };
        const sources = new Map(known.sources);
        for (const [result, args] of found.sources) sources.set(result, union(sources.get(result), args));
        this.summaries.set(fn.operation, { ...known, writes: union(known.writes, found.writes), sources });
      }
    }
  }
}
