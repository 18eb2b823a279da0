import { GraphRegions } from "../define/traits.ts";
import type { Block } from "./block.ts";
import type { Operation } from "./operation.ts";
import type { Region } from "./region.ts";
import type { Value } from "./value.ts";

/** The blocks that the entry reaches, each before its successors but for back edges. */
export function reversePostOrder(region: Region): Block[] {
  if (region.blocks.length <= 1) return [...region.blocks];
  const order: Block[] = [];
  const seen = new Set([region.entry]);
  const stack = [{ block: region.entry, remaining: region.entry.successors.length }];
  while (stack.length > 0) {
    const top = stack[stack.length - 1];
    if (top.remaining === 0) {
      order.push(stack.pop()!.block);
      continue;
    }
    const block = top.block.successors[--top.remaining];
    if (seen.has(block)) continue;
    seen.add(block);
    stack.push({ block, remaining: block.successors.length });
  }
  return order.reverse();
}

/** The dominator tree of a region's reachable blocks, by Cooper, Harvey and Kennedy's iteration. */
export class DominatorTree {
  /** The reachable blocks in reverse post-order. */
  readonly blocks: readonly Block[];
  private readonly numbers = new Map<Block, number>();
  private readonly parents: number[];
  private readonly childLists: Block[][];
  /** A block's subtree occupies `sizes[i]` places from `starts[i]` in a pre-order of the tree. */
  private readonly starts: number[];
  private readonly sizes: number[];

  constructor(region: Region) {
    this.blocks = reversePostOrder(region);
    for (const block of this.blocks) this.numbers.set(block, this.numbers.size);
    this.parents = this.findParents();
    this.childLists = this.blocks.map(() => []);
    this.sizes = this.blocks.map(() => 1);
    this.starts = this.blocks.map(() => 0);
    for (let i = this.blocks.length - 1; i > 0; i--) this.sizes[this.parents[i]] += this.sizes[i];
    const used = this.blocks.map(() => 1);
    for (let i = 1; i < this.blocks.length; i++) {
      const parent = this.parents[i];
      this.childLists[parent].push(this.blocks[i]);
      this.starts[i] = this.starts[parent] + used[parent];
      used[parent] += this.sizes[i];
    }
  }

  isReachable(block: Block): boolean {
    return this.numbers.has(block);
  }

  immediateDominator(block: Block): Block | undefined {
    const number = this.numbers.get(block);
    return number ? this.blocks[this.parents[number]] : undefined;
  }

  /** The blocks that `block` immediately dominates, in reverse post-order. */
  children(block: Block): readonly Block[] {
    return this.childLists[this.numbers.get(block) ?? -1] ?? [];
  }

  /** A block dominates itself, and everything dominates an unreachable block. */
  dominates(a: Block, b: Block): boolean {
    const [i, j] = [this.numbers.get(a), this.numbers.get(b)];
    if (j === undefined) return true;
    return i !== undefined && this.starts[i] <= this.starts[j] && this.starts[j] < this.starts[i] + this.sizes[i];
  }

  private findParents(): number[] {
    const parents = this.blocks.map((_, i): number => (i === 0 ? 0 : -1));
    const predecessors = this.blocks.map((block) =>
      block.predecessors.flatMap((each) => this.numbers.get(each) ?? []).sort((a, b) => b - a),
    );
    const meet = (a: number, b: number): number => {
      while (a !== b) {
        if (a > b) a = parents[a];
        else b = parents[b];
      }
      return a;
    };
    for (let changed = true; changed; ) {
      changed = false;
      for (let i = 1; i < parents.length; i++) {
        const parent = predecessors[i].filter((each) => parents[each] >= 0).reduce(meet);
        changed ||= parents[i] !== parent;
        parents[i] = parent;
      }
    }
    return parents;
  }
}

/** Whether the order of operations in a region means nothing, so that a use may come before its definition. */
export function isGraphRegion(region: Region): boolean {
  const op = region.parentOp;
  return op !== undefined && region.blocks.length === 1 && (op.hasTrait(GraphRegions) || !op.definition.isRegistered);
}

/** Dominance across nested regions. It stays right while no block or branch changes. */
export class Dominance {
  private readonly trees = new Map<Region, DominatorTree>();

  tree(region: Region): DominatorTree {
    let tree = this.trees.get(region);
    if (!tree) {
      tree = new DominatorTree(region);
      this.trees.set(region, tree);
    }
    return tree;
  }

  /** Whether `a` has finished on every path to `b`. An operation does not dominate what it contains. */
  properlyDominates(a: Operation, b: Operation): boolean {
    return a.block !== undefined && this.reaches(a.block, a, b);
  }

  /** Whether `user` may use `value`. */
  isAvailable(value: Value, user: Operation): boolean {
    const { block } = value;
    return block !== undefined && this.reaches(block, value.definingOp, user);
  }

  private reaches(block: Block, definition: Operation | undefined, user: Operation): boolean {
    const { region } = block;
    let ancestor: Operation | undefined = user;
    while (ancestor && ancestor.block !== block && ancestor.parentRegion !== region) ancestor = ancestor.parentOp;
    if (!ancestor) return false;
    if (ancestor.block !== block) return region !== undefined && this.tree(region).dominates(block, ancestor.block!);
    return !definition || definition.isBefore(ancestor) || (region !== undefined && isGraphRegion(region));
  }
}
