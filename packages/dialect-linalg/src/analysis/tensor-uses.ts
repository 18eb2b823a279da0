import { memref } from "@terrace-ir/dialect-std";
import {
  BranchLike,
  CallLike,
  MemRefType,
  type Operation,
  type Region,
  Terminator,
  type Use,
  type Value,
  ViewLike,
  walk,
} from "@terrace-ir/ir-core";
import { Bufferizable, type TensorAccess } from "../ir/bufferization/index.ts";
import { isTensor } from "../ir/tensor/index.ts";
import { edgesOf, type Repetition, type Timeline } from "./timeline.ts";

/** What a function does with the buffers of its tensor arguments. Its other tensor results are new buffers. */
export interface FunctionSummary {
  readonly reads: ReadonlySet<number>;
  readonly writes: ReadonlySet<number>;
  /** For each result that is the buffer of an argument, which one. */
  readonly ties: ReadonlyMap<number, number>;
  /** For each result that may lie in the buffers of some arguments, which ones. */
  readonly sources: ReadonlyMap<number, ReadonlySet<number>>;
}

/** The summary of what a call calls. Nothing where calls are not bufferized. */
export type Callees = (call: Operation) => FunctionSummary | undefined;

export function tensorUses(op: Operation): Use[] {
  return op.operandUses.filter(({ value }) => isTensor(value.type));
}

/** The block arguments and results that an operand is passed on to by control flow. Nothing for other operands. */
export function destinations(use: Use): Value[] | undefined {
  const { owner } = use;
  const branch = owner.successors.length > 0 ? BranchLike.match(owner) : undefined;
  const edges = branch
    ? owner.successors.map((block, i) => ({ operands: branch.successorOperands(i), inputs: block.arguments }))
    : edgesOf(owner.hasTrait(Terminator) ? owner.parentOp : owner);
  const inputs = edges?.flatMap(({ operands, inputs }) => {
    const position = use.index - (operands[0]?.index ?? 0);
    return operands[position] === use ? [inputs[position]] : [];
  });
  return inputs?.length ? inputs : undefined;
}

/** The ops that use a buffer or a view of it. Nothing if the buffer may be reached in other ways too. */
export function bufferUses(buffer: Value): Use[] | undefined {
  const uses = buffer.uses;
  for (const { owner, value } of uses) {
    const view = ViewLike.match(owner);
    if (view?.source === value) for (const use of view.view.uses) uses.push(use);
    else if (owner.hasTrait(Terminator) || owner.results.some(memref.isMemRef)) return undefined;
    else if (owner.operands.some(({ type }) => type instanceof MemRefType && type.elementType === value.type))
      return undefined;
  }
  return uses;
}

/** The buffer that a view, or a view of views, looks at. */
export function baseBuffer(buffer: Value): Value {
  for (let view = ViewLike.match(buffer.definingOp); view; view = ViewLike.match(buffer.definingOp)) {
    buffer = view.source;
  }
  return buffer;
}

/** A use that needs a tensor's contents. */
export interface Read {
  readonly use: Use;
  /** Where the use can come again for the same value. */
  readonly repetition: Repetition | undefined;
  /** The last point of the timeline at which the contents must be intact for it. */
  readonly until: number;
}

const READS: TensorAccess = { reads: true };

/** Which uses in a function need the contents of their tensor, themselves or through a value that they pass it to. */
export class TensorUses {
  private readonly accesses = new Map<Use, TensorAccess>();
  private readonly reading = new Set<Use>();

  constructor(
    body: Region,
    private readonly timeline: Timeline,
    callees: Callees,
  ) {
    const sources = new Map<Value, Use[]>();
    walk(body, (op) => {
      for (const use of tensorUses(op)) {
        const passedOn = destinations(use);
        const access = passedOn ? {} : accessOf(use, callees);
        this.accesses.set(use, access);
        if (access.reads) this.reading.add(use);
        for (const value of passedOn ?? [...(access.same ?? []), ...(access.views ?? [])]) {
          // What an op overwrites does not show in its result.
          if (!access.writes) sources.get(value)?.push(use) ?? sources.set(value, [use]);
        }
      }
    });
    for (const { value } of this.reading) {
      for (const use of sources.get(value) ?? []) this.reading.add(use);
      sources.delete(value);
    }
  }

  access(use: Use): TensorAccess {
    return this.accesses.get(use) ?? READS;
  }

  isReading(use: Use): boolean {
    return this.reading.has(use);
  }

  /** The reads of a tensor, or of the buffer that `to_buffer` gave, the latest first. */
  readsOf(value: Value): Read[] {
    const uses = memref.isMemRef(value) ? (bufferUses(value) ?? []) : value.uses.filter((use) => this.reading.has(use));
    const reads = uses.map((use) => {
      const repetition = this.timeline.reusing(use.owner, value);
      return { use, repetition, until: repetition?.end ?? this.timeline.start(use.owner) };
    });
    return reads.sort((a, b) => b.until - a.until);
  }
}

function accessOf(use: Use, callees: Callees): TensorAccess {
  const { owner } = use;
  const model = Bufferizable.match(owner);
  if (model) return model.access?.(use) ?? READS;
  const call = CallLike.match(owner);
  const summary = call && callees(owner);
  if (!summary) return READS;
  const argument = call.arguments.indexOf(use);
  const same = owner.results.filter(({ index }) => summary.ties.get(index) === argument);
  const views = owner.results.filter(({ index }) => summary.sources.get(index)?.has(argument));
  return { reads: summary.reads.has(argument), writes: summary.writes.has(argument), same, views };
}
