import { arith, func, memref } from "@terrace-ir/dialect-std";
import {
  CallGraph,
  CallLike,
  collect,
  FunctionLike,
  type FunctionModel,
  type Operation,
  ownEffects,
  ReturnLike,
  SymbolRefAttr,
  SymbolTables,
  type Use,
  type Value,
  ViewLike,
  walk,
} from "@terrace-ir/ir-core";
import { MANUAL_DEALLOCATION } from "../ir/bufferization/attributes.ts";
import { isTensor } from "../ir/tensor/index.ts";
import { destinations } from "./tensor-uses.ts";
import { edgesOf } from "./timeline.ts";

const FACTS = {
  /** A member may be on the heap, with nobody else to free it. */
  owned: 1,
  /** A member may be a global, a stack allocation, or of unknown origin. */
  foreign: 2,
  /** The program frees a member itself, or lets it go where it cannot be followed. */
  manual: 4,
};

/** The memrefs of one function that may be views of the same allocation. */
export class Family {
  private parent: Family | undefined = undefined;
  private facts = 0;

  get leader(): Family {
    let family: Family = this;
    while (family.parent) {
      family.parent = family.parent.parent ?? family.parent;
      family = family.parent;
    }
    return family;
  }

  is(fact: keyof typeof FACTS): boolean {
    return (this.leader.facts & FACTS[fact]) !== 0;
  }

  /** Returns whether that is news. */
  mark(fact: keyof typeof FACTS): boolean {
    const isNew = !this.is(fact);
    this.leader.facts |= FACTS[fact];
    return isNew;
  }

  /** Returns whether that is news. */
  join(other: Family): boolean {
    const [ours, theirs] = [this.leader, other.leader];
    if (ours === theirs) return false;
    ours.facts |= theirs.facts;
    theirs.parent = ours;
    return true;
  }
}

/** Who frees a function's result: always the caller, never the caller, or whoever an added `i1` result says. */
export type Handover = "always" | "never" | "flagged";

interface Boundary {
  readonly model: FunctionModel;
  readonly results: readonly Family[];
  /** Callers that cannot be seen rely on the signature. */
  readonly escapes: boolean;
}

/** Divides the memrefs of a module into families, and finds those that automatic deallocation is to free. */
export class BufferFamilies {
  private readonly families = new Map<Value, Family>();
  private readonly boundaries = new Map<Operation | undefined, Boundary>();
  private readonly symbols = new SymbolTables();
  private readonly usedAsValues: readonly Operation[];

  constructor(root: Operation) {
    const constants = collect(root, func.Constant);
    this.usedAsValues = [...new Set(constants.flatMap((op) => this.symbols.lookup(op.operation, op.value) ?? []))];
    const nodes = new CallGraph(root).components().flat();
    const lone = FunctionLike.match(root);
    const calls: Operation[] = [];
    for (const { model, escapes } of lone ? [{ model: lone, escapes: true }] : nodes) {
      const results = model.type.results.map(() => new Family());
      this.boundaries.set(model.operation, { model, results, escapes });
      walk(model.body, (op) => {
        if (op.hasTrait(ReturnLike) && op.parentRegion === model.body) {
          for (const { value, index } of op.operandUses)
            if (memref.isMemRef(value)) results[index].join(this.of(value));
        } else if (CallLike.match(op)) calls.push(op);
        else this.scan(op);
      });
    }
    for (let hasGrown = true; hasGrown; ) hasGrown = calls.filter((call) => this.follow(call)).length > 0;
  }

  get functions(): FunctionModel[] {
    return [...this.boundaries.values()].map(({ model }) => model);
  }

  of(value: Value): Family {
    const family = this.families.get(value) ?? new Family();
    this.families.set(value, family);
    return family.leader;
  }

  /** The family of a value that may have to be freed. */
  managed(value: Value): Family | undefined {
    const family = this.families.get(value)?.leader;
    return family?.is("owned") && !family.is("manual") ? family : undefined;
  }

  get hasManaged(): boolean {
    return [...this.families.keys()].some((value) => this.managed(value));
  }

  /** For a function, who frees each of its results. */
  handovers(fn: Operation): Handover[] {
    const boundary = this.boundaries.get(fn);
    return boundary?.results.map((_, i) => this.handover(boundary, i)) ?? [];
  }

  /** For a call, who frees each of its results. The ABI makes that the caller of an external function. */
  received(call: Operation): Handover[] {
    const [callee] = this.calleesOf(call);
    return this.boundaries.has(callee) && callee ? this.handovers(callee) : call.results.map(() => "always");
  }

