import type { Block } from "./block.ts";
import type { Operation } from "./operation.ts";

/** A list of blocks inside an operation. The first block is the entry. */
export class Region {
  parentOp: Operation | undefined = undefined;
  private list: Block[] = [];

  constructor(blocks: readonly Block[] = []) {
    for (const block of blocks) this.append(block);
  }

  /** The live list: copy it before a loop that adds or removes blocks. */
  get blocks(): readonly Block[] {
    return this.list;
  }

  get isEmpty(): boolean {
    return this.list.length === 0;
  }

  /** The first block of a region that is known not to be empty. */
  get entry(): Block {
    if (this.isEmpty) throw new TypeError("an empty region has no entry block");
    return this.list[0];
  }

  /** Whether `op` is nested in this region at any depth. */
  contains(op: Operation | undefined): boolean {
    while (op && op.parentRegion !== this) op = op.parentOp;
    return op !== undefined;
  }

  append(block: Block): Block {
    this.adopt(block);
    this.list.push(block);
    return block;
  }

  insertBefore(block: Block, before: Block): Block {
    this.adopt(block);
    this.list.splice(this.list.lastIndexOf(before), 0, block);
    return block;
  }

  insertAfter(block: Block, after: Block): Block {
    this.adopt(block);
    this.list.splice(this.list.lastIndexOf(after) + 1, 0, block);
    return block;
  }

  /** Takes a block out of the region and leaves it whole. */
  remove(block: Block): void {
    this.list.splice(this.list.lastIndexOf(block), 1);
    block.region = undefined;
    this.parentOp?.changed();
  }

  /** Deletes the blocks that meet a condition, in one sweep. They may use each other. */
  eraseBlocks(condition: (block: Block) => boolean): void {
    const doomed = this.list.filter(condition);
    if (doomed.length === 0) return;
    for (const block of doomed) {
      block.dropOperations();
      block.region = undefined;
    }
    this.list = this.list.filter((block) => block.region);
    this.parentOp?.changed();
  }

  /** Moves all blocks into a new region, for an operation that takes this one's place. */
  take(): Region {
    const blocks = this.list;
    this.list = [];
    for (const block of blocks) block.region = undefined;
    this.parentOp?.changed();
    return new Region(blocks);
  }

  private adopt(block: Block): void {
    block.region?.remove(block);
    block.region = this;
    this.parentOp?.changed();
  }
}
