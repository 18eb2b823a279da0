import { func, memref } from "@terrace-ir/dialect-std";
import {
  BranchLike,
  type CallGraph,
  type Operation,
  RegionBranchLike,
  ReturnLike,
  symbolVisibility,
  Terminator,
  UnrealizedConversionCast,
  type Use,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as device from "../ir/device.ts";

/** Whether memory can be reached, after an op, in a way that names no memref of the same allocation. */
export function losesTrack(op: Operation): boolean {
  if (memref.ExtractAlignedPointerAsIndex.is(op) || memref.View.is(op)) return true;
  if (memref.Load.is(op) || memref.Store.is(op)) return memref.isMemRef(op.results[0] ?? op.operand(0));
  return UnrealizedConversionCast.is(op) || !op.definition.isRegistered;
}

/** A buffer, or the name of a global. */
type Member = Value | string;

/** Sorts the host's memrefs into classes, such that two that may be views of one allocation are in the same class. */
export class Sharing {
  private readonly parents = new Map<Member, Member>();
  private readonly shared: Set<Member>;
  private readonly untracked: Set<Member>;

  constructor(graph: CallGraph) {
    const [shared, untracked]: Member[][] = [[], []];
    const direct = new Set<Operation>();
    for (const { model, callers, escapes } of graph.functions) {
      const args = model.body.entry.arguments;
      const exits = model.body.blocks.map((block) => block.terminator).filter((op) => op.hasTrait(ReturnLike));
      for (const { operation, call } of callers) {
        direct.add(operation);
        this.pair(call.arguments, args);
        for (const exit of exits) this.pair(exit.operandUses, operation.results);
      }
      // Outside callers may pass arrays that are on the device already.
      if (escapes) shared.push(...args, ...exits.flatMap((exit) => exit.operands));
    }
    for (const { model } of graph.functions) {
      walk(model.body, (op) => {
        const buffers = [...op.operands, ...op.results].filter(memref.isMemRef);
        if (device.Launch.is(op)) shared.push(...buffers);
        else if (!direct.has(op)) this.follow(op, buffers);
        if (func.CallIndirect.is(op)) shared.push(...buffers);
        // Nothing tells when stack memory ends.
        if (losesTrack(op) || memref.Alloca.is(op) || func.CallIndirect.is(op)) untracked.push(...buffers);
      });
    }
    const named = graph.functions.filter(
      ({ model, escapes }) => escapes && symbolVisibility(model.operation) === "private",
    );
    untracked.push(...named.flatMap(({ model }) => model.body.entry.arguments));
    [this.shared, this.untracked] = [shared, untracked].map(
      (members) => new Set(members.map((each) => this.find(each))),
    );
  }

  /** Whether the device may have a copy of the memory. */
  isShared(buffer: Value): boolean {
    return memref.isMemRef(buffer) && this.shared.has(this.find(buffer));
  }

  /** Whether every access of the memory, and its end, can be seen. Otherwise it must not stay on the device. */
  isTracked(buffer: Value): boolean {
    return !this.untracked.has(this.find(buffer));
  }

  private follow(op: Operation, buffers: readonly Value[]): void {
    const edges = op.regions.length > 0 ? RegionBranchLike.match(op)?.edges : undefined;
    const branch = op.successors.length > 0 ? BranchLike.match(op) : undefined;
    const global = memref.GetGlobal.match(op);
    if (edges) for (const { operands, inputs } of edges) this.pair(operands, inputs);
    else if (branch)
      for (const [i, block] of op.successors.entries()) this.pair(branch.successorOperands(i), block.arguments);
    else if (global) this.join(global.result, global.name);
    else if (!op.hasTrait(Terminator)) {
      const blocks = op.regions.flatMap((region) => region.blocks);
      const inner = blocks
        .flatMap((block) => [...block.arguments, ...(block.last?.operands ?? [])])
        .filter(memref.isMemRef);
      if (op.results.some(memref.isMemRef) || inner.length > 0)
        for (const each of [...buffers, ...inner]) this.join(each, buffers[0] ?? inner[0]);
    }
  }

  private pair(operands: readonly Use[], inputs: readonly Value[]): void {
    for (const [i, { value }] of operands.entries()) if (memref.isMemRef(value)) this.join(value, inputs[i]);
  }

  private join(one: Member, other: Member): void {
    const [child, parent] = [this.find(one), this.find(other)];
    if (child !== parent) this.parents.set(child, parent);
  }

  private find(member: Member): Member {
    const path = [member];
    for (let next = this.parents.get(member); next !== undefined; next = this.parents.get(next)) path.push(next);
    const root = path.pop() ?? member;
    for (const each of path) this.parents.set(each, root);
    return root;
  }
}
