import { ensureTerminator } from "../define/terminator.ts";
import { BranchLike, LoopLike, RegionBranchLike } from "../interfaces/control-flow.ts";
import { Promotable, type Slot, SlotAccess } from "../interfaces/slots.ts";
import type { Block } from "../ir/block.ts";
import { Builder } from "../ir/builder.ts";
import { DominatorTree, isGraphRegion } from "../ir/dominance.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";
import { walkPostOrder } from "../ir/walk.ts";
import { definePass } from "../passes/pass.ts";
import { removeDeadArguments } from "./dead-arguments.ts";

export const mem2reg = definePass({
  name: "mem2reg",
  summary: "Turns the stack slots that are only loaded and stored into SSA values, through branches, loops and ifs.",
  on: "function",
  run(root) {
    const { revision } = root.context;
    walkPostOrder(root, (op) => {
      for (const region of op.regions) promoteSlots(region);
    });
    if (root.context.revision !== revision) removeDeadArguments(root);
  },
});

/** Promotes the slots that one region allocates. */
export function promoteSlots(region: Region): void {
  new Promotion(region).run();
}

/** Whether an op runs one of its regions once, and could give more results by yielding more. */
function isChoice(op: Operation): boolean {
  const edges = RegionBranchLike.match(op)?.edges;
  const { results } = op.definition.layout;
  if (!edges || LoopLike.match(op) || results.sizesAttribute || results.fields.at(-1)?.arity !== "variadic")
    return false;
  const skipsRegions = edges.some(({ from, to }) => from === op && !to) && !op.regions.some(({ isEmpty }) => isEmpty);
  const isSimple = ({ blocks }: Region): boolean =>
    blocks.length === 1 || (blocks.length === 0 && op.definition.spec.implicitTerminator !== undefined);
  return !skipsRegions && op.regions.every(isSimple) && edges.every(({ from, to }) => from === op || !to);
}

/** Whether a loop of several regions could pass more values around by giving one more to every list. */
function isCycle(op: Operation): boolean {
  const { operands, results } = op.definition.layout;
  const isOpen = [operands, results].every(({ fields }) => fields.length === 1 && fields[0].arity === "variadic");
  const loop = isOpen && RegionBranchLike.match(op) && LoopLike.match(op);
  return Boolean(loop && !loop.isParallel) && op.regions.every(({ blocks }) => blocks.length === 1);
}

function canCarry(op: Operation): boolean {
  return LoopLike.match(op)?.carry !== undefined || isCycle(op) || isChoice(op);
}

/** All slots go in one walk down the region's dominator tree. */
class Promotion {
  private readonly slots = new Map<Value, Slot>();
  /** The region ops with an access inside, each with the slots that are written there. */
  private readonly writtenIn = new Map<Operation, Set<Slot>>();
  private readonly arguments = new Map<Block, Slot[]>();
  private readonly current = new Map<Slot, Value | undefined>();
  /** What `current` held before each change, to undo on the way back up. */
  private readonly log: [Slot, Value | undefined][] = [];

  constructor(private readonly region: Region) {}

