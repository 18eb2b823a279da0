import { type Block, type Region, stronglyConnected } from "@terrace-ir/ir-core";

/** Blocks that all reach each other. Control comes in at the entries: one, unless the loop is irreducible. */
export interface Cycle {
  readonly entries: readonly Block[];
  /** All of its blocks, at any depth. */
  readonly blocks: readonly Block[];
  /** What is left without the branches back to the entries. */
  readonly nodes: readonly ForestNode[];
}

export type ForestNode = Block | Cycle;

/** The strongly connected components of what `roots` reach, each before those that it leads to. */
function components(roots: readonly Block[], follows: (target: Block) => boolean): Block[][] {
  return stronglyConnected(roots, (block) => block.successors.filter(follows).reverse()).reverse();
}

/**
 * The reachable blocks as nested loops. Every branch goes to the entry of a loop around it, or forward to a block or to
 * the entry of a loop. Nothing if loops nest deeper than `maxDepth`.
 */
export function loopForest(region: Region, maxDepth: number): ForestNode[] | undefined {
  const outermost = components([region.entry], () => true);
  const reachable = new Set(outermost.flat());
  let isTooDeep = false;

  const nest = (groups: readonly Block[][], follows: (target: Block) => boolean, depth: number): ForestNode[] =>
    groups.map((group): ForestNode => {
      const [first] = group;
      if (group.length === 1 && !(follows(first) && first.successors.includes(first))) return first;
      isTooDeep ||= depth > maxDepth;
      if (isTooDeep) return first;
      const members = new Set(group);
      const entries = group.filter((block) =>
        block.predecessors.some((from) => reachable.has(from) && !members.has(from)),
      );
      for (const entry of entries) members.delete(entry);
      const inside = (target: Block): boolean => members.has(target);
      return { entries, blocks: group, nodes: nest(components(entries, inside), inside, depth + 1) };
    });
  const forest = nest(outermost, () => true, 1);
  return isTooDeep ? undefined : forest;
}