  private handover({ model, results, escapes }: Boundary, index: number): Handover {
    const family = results[index].leader;
    if (!family.is("owned") || family.is("manual")) return "never";
    const others = [...model.body.entry.arguments.filter(memref.isMemRef).map((each) => this.of(each)), ...results];
    const isMixed = family.is("foreign") || others.filter(({ leader }) => leader === family).length > 1;
    return isMixed ? (escapes ? "never" : "flagged") : "always";
  }

  private calleesOf(call: Operation): (Operation | undefined)[] {
    const callee = CallLike.match(call)?.callee;
    if (callee instanceof SymbolRefAttr) return [this.symbols.lookup(call, callee)];
    const candidates = this.usedAsValues.filter((fn) => FunctionLike.match(fn)?.type === callee?.type);
    return candidates.length > 0 ? candidates : [undefined];
  }

  private scan(op: Operation): void {
    const view = ViewLike.match(op);
    const isChoice = arith.Select.is(op) || memref.Realloc.is(op);
    for (const use of op.operandUses) {
      if (!memref.isMemRef(use.value)) continue;
      const aliases = view?.source === use.value ? [view.view] : isChoice ? op.results : destinations(use);
      for (const alias of aliases ?? []) this.of(use.value).join(this.of(alias));
      // Buffers are told apart by their aligned pointers, which `memref.view` moves.
      if (memref.View.is(op) || !(aliases || isPassingUse(use))) this.of(use.value).mark("manual");
    }
    const isAllocation = memref.Alloc.is(op) || memref.Realloc.is(op);
    const made = edgesOf(op) ? [] : [...op.regions.flatMap(({ blocks }) => blocks[0]?.arguments ?? []), ...op.results];
    for (const value of made.filter(memref.isMemRef)) {
      if (isAllocation) this.of(value).mark(op.attribute(MANUAL_DEALLOCATION) ? "manual" : "owned");
      else if (value !== view?.view && !isChoice) this.of(value).mark("foreign");
    }
  }

  /** Tells a call's operands and results what is known of the callee's. Returns whether any of that is news. */
  private follow(call: Operation): boolean {
    const args = CallLike.match(call)?.arguments.map(({ value }) => value) ?? [];
    const results = call.results.filter(memref.isMemRef);
    if (results.length === 0 && !args.some(memref.isMemRef)) return false;
    const callees = this.calleesOf(call);
    const news = callees.flatMap((callee) => {
      const boundary = this.boundaries.get(callee);
      if (boundary) return this.mirror(boundary, args, results, callees.length > 1);
      const affected = callee ? results : [...args.filter(memref.isMemRef), ...results];
      return affected.map((value) => this.of(value).mark(callee ? "owned" : "manual"));
    });
    return news.includes(true);
  }

  private mirror(callee: Boundary, args: readonly Value[], results: readonly Value[], isOneOfMany: boolean): boolean[] {
    const parameters = callee.model.body.entry.arguments;
    const pairs = [
      ...args.flatMap((value, i) => (memref.isMemRef(value) ? [[this.of(value), this.of(parameters[i])]] : [])),
      ...results.map((value) => [this.of(value), callee.results[value.index].leader]),
    ];
    const news = pairs.map(([ours, theirs]) => theirs.is("manual") && ours.mark("manual"));
    for (const result of results) {
      const [ours, theirs] = [this.of(result), callee.results[result.index].leader];
      const aliases = pairs.filter(([, inner]) => inner === theirs);
      for (const [alias] of aliases) news.push(ours.join(alias));
      for (const fact of ["owned", "foreign"] as const) news.push(theirs.is(fact) && ours.mark(fact));
      // Without a flag, a caller cannot know whether it owns such a result.
      const isMixed = theirs.is("foreign") || aliases.length > 1;
      news.push(isMixed && (isOneOfMany || (callee.escapes && theirs.is("owned"))) && ours.mark("manual"));
    }
    return news;
  }
}

/** Whether an op is done with a buffer when it ends. */
function isPassingUse({ owner, value }: Use): boolean {
  if (memref.Dim.is(owner) || memref.Rank.is(owner) || memref.Prefetch.is(owner)) return true;
  const effects = ownEffects(owner)?.filter((effect) => effect.value === value) ?? [];
  const mayKeep = !ViewLike.match(owner) && owner.results.some((each) => memref.isMemRef(each) || isTensor(each.type));
  return effects.length > 0 && effects.every(({ kind }) => kind === "read" || kind === "write") && !mayKeep;
}
