import { memref } from "@terrace-ir/dialect-std";
import {
  CallLike,
  type FunctionModel,
  type Operation,
  type Region,
  type RegionEdge,
  ReturnLike,
  reversePostOrder,
  type Use,
  type Value,
} from "@terrace-ir/ir-core";
import { Bufferizable, ToBuffer, ToTensor } from "../ir/bufferization/index.ts";
import { isTensor } from "../ir/tensor/index.ts";
import { type Place, placeIn, samePlace } from "./places.ts";
import { type Allocation, FOREIGN, newStorage, type Storage, StorageMap } from "./storage.ts";
import {
  baseBuffer,
  bufferUses,
  type Callees,
  destinations,
  type FunctionSummary,
  TensorUses,
  tensorUses,
} from "./tensor-uses.ts";
import { controlOf, edgesOf, Timeline } from "./timeline.ts";

// One walk along the timeline. A write goes in place unless a tensor that lies in the same memory is read later.
//
// What crosses a loop's edge, a branch or a return is *moved*: it must be the only tensor still needed in its memory,
// or it is copied. So each carried tensor, block argument and result has its memory to itself, and loops and calls can
// be analysed apart from what is around them.

export interface InPlaceOptions {
  readonly callees: Callees;
  /** Whether the function may write an argument. */
  readonly isOwned: (argument: number) => boolean;
  /** Whether the function returns buffers. If not, its returns only read. */
  readonly returnsBuffers: boolean;
  /** Its summary must then only grow from one plan to the next, so no result is promised to be an argument. */
  readonly isRecursive: boolean;
  /** All its callers can then be told at run time whether a result is new or an argument. */
  readonly isPrivate: boolean;
  /** Copies at every write instead. */
  readonly alwaysCopy: boolean;
}

export interface InPlacePlan {
  /** For each operand that gets a new buffer, whether the contents must be copied into it. */
  readonly copies: ReadonlyMap<Use, boolean>;
  /** For each argument or result of a loop that is always the buffer of an initial value, that operand. */
  readonly ties: ReadonlyMap<Value, Use>;
  readonly summary: FunctionSummary;
}

/** Decides which tensor operands of a function are updated in place. It leaves the IR alone. */
export function planInPlace(fn: FunctionModel, options: InPlaceOptions): InPlacePlan {
  return new Planner(fn, options).run();
}

/** A tensor that may lie in more allocations than this is copied, which keeps long chains of choices linear. */
const MAX_ALLOCATIONS = 16;

const isTensorValue = ({ type }: Value): boolean => isTensor(type);

function lend(allocations: readonly Allocation[], change: number): void {
  for (const allocation of allocations) allocation.loans += change;
}

/** The memory lives on under another name, so this one must never write it again. */
function retire({ allocations }: Storage): void {
  for (const allocation of allocations) allocation.isWritable = false;
}

class Planner {
  private readonly timeline: Timeline;
  private readonly uses: TensorUses;
  private readonly storage: StorageMap;
  private readonly ties = new Map<Value, Use>();
  private readonly resultTies = new Map<number, number>();
  private readonly resultSources = new Map<number, Set<number>>();
  /** The operands whose buffer a result may be. */
  private readonly shares = new Map<Value, [use: Use, storage: Storage][]>();
  /** Memory from before this point is shared by concurrent runs of the region, so none may write it. */
  private fence = FOREIGN;

  constructor(
    private readonly fn: FunctionModel,
    private readonly options: InPlaceOptions,
  ) {
    this.timeline = new Timeline(fn.body);
    this.uses = new TensorUses(fn.body, this.timeline, options.callees);
    this.storage = new StorageMap(this.timeline, this.uses);
  }

