import {
  type Block,
  Builder,
  FunctionLike,
  LoopLike,
  type MixedIndex,
  type Operation,
  Terminator,
  UnrankedMemRefType,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as llvm from "../../ir/llvm/index.ts";
import * as memref from "../../ir/memref/index.ts";
import { indexValue } from "../../ir/shaping/index.ts";

/** Larger buffers take stack only while their block runs. */
const MAX_HOISTED_BYTES = 4096;

function usesStack(op: Operation): boolean {
  if (op.regions.length > 0) return false;
  return memref.Alloca.is(op) || op.results.some(({ type }) => type instanceof UnrankedMemRefType);
}

/** Whether a memref that an op makes, or one made from it, may be used after the op's block has ended. */
function outlivesBlock(op: Operation): boolean {
  const derived = new Set(op.results.filter(memref.isMemRef));
  for (const value of derived) {
    for (const user of value.users) {
      const isStored = memref.Store.match(user)?.value === value;
      // An address cannot be followed. Only the end of an iteration is known to end its use.
      if (memref.ExtractAlignedPointerAsIndex.is(user) && !LoopLike.match(op.parentOp)) return true;
      if (isStored || user.hasTrait(Terminator) || user.regions.length > 0 || !op.block?.ancestorOf(user)) return true;
      for (const result of user.results) if (memref.isMemRef(result)) derived.add(result);
    }
  }
  return false;
}

/**
 * Places the stack memory of a function's ops so that it does not pile up in loops. Small, fixed sizes are reserved
 * once, at the function's start; other memory is released at the end of its block. Both need the memory to be dead by
 * then. What may live longer lasts until the function returns.
 */
export class StackPlan {
  private readonly longLived = new Set<Operation>();
  /** The blocks that hold a long-lived op, at any depth. */
  private readonly pinned = new Set<Block>();
  private readonly released = new Set<Block>();

  constructor(root: Operation) {
    walk(root, (op) => {
      if (!usesStack(op) || !outlivesBlock(op)) return;
      this.longLived.add(op);
      for (let { block } = op; block && !this.pinned.has(block); block = block.parentOp?.block) this.pinned.add(block);
    });
  }

  /** Stack memory for `op`, where `b` stands. */
  reserve(b: Builder, op: Operation, bytes: MixedIndex, alignment = 16): Value {
    const entry = frameOf(b.block);
    let at = b;
    if (b.block && entry && b.block !== entry && !this.longLived.has(op)) {
      const isPinned = this.pinned.has(b.block);
      if (typeof bytes === "number" && (bytes <= MAX_HOISTED_BYTES || isPinned)) at = b.atStart(entry);
      else if (!isPinned) this.releaseAtEnd(b, b.block);
    }
    return llvm.alloca(at, indexValue(at, bytes), alignment);
  }

  private releaseAtEnd(b: Builder, block: Block): void {
    if (this.released.has(block)) return;
    this.released.add(block);
    Builder.before(block.terminator).create(llvm.StackRestore, { ptr: b.value(llvm.StackSave, {}) });
  }
}

/** The first block of the function or parallel loop around a block: the part of the code that one thread runs. */
function frameOf(block: Block | undefined): Block | undefined {
  let owner = block?.parentOp;
  while (owner && !FunctionLike.match(owner) && !LoopLike.match(owner)?.isParallel) owner = owner.parentOp;
  return owner?.regions[0].entry;
}
