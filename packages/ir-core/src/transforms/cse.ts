import { sameItems } from "../builtin/type.ts";
import { AltersBody, Commutative, IsolatedFromAbove, Terminator } from "../define/traits.ts";
import { effectsOf, everyEffect, isDead, isEffectFree } from "../interfaces/effects.ts";
import type { Block } from "../ir/block.ts";
import { DominatorTree, isGraphRegion } from "../ir/dominance.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";
import { definePass } from "../passes/pass.ts";

export const cse = definePass({
  name: "cse",
  summary: "Replaces each op with an equal one that has already run.",
  run(op) {
    for (const region of op.regions) new Eliminator().region(region);
  },
});

/** Whether two ops compute the same, where `paired` says which values inside them correspond. */
function areEquivalent(a: Operation, b: Operation, paired?: Map<Value, Value>): boolean {
  if (a.definition !== b.definition || a.attributes.length !== b.attributes.length || a.successors.length > 0)
    return false;
  if (!a.attributes.every(({ name, value }, i) => name === b.attributes[i].name && value === b.attributes[i].value))
    return false;
  const operands = a.operands.map((value) => paired?.get(value) ?? value);
  const swapped = a.hasTrait(Commutative) && sameItems(operands.toReversed(), b.operands);
  if (!(swapped || sameItems(operands, b.operands)) || !pair(a.results, b.results, paired)) return false;
  if (a.regions.length !== b.regions.length) return false;
  const inner = a.regions.length > 0 ? (paired ?? new Map()) : undefined;
  return a.regions.every(({ blocks }, i) => {
    const others = b.regions[i].blocks;
    if (blocks.length !== 1 || others.length !== 1) return blocks.length + others.length === 0;
    const [ours, theirs] = [blocks[0].operations, others[0].operations];
    if (ours.length !== theirs.length || !pair(blocks[0].arguments, others[0].arguments, inner)) return false;
    return ours.every((op, j) => areEquivalent(op, theirs[j], inner));
  });
}

function pair(ours: readonly Value[], theirs: readonly Value[], paired: Map<Value, Value> | undefined): boolean {
  if (ours.length !== theirs.length || ours.some((value, i) => value.type !== theirs[i].type)) return false;
  if (paired) for (const value of ours) paired.set(value, theirs[value.index]);
  return true;
}

/** Walks down the dominator tree with the ops that have run on the way there. */
class Eliminator {
  private readonly known = new Map<number, Operation[]>();
  /** The buckets of the known ops, oldest first. */
  private readonly log: Operation[][] = [];
  private readonly numbers = new Map<object, number>();
  /** For each known op that reads memory, the stretch in which it ran. */
  private readonly stretches = new Map<Operation, number>();

  region(region: Region): void {
    if (region.isEmpty) return;
    const tree = region.blocks.length > 1 ? new DominatorTree(region) : undefined;
    const stack: (Block | number)[] = [region.entry];
    for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
      if (typeof next === "number") {
        while (this.log.length > next) this.log.pop()!.pop();
        continue;
      }
      stack.push(this.log.length);
      this.block(next);
      for (const child of tree?.children(next) ?? []) stack.push(child);
    }
  }

  private block(block: Block): void {
    // Reads are equal only within one stretch of a block in which nothing is written.
    let stretch = this.number({});
    for (const op of block.operations) {
      const isolated = op.hasTrait(IsolatedFromAbove) || op.hasTrait(AltersBody) || !op.definition.isRegistered;
      for (const region of op.regions) (isolated ? new Eliminator() : this).region(region);
      if (isDead(op)) op.erase();
      else if (op.hasTrait(Terminator) || (op.regions.length > 0 && isGraphRegion(block.region!))) continue;
      else if (isEffectFree(op)) this.unify(op, undefined);
      else if (everyEffect(op, ({ kind }) => kind === "read")) this.unify(op, stretch);
      else if (!effectsOf(op)?.every(({ kind }) => kind === "allocate")) stretch = this.number({});
    }
  }

  private unify(op: Operation, stretch: number | undefined): void {
    if (op.results.length === 0) return;
    let hash = this.number(op.definition) + Math.imul(stretch ?? 0, 0x2c1b3c6d) + op.results[0].type.id * 131;
    for (const { value } of op.operandUses) hash += Math.imul(this.number(value) + 1, 0x9e3779b1) >>> 3;
    for (const { value } of op.attributes) hash = Math.imul(hash, 31) + value.id;
    const bucket = this.known.get(hash & 0x3fffffff) ?? [];
    const twin = bucket.find((other) => this.stretches.get(other) === stretch && areEquivalent(op, other));
    if (twin) {
      op.replaceWith(twin.results);
      return;
    }
    if (stretch !== undefined) this.stretches.set(op, stretch);
    bucket.push(op);
    this.known.set(hash & 0x3fffffff, bucket);
    this.log.push(bucket);
  }

  private number(key: object): number {
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.numbers.size;
      this.numbers.set(key, number);
    }
    return number;
  }
}
