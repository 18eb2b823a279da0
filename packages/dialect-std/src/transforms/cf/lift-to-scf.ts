// Any graph of blocks becomes one block. A variable holds the number of the block that is to run next:
//
//   <entry; sets next>
//   scf.if next == 1 { <block 1; sets next> }       a block that control may skip
//   scf.while { <block 2>; <block 3> } while next == 2
//   <block 4>                                        a block that control always reaches
//
// Block arguments, and values that leave a loop, go through stack slots, which are then promoted.

import {
  Block,
  BranchLike,
  Builder,
  definePass,
  findOp,
  i1,
  i32,
  isMemRefElement,
  MemRefType,
  type Operation,
  promoteSlots,
  type Region,
  reversePostOrder,
  type Type,
  type Value,
  walkPostOrder,
} from "@terrace-ir/ir-core";
import { type Nest, nestBlocks } from "../../analysis/cf/nesting.ts";
import * as arith from "../../ir/arith/index.ts";
import * as cf from "../../ir/cf/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import * as ub from "../../ir/ub/index.ts";

function isExit(op: Operation): boolean {
  return op.successors.length === 0 && !ub.Unreachable.is(op);
}

/** Gives the region one way out, in a block of its own. */
function mergeExits(region: Region, exits: readonly Operation[]): void {
  const exit = region.append(
    new Block(
      exits[0].operands.map(({ type }) => type),
      exits[0].location,
    ),
  );
  Builder.before(exits[0]).atEnd(exit).recreate(exits[0], { operands: exit.arguments });
  for (const { terminator } of region.blocks.slice(0, -1)) {
    if (terminator.successors.length > 0) continue;
    const b = Builder.before(terminator);
    if (!isExit(terminator)) cf.assert(b, arith.constant(b, i1, 0), "control reached 'ub.unreachable'");
    cf.br(b, exit, isExit(terminator) ? terminator.operands : exit.arguments.map(({ type }) => ub.poison(b, type)));
    terminator.erase();
  }
}

/** The values that are defined in a loop and used after it. */
function leavingLoops(region: Region, root: Nest): Set<Value> {
  const leaving = new Set<Value>();
  const nests = [root];
  for (const { blocks, iteration, optional, next } of nests) {
    nests.push(...(iteration ?? []), ...optional, ...(next ? [next] : []));
    const inside = new Set(blocks);
    const isOutside = (user: Operation | undefined): boolean =>
      user?.parentRegion === region && user.block ? !inside.has(user.block) : isOutside(user?.parentOp);
    for (const block of iteration ? blocks : []) {
      for (const value of [...block.arguments, ...block.operations.flatMap((op) => op.results)]) {
        if (value.users.some(isOutside)) leaving.add(value);
      }
    }
  }
  return leaving;
}

class Lifter {
  private readonly numbers: Map<Block, number>;
  private readonly incoming = new Map<Block, Value[]>();
  private readonly next: Value;

  constructor(private readonly region: Region) {
    this.numbers = new Map(region.blocks.map((block, i) => [block, i]));
    this.next = this.slot(i32);
    for (const block of region.blocks.slice(1))
      this.incoming.set(
        block,
        block.arguments.map(({ type }) => this.slot(type)),
      );
  }

  private slot(type: Type): Value {
    const { entry } = this.region;
    return memref.alloca(Builder.before(entry.terminator).atStart(entry), MemRefType.get([], type));
  }

  demote(value: Value, block: Block): void {
    const slot = this.slot(value.type);
    for (const use of value.uses) use.set(memref.load(Builder.before(use.owner), slot));
    memref.store(
      value.definingOp ? Builder.after(value.definingOp) : Builder.before(block.terminator).atStart(block),
      value,
      slot,
    );
  }

  private isNext(b: Builder, blocks: readonly Block[]): Value {
    const next = memref.load(b, this.next);
    return blocks.map((block) => arith.cmpi(b, "eq", next, this.number(b, block))).reduce((x, y) => arith.ori(b, x, y));
  }

  private number(b: Builder, block: Block): Value {
    return arith.constant(b, i32, this.numbers.get(block) ?? 0);
  }

  emit(b: Builder, first: Nest): void {
    for (let nest: Nest | undefined = first; nest; nest = nest.next) {
      const { entries, iteration, optional } = nest;
      if (!iteration) this.moveBlock(b, entries[0]);
      else {
        const test = (inner: Builder): { condition: Value; args: Value[] } => {
          if (iteration.length === 1) this.emit(inner, iteration[0]);
          else for (const each of iteration) this.emitGuarded(inner, each);
          return { condition: this.isNext(inner, entries), args: [] };
        };
        scf.whileLoop(b, [], test, () => []);
      }
      for (const each of optional) this.emitGuarded(b, each);
    }
  }

