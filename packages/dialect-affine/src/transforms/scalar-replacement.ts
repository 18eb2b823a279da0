import { memref, scf } from "@terrace-ir/dialect-std";
import { type Block, collect, type Operation, type Value } from "@terrace-ir/ir-core";
import type { Access } from "../analysis/access.ts";
import { isSameBuffer } from "../analysis/buffer-flow.ts";
import type { Legality } from "../analysis/legality.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";

/** An affine load or store, with the value that is in memory after it. */
interface Known {
  readonly access: Access;
  readonly value: Value;
}

/** Each write is held against all that is known, so only the latest places are kept. */
const MAX_KNOWN = 64;

/** How far the second access lies from the first in each dimension, where that is constant. */
function offsets(a: Access, b: Access): (bigint | undefined)[] | undefined {
  if (!a.memref || !isSameBuffer(a.memref, b.memref) || !a.subscripts || !b.subscripts) return undefined;
  const inputs = new affine.Inputs();
  const first = inputs.results(a.subscripts);
  return inputs.results(b.subscripts).map((subscript, d) => affine.constantDifference(subscript, first[d]));
}

function isSamePlace(a: Known, b: Known): boolean {
  return a.value.type === b.value.type && (offsets(a.access, b.access)?.every((offset) => offset === 0n) ?? false);
}

/** Whether the op runs its regions at once, and they see the values and the memory around it. */
function isTransparent(op: Operation): boolean {
  return [affine.For, affine.If, affine.Parallel, scf.For, scf.If, scf.While].some((kind) => kind.is(op));
}

class Forwarding {
  constructor(private readonly legality: Legality) {}

  /** Goes through a block with the places whose values are known on entry. */
  visit(block: Block, onEntry: readonly Known[]): void {
    let known = onEntry;
    /** The stores of this block that nothing has read yet. */
    let unread: readonly Known[] = [];
    for (const op of block.operations) {
      const accesses = known.length + unread.length > 0 || op.regions.length === 0 ? this.legality.accessesIn(op) : [];
      const value = affine.MemoryAccess.match(op)?.value;
      const here = value && accesses[0].subscripts ? { access: accesses[0], value } : undefined;
      const earlier = here && known.find((each) => isSamePlace(each, here));
      if (earlier && here.access.kind === "read") {
        op.replaceWith([earlier.value]);
        continue;
      }
      const overwritten = here?.access.kind === "write" ? unread.find((each) => isSamePlace(each, here)) : undefined;
      const survives = (kind: Access["kind"]) => (each: Known) =>
        each !== overwritten && !accesses.some((access) => this.disturbs(access, kind, each));
      known = known.filter(survives("write"));
      unread = unread.filter(survives("read"));
      overwritten?.access.op.erase();
      if (here) known = [here, ...known.slice(0, MAX_KNOWN)];
      if (here?.access.kind === "write") unread = [here, ...unread.slice(0, MAX_KNOWN)];
      for (const { blocks } of op.regions)
        for (const inner of blocks) this.visit(inner, isTransparent(op) ? known : []);
    }
  }

  /** An op whose effects are not known is listed as a write of any memory, and may read it too. */
  private disturbs(access: Access, kind: Access["kind"], { access: place }: Known): boolean {
    const mayBeKind = access.kind === kind || (kind === "read" && !access.subscripts);
    return mayBeKind && this.legality.mayMeet(place, access);
  }
}

/** Erases a local buffer that is only ever written, with its stores. */
function eraseIfUnread(buffer: Value): void {
  const isHarmless = (user: Operation): boolean => {
    const access = affine.MemoryAccess.match(user);
    return memref.Dealloc.is(user) || (access?.isWrite === true && access.value !== buffer);
  };
  if (!buffer.users.every(isHarmless)) return;
  for (const user of buffer.users) user.erase();
  buffer.definingOp?.erase();
}

/**
 * Replaces each affine load whose value an earlier store or load still holds, and erases the stores that are overwritten
 * unread and the local buffers that nothing reads.
 */
export function forwardStores(root: Operation, legality: Legality): void {
  const forwarding = new Forwarding(legality);
  for (const { blocks } of root.regions) for (const block of blocks) forwarding.visit(block, []);
  for (const kind of [memref.Alloc, memref.Alloca]) for (const view of collect(root, kind)) eraseIfUnread(view.memref);
}

export const scalarReplacement = defineLoopPass({
  name: "affine-scalrep",
  summary: "Forwards stores to loads, and removes repeated loads, dead stores and buffers that nothing reads.",
  run: (root, _, legality) => forwardStores(root, legality),
});