  run(): InPlacePlan {
    const parameters = this.fn.body.entry.arguments.filter(isTensorValue);
    for (const each of parameters) this.storage.define(each, newStorage(FOREIGN, this.options.isOwned(each.index)));
    this.region(this.fn.body);
    const those = (condition: (each: Value) => boolean) => new Set(parameters.filter(condition).map((p) => p.index));
    const summary = {
      reads: those((each) => this.uses.readsOf(each).length > 0),
      writes: those((each) => this.storage.of(each).allocations[0].isWritten),
      ties: this.resultTies,
      sources: this.resultSources,
    };
    return { copies: this.storage.copies, ties: this.ties, summary };
  }

  private region(region: Region): void {
    for (const block of reversePostOrder(region)) {
      for (const argument of block.arguments.filter(isTensorValue)) {
        if (this.storage.has(argument)) continue;
        const isMoved = !block.isEntry || edgesOf(region.parentOp) !== undefined;
        this.storage.define(argument, isMoved ? newStorage(this.timeline.start(block)) : newStorage(FOREIGN, false));
      }
      for (let op = block.first; op; op = op.next) this.operation(op);
    }
  }

  private operation(op: Operation): void {
    const uses = tensorUses(op);
    const edges = edgesOf(op);
    if (edges && (controlOf(op) === "loop" || uses.length > 0)) this.loop(op, edges, uses);
    else if (uses.length > 0 && destinations(uses[0])) this.passOn(op, uses);
    else if (op.hasTrait(ReturnLike) && op.parentRegion === this.fn.body) this.leave(uses);
    else if (uses.length > 0 || op.regions.length > 0 || op.results.some(isTensorValue)) this.compute(op, uses);
  }

  /** Claims each operand for one op, so that no two get the same memory. */
  private claimAll(uses: readonly Use[], claim: (use: Use) => Storage): Map<Use, Storage> {
    const claimed = new Map<Use, Storage>();
    for (const use of uses) {
      const storage = claim(use);
      lend(storage.allocations, 1);
      claimed.set(use, storage);
    }
    for (const { allocations } of claimed.values()) lend(allocations, -1);
    return claimed;
  }

  private write(use: Use): Storage {
    const own = this.storage.of(use.value);
    const { replaces } = this.uses.access(use);
    const place: Place = replaces ? placeIn(own.place, replaces.slice) : own.place;
    if (this.options.alwaysCopy) return { ...this.storage.copy(use), hasContents: true };
    const isDone = replaces && samePlace(this.storage.of(replaces.source).place, place);
    if (replaces && !isDone)
      this.storage.preferCopying(
        use.owner.operandUses.find(({ value }) => value === replaces.source),
        use,
        this.fence,
        place,
      );
    const storage = isDone ? own : this.storage.claim(use, this.fence, place);
    if (!isDone) for (const allocation of storage.allocations) allocation.isWritten = true;
    return { ...storage, hasContents: true };
  }

  private compute(op: Operation, uses: readonly Use[]): void {
    const writing = uses.filter((use) => this.uses.access(use).writes);
    const written = this.claimAll(writing, (use) => this.write(use));
    for (const use of uses) {
      const { same = [], views = [], slice } = this.uses.access(use);
      const storage = written.get(use) ?? this.storage.of(use.value);
      for (const value of same) {
        if (value.argumentOf) this.enter(value, storage, written.has(use));
        else this.share(value, use, storage);
      }
      for (const view of views) this.share(view, use, { ...storage, place: placeIn(storage.place, slice) });
    }
    const lent = [...written.values()].flatMap(({ allocations }) => allocations);
    const { fence } = this;
    lend(lent, 1);
    if (op.regions.length > 0 && controlOf(op) === "concurrent") this.fence = this.timeline.start(op) + 1;
    for (const region of op.regions) this.region(region);
    this.fence = fence;
    lend(lent, -1);

    const buffer = ToBuffer.match(op)?.buffer;
    if (buffer) {
      const storage = written.get(uses[0]) ?? this.storage.of(uses[0].value);
      if (!bufferUses(buffer)) retire(storage);
      this.storage.define(buffer, { ...storage, hasContents: true });
    }
    for (const result of op.results.filter(isTensorValue)) this.storage.define(result, this.resultStorage(op, result));
  }