  run(): void {
    const { blocks } = this.region;
    const candidates = blocks.flatMap((block) => block.operations.flatMap((op) => Promotable.match(op) ?? []));
    if (candidates.length === 0 || isGraphRegion(this.region)) return;
    const tree = new DominatorTree(this.region);
    if (!blocks.every((block) => tree.isReachable(block) && block.branches.every((op) => BranchLike.match(op)))) return;
    const frontiers = dominanceFrontiers(tree);
    for (const slot of candidates) if (this.isPromotable(slot)) this.add(slot, tree, frontiers);

    const stack: (Block | number)[] = [this.region.entry];
    for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
      if (typeof next === "number") this.undo(next);
      else {
        stack.push(this.log.length);
        this.flowThrough(next);
        for (const child of tree.children(next)) stack.push(child);
      }
    }
    for (const { definingOp } of this.slots.keys()) definingOp!.erase();
  }

  /** The region ops between an access and the slot's region, innermost first. */
  private enclosing(access: Operation): Operation[] {
    const ops: Operation[] = [];
    for (let op = access; op.parentRegion !== this.region; op = op.parentOp!) ops.push(op.parentOp!);
    return ops;
  }

  private isPromotable({ pointer, type }: Slot): boolean {
    return pointer.users.every((user) => {
      const access = SlotAccess.match(user);
      if (access?.pointer !== pointer || access.stored === pointer) return false;
      if ((access.stored ?? user.results[0]).type !== type) return false;
      return this.enclosing(user).every((op) =>
        access.stored ? canCarry(op) : RegionBranchLike.match(op) || LoopLike.match(op),
      );
    });
  }

  private add(slot: Slot, tree: DominatorTree, frontiers: ReadonlyMap<Block, ReadonlySet<Block>>): void {
    this.slots.set(slot.pointer, slot);
    const home = slot.pointer.block!;
    const defining = new Set<Block>();
    for (const user of slot.pointer.users) {
      const isWrite = SlotAccess.match(user)!.stored !== undefined;
      const enclosing = this.enclosing(user);
      for (const op of enclosing) {
        if (!this.writtenIn.has(op)) this.writtenIn.set(op, new Set());
        if (isWrite) this.writtenIn.get(op)!.add(slot);
      }
      if (isWrite) defining.add((enclosing.at(-1) ?? user).block!);
    }
    const joins = new Set<Block>();
    for (const block of defining) {
      for (const join of frontiers.get(block) ?? []) {
        if (join === home || !tree.dominates(home, join)) continue;
        joins.add(join);
        defining.add(join);
      }
    }
    for (const join of joins) {
      join.addArgument(slot.type, slot.pointer.location);
      if (!this.arguments.get(join)?.push(slot)) this.arguments.set(join, [slot]);
    }
  }

  private read(slot: Slot): Value {
    const value = this.current.get(slot) ?? slot.initialValue(Builder.before(slot.pointer.definingOp!));
    if (!this.current.get(slot)) this.write([slot], [value]);
    return value;
  }

  /** Gives the slots the last of `values`. */
  private write(slots: readonly Slot[], values: readonly Value[]): void {
    slots.forEach((slot, i) => {
      this.log.push([slot, this.current.get(slot)]);
      this.current.set(slot, values[values.length - slots.length + i]);
    });
  }

  private undo(length: number): void {
    for (const [slot, value] of this.log.splice(length).reverse()) this.current.set(slot, value);
  }

  private flowThrough(block: Block): void {
    this.write(this.arguments.get(block) ?? [], block.arguments);
    this.rewrite(block);
    block.successors.forEach((successor, i) => {
      const added = this.arguments.get(successor)?.map((slot) => this.read(slot));
      const branch = BranchLike.match(block.last)!;
      if (added) branch.setSuccessorOperands(i, [...branch.successorOperands(i).map((use) => use.value), ...added]);
    });
  }

  private rewrite(block: Block): void {
    for (const op of block.operations) {
      const access = SlotAccess.match(op);
      const slot = access && this.slots.get(access.pointer);
      const written = this.writtenIn.get(op);
      if (slot && access.stored) this.write([slot], [access.stored]);
      if (slot) op.replaceWith(access.stored ? [] : [this.read(slot)]);
      else if (written) this.rewriteRegions(op, [...written]);
    }
  }

  /** Rewrites a nested block, and returns what the slots hold at its end. */
  private rewriteNested(block: Block, slots: readonly Slot[], entering: readonly Value[]): Value[] {
    const { length } = this.log;
    this.write(slots, entering);
    this.rewrite(block);
    const leaving = slots.map((slot) => this.read(slot));
    this.undo(length);
    return leaving;
  }

  private rewriteRegions(op: Operation, slots: readonly Slot[]): void {
    const entering = slots.map((slot) => this.read(slot));
    const loop = LoopLike.match(op);
    if (slots.length === 0) {
      for (const region of op.regions) for (const block of region.blocks) this.rewriteNested(block, [], []);
    } else if (loop?.carry) {
      this.write(slots, loop.carry(entering, (args, body) => this.rewriteNested(body, slots, args)).results);
    } else {
      const b = Builder.before(op);
      for (const region of op.regions) {
        const { entry } = ensureTerminator(region, b, op.definition, true);
        const received = loop ? slots.map(({ type }) => entry.addArgument(type, op.location)) : entering;
        const leaving = this.rewriteNested(entry, slots, received);
        entry.terminator.setOperands([...entry.terminator.operands, ...leaving]);
      }
      const { results } = b.recreate(op, {
        operands: [...op.operands, ...(loop ? entering : [])],
        resultTypes: [...op.resultTypes, ...slots.map(({ type }) => type)],
      });
      op.replaceWith(results.slice(0, op.results.length));
      this.write(slots, results);
    }
  }
}

/** For each block, the joins at which its dominance ends. */
function dominanceFrontiers(tree: DominatorTree): Map<Block, Set<Block>> {
  const frontiers = new Map<Block, Set<Block>>();
  for (const join of tree.blocks) {
    const stop = tree.immediateDominator(join);
    for (let block of join.predecessors) {
      for (; block !== stop && !frontiers.get(block)?.has(join); block = tree.immediateDominator(block)!) {
        frontiers.set(block, (frontiers.get(block) ?? new Set<Block>()).add(join));
      }
    }
  }
  return frontiers;
}
