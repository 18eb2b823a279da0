import { memref, scf } from "@terrace-ir/dialect-std";
import { type AffineExpr, type Block, collect, type Operation, type Value } from "@terrace-ir/ir-core";
import type { Access } from "../analysis/access.ts";
import { isSameBuffer } from "../analysis/buffer-flow.ts";
import type { Legality } from "../analysis/legality.ts";
import * as affine from "../ir/index.ts";
import { formToExpr } from "../ir/linear-form.ts";
import { defineLoopPass } from "./loop-pass.ts";

/** An access, with each subscript split into what varies and a constant. Equal parts that vary are one object. */
interface Place extends Access {
  readonly parts: readonly { readonly base: AffineExpr; readonly offset: bigint }[] | undefined;
}

/** An affine load or store, with the value that is in memory after it. */
interface Known {
  readonly access: Place;
  readonly value: Value;
}

/** Each write is held against all that is known, so only the latest places are kept. */
const MAX_KNOWN = 64;
/** How many questions for `Legality` one op may raise. Past that, it is taken to disturb all that it may alias. */
const MAX_QUESTIONS = 32;

/** How far the second place lies from the first in each dimension, where that is constant. */
function offsets(a: Place, b: Place): (bigint | undefined)[] | undefined {
  const [first, second] = [a.parts, b.parts];
  if (!first || !second || !a.memref || !isSameBuffer(a.memref, b.memref)) return undefined;
  return second.map(({ base, offset }, d) => (base === first[d].base ? offset - first[d].offset : undefined));
}

function isSamePlace(a: Known, b: Known): boolean {
  return a.value.type === b.value.type && (offsets(a.access, b.access)?.every((offset) => offset === 0n) ?? false);
}

/** Whether the op runs its regions at once, and they see the values and the memory around it. */
function isTransparent(op: Operation): boolean {
  return [affine.For, affine.If, affine.Parallel, scf.For, scf.If, scf.While].some((kind) => kind.is(op));
}

class Forwarding {
  private readonly inputs = new affine.Inputs();
  private questions = 0;

  constructor(private readonly legality: Legality) {}

  /** Goes through a block with the places whose values are known on entry. */
  visit(block: Block, onEntry: readonly Known[]): void {
    let known = onEntry;
    /** The stores of this block that nothing has read yet. */
    let unread: readonly Known[] = [];
    for (const op of block.operations) {
      const accesses = known.length + unread.length > 0 || op.regions.length === 0 ? this.placesIn(op) : [];
      this.questions = 0;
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

  private placesIn(op: Operation): Place[] {
    const split = (subscript: AffineExpr) => {
      const { terms, constant } = affine.linearForm(subscript);
      return { base: formToExpr({ terms, constant: 0n }), offset: constant };
    };
    return this.legality
      .accessesIn(op)
      .map((access) => ({ ...access, parts: access.subscripts && this.inputs.results(access.subscripts).map(split) }));
  }

  /** An op whose effects are not known is listed as a write of any memory, and may read it too. */
  private disturbs(access: Place, kind: Access["kind"], { access: place }: Known): boolean {
    const { legality } = this;
    const mayBeKind = access.kind === kind || (kind === "read" && !access.subscripts);
    if (!mayBeKind || !legality.mayAlias(place.memref, access.memref)) return false;
    const isApart = offsets(place, access)?.some(
      (offset, d) => offset !== undefined && (offset >= place.extents[d] || -offset >= access.extents[d]),
    );
    if (isApart && place.memref && legality.aliasing.hasDistinctElements(place.memref)) return false;
    return ++this.questions > MAX_QUESTIONS || legality.mayMeet(place, access);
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