  /** A region's argument that is the buffer of an operand. If the op writes that, the region may. */
  private enter(argument: Value, storage: Storage, isWritten: boolean): void {
    this.storage.define(argument, isWritten ? newStorage(this.timeline.definedAt(argument)) : storage);
  }

  private share(result: Value, use: Use, storage: Storage): void {
    this.shares.set(result, [...(this.shares.get(result) ?? []), [use, storage]]);
  }

  private resultStorage(op: Operation, result: Value): Storage {
    const birth = this.timeline.start(op);
    const shares = this.shares.get(result);
    if (shares) {
      const [[, first]] = shares;
      const allocations = [...new Set(shares.flatMap(([, each]) => each.allocations))];
      if (allocations.length <= MAX_ALLOCATIONS || shares.length === 1) {
        const place = shares.every(([, each]) => samePlace(each.place, first.place)) ? first.place : {};
        return { allocations, place, hasContents: shares.some(([, each]) => each.hasContents) };
      }
      for (const [use] of shares) this.storage.copy(use);
      return newStorage(birth);
    }
    const cast = ToTensor.match(op);
    if (cast?.restrict) return this.adopt(cast.buffer, cast.writable);
    const model = Bufferizable.match(op);
    if (model?.results === "read-only") return newStorage(FOREIGN, false);
    if (model || (CallLike.match(op) && this.options.callees(op))) return newStorage(birth, true, !model?.results);
    // An op that stays on tensors may later be found to return any of its operands.
    for (const { value } of tensorUses(op)) retire(this.storage.of(value));
    return newStorage(FOREIGN, false);
  }

  /** The storage of a buffer that becomes a tensor. */
  private adopt(buffer: Value, isWritable: boolean): Storage {
    const base = baseBuffer(buffer);
    if (!this.storage.has(base)) {
      const isLocal = memref.Alloc.is(base.definingOp) || memref.Realloc.is(base.definingOp);
      return newStorage(isLocal ? this.timeline.definedAt(base) : FOREIGN, isWritable);
    }
    const storage = this.storage.of(base);
    return base === buffer ? storage : { ...storage, place: {} };
  }

  /** The earliest birth of memory that may be moved at an op: nothing that another iteration could see again. */
  private movableSince(op: Operation): number {
    return Math.max(this.timeline.around(op)?.start ?? 0, this.fence);
  }

  private passOn(op: Operation, uses: readonly Use[]): void {
    const parent = op.parentOp;
    const isBranch = op.successors.length > 0;
    if (!isBranch && parent && controlOf(parent) === "choice" && tensorUses(parent).length === 0) {
      for (const use of uses) for (const to of destinations(use) ?? []) this.share(to, use, this.storage.of(use.value));
      return;
    }
    // Of operands that share memory, the last one stays in place. That should be the one that goes back to its slot.
    const staysPut = (use: Use): boolean =>
      destinations(use)?.some((to) => this.storage.has(to) && this.isAt(use, this.storage.of(to).place)) ?? false;
    const ordered = uses.toSorted((a, b) => Number(staysPut(a)) - Number(staysPut(b)));
    const since = Math.max(this.movableSince(op), isBranch || !parent ? 0 : this.timeline.start(parent) + 1);
    const moved = this.claimAll(ordered, (use) => this.storage.claim(use, since));
    if (isBranch) for (const storage of moved.values()) retire(storage);
  }

  private isAt(use: Use, place: Place): boolean {
    return !this.storage.copies.has(use) && samePlace(this.storage.of(use.value).place, place);
  }