  private emitGuarded(b: Builder, nest: Nest): void {
    scf.ifThen(b, this.isNext(b, nest.entries), (inner) => this.emit(inner, nest));
  }

  private moveBlock(b: Builder, block: Block): void {
    this.incoming.get(block)?.forEach((slot, i) => {
      block.arguments[i].replaceAllUsesWith(memref.load(b, slot));
    });
    const { terminator } = block;
    for (const op of block.operations) b.insert(op);
    if (terminator.successors.length === 0) return;
    this.branch(Builder.before(terminator), terminator);
    terminator.erase();
  }

  private branch(b: Builder, op: Operation): void {
    const take = (inner: Builder, index: number): void => {
      const target = op.successors[index];
      const operands = BranchLike.match(op)?.successorOperands(index) ?? [];
      this.incoming.get(target)?.forEach((slot, i) => {
        memref.store(inner, operands[i].value, slot);
      });
      memref.store(inner, this.number(inner, target), this.next);
    };
    const [choice, table] = [cf.CondBranch.match(op), cf.Switch.match(op)];
    if (choice)
      scf.ifThen(
        b,
        choice.condition,
        (inner) => take(inner, 0),
        (inner) => take(inner, 1),
      );
    else take(b, 0);
    // A switch has taken its default, which a case may overrule. The first of equal cases wins.
    for (const [i, { value }] of table ? [...cf.switchCases(op).entries()].reverse() : []) {
      const flag = op.operand(0);
      scf.ifThen(b, arith.cmpi(b, "eq", flag, arith.constant(b, flag.type, value)), (inner) => take(inner, i + 1));
    }
  }
}

/** Whether no branch leads into a loop without end, so that the way out can come last. */
function alwaysExits(root: Nest): boolean {
  let last = root;
  while (last.next) last = last.next;
  return last.entries[0].successors.length === 0;
}

function canLift(blocks: readonly Block[], exits: readonly Operation[]): boolean {
  const isKnown = (op: Operation): boolean => op.successors.length === 0 || op.definition.dialect === "cf";
  // An affine op may need its operands to stay at the top level of the function.
  const isMovable = (block: Block): boolean =>
    block.isEntry || !findOp(block, (op) => op.definition.dialect === "affine");
  const [first] = exits;
  return (
    first !== undefined &&
    exits.every(
      (op) =>
        op.definition === first.definition &&
        op.regions.length === 0 &&
        op.operandUses.length === first.operandUses.length,
    ) &&
    first.operands.every(({ type }) => isMemRefElement(type)) &&
    blocks.every((block) => isKnown(block.terminator) && isMovable(block)) &&
    blocks.slice(1).every((block) => block.arguments.every(({ type }) => isMemRefElement(type)))
  );
}

/** Turns a region of many blocks into one block of `scf` ops, and says whether the region now has one block. */
export function liftToScf(region: Region): boolean {
  const reachable = new Set(reversePostOrder(region));
  region.eraseBlocks((block) => !reachable.has(block));
  if (region.blocks.length <= 1) return true;
  const exits = region.blocks.map((block) => block.terminator).filter(isExit);
  if (!canLift(region.blocks, exits)) return false;
  mergeExits(region, exits);
  const root = nestBlocks(region);
  if (!root || !alwaysExits(root)) return false;
  const leaving = [...leavingLoops(region, root)];
  if (!leaving.every(({ type }) => isMemRefElement(type))) return false;

  const lifter = new Lifter(region);
  for (const value of leaving) lifter.demote(value, value.block ?? region.entry);
  const { entry } = region;
  const body = new Block();
  lifter.emit(Builder.before(entry.terminator).atEnd(body), root);
  region.eraseBlocks((block) => block !== entry);
  body.mergeInto(entry, []);
  promoteSlots(region);
  return true;
}

export const liftCfToScf = definePass({
  name: "lift-cf-to-scf",
  summary: "Turns any graph of branches, an irreducible one too, into `scf.if` and `scf.while`.",
  on: "function",
  run(root) {
    walkPostOrder(root, (op) => {
      for (const region of op.regions) if (region.blocks.length > 1) liftToScf(region);
    });
  },
});
