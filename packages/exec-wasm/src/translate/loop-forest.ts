import { type Block, type Region, stronglyConnected, TerraceError } from "@terrace-ir/ir-core";

/** Blocks that all reach each other. Control comes in at the entries: one, unless the loop is irreducible. */
export interface Cycle {
  readonly entries: readonly Block[];
  readonly nodes: readonly ForestNode[];
}

export type ForestNode = Block | Cycle;

const MAX_LOOP_DEPTH = 400;

/** The strongly connected components of what `roots` reach, each before those that it leads to. */
function components(roots: readonly Block[], follows: (target: Block) => boolean): Block[][] {
  return stronglyConnected(roots, (block) => block.successors.filter(follows).reverse()).reverse();
}

/**
 * The reachable blocks as nested loops. Every branch goes to the entry of a loop around it, or forward to a block or to
 * the entry of a loop.
 */
export function loopForest(region: Region): ForestNode[] {
  const outermost = components([region.entry], () => true);
  const reachable = new Set(outermost.flat());

  const nest = (groups: readonly Block[][], follows: (target: Block) => boolean, depth: number): ForestNode[] =>
    groups.map((group): ForestNode => {
      const [first] = group;
      if (group.length === 1 && !(follows(first) && first.successors.includes(first))) return first;
      if (depth > MAX_LOOP_DEPTH)
        throw new TerraceError(`branches form loops over ${MAX_LOOP_DEPTH} deep`, first.terminator.location);
      const members = new Set(group);
      const entries = group.filter((block) =>
        block.predecessors.some((from) => reachable.has(from) && !members.has(from)),
      );
      for (const entry of entries) members.delete(entry);
      const inside = (target: Block): boolean => members.has(target);
      return { entries, nodes: nest(components(entries, inside), inside, depth + 1) };
    });
  return nest(outermost, () => true, 1);
}