  /** A result is an argument's buffer, or may lie in those of some arguments, or is moved. */
  private leave(uses: readonly Use[]): void {
    const { returnsBuffers, isOwned, isRecursive, isPrivate } = this.options;
    if (!returnsBuffers) return;
    const { blocks, entry } = this.fn.body;
    const parameters = entry.arguments.filter((each) => isTensorValue(each) && isOwned(each.index));
    const owners = new Map(parameters.map((each) => [this.storage.of(each).allocations[0], each]));
    const mayTie = !isRecursive && blocks.filter((block) => block.successors.length === 0).length === 1;
    const returned = new Set<Allocation>();
    const moved = uses.filter((use) => {
      const { allocations, place } = this.storage.of(use.value);
      const sources = allocations.flatMap((each) => owners.get(each) ?? []);
      const locals = allocations.filter((each) => !owners.has(each));
      const canMix = locals.every((each) => isPrivate && each.birth !== FOREIGN && !returned.has(each));
      if (sources.length === 0 || !canMix || !allocations.every((each) => each.isWritable)) return true;
      for (const each of locals) returned.add(each);
      const [first] = sources;
      if (mayTie && first.type === use.value.type && samePlace(place, this.storage.of(first).place)) {
        this.resultTies.set(use.index, first.index);
      } else {
        const known = this.resultSources.get(use.index) ?? [];
        this.resultSources.set(use.index, new Set([...known, ...sources.map(({ index }) => index)]));
      }
      return false;
    });
    this.claimAll(moved, (use) => this.storage.claim(use, 0));
  }

  private loop(op: Operation, edges: readonly RegionEdge[], inits: readonly Use[]): void {
    const lent = inits.flatMap(({ value }) => this.storage.of(value).allocations);
    lend(lent, 1);
    for (const region of op.regions) this.region(region);
    lend(lent, -1);

    this.tie(edges, op);
    const carried = [...new Set(edges.flatMap(({ to, inputs }) => (to ? inputs : [])))];
    const isTied = (init: Use): boolean => destinations(init)?.every((to) => this.ties.get(to) === init) ?? false;
    const changed = new Set<Use | undefined>();
    for (const argument of carried.filter(isTensorValue)) {
      const [{ isWritten, isWritable }] = this.storage.of(argument).allocations;
      if (isWritten || !isWritable) changed.add(this.ties.get(argument));
    }
    const writing = inits.filter((init) => !isTied(init) || changed.has(init));
    const written = this.claimAll(writing, (init) => this.write(init));

    let birth = this.timeline.start(op);
    for (const [init, storage] of written) {
      if (isTied(init)) continue;
      retire(storage);
      birth = Math.min(birth, ...storage.allocations.map((each) => each.birth));
    }
    for (const result of op.results.filter(isTensorValue)) {
      const init = this.ties.get(result);
      this.storage.define(result, init ? (written.get(init) ?? this.storage.of(init.value)) : newStorage(birth));
    }
  }

  /** Finds the arguments and results of a loop that only one initial value can reach, always in the same place. */
  private tie(edges: readonly RegionEdge[], op: Operation): void {
    const incoming = new Map<Value, Use[]>();
    for (const { operands, inputs } of edges) {
      for (const [i, input] of inputs.entries()) {
        if (isTensorValue(input)) incoming.set(input, [...(incoming.get(input) ?? []), operands[i]]);
      }
    }
    const argumentAt = new Map<Place, Value>();
    for (const input of incoming.keys()) if (input.argumentOf) argumentAt.set(this.storage.of(input).place, input);
    for (const input of incoming.keys()) {
      const origins = new Set<Use | undefined>();
      const reached = new Set([input]);
      for (const each of reached) {
        for (const use of incoming.get(each) ?? []) {
          const isPassed = use.owner !== op && !this.storage.copies.has(use);
          const argument = isPassed ? argumentAt.get(this.storage.of(use.value).place) : undefined;
          if (argument) reached.add(argument);
          else origins.add(use.owner === op ? use : undefined);
        }
        if (origins.size > 1) break;
      }
      const [origin] = origins;
      if (origin && origins.size === 1) this.ties.set(input, origin);
    }
  }
}
