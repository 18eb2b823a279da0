import { Block, type Region } from "@terrace-ir/ir-core";
import { type ForestNode, loopForest } from "./loop-forest.ts";

/** A block, or a loop of blocks, placed among the others so that control can be told by nested conditions alone. */
export interface Nest {
  /** Where control enters: the block, or the loop's headers. An irreducible loop has several. */
  readonly entries: readonly Block[];
  /** All of its blocks. */
  readonly blocks: readonly Block[];
  /** For a loop, the nests that start an iteration. */
  readonly iteration: readonly Nest[] | undefined;
  /** The nests that it dominates and that control may skip, in an order that follows the branches. */
  readonly optional: Nest[];
  /** The nest that it dominates and that control always reaches after it. */
  next: Nest | undefined;
}

/** Conditions and loops nest at most this deep. */
const MAX_DEPTH = 100;

class TooDeep extends Error {}

/** The common ancestor of nodes that are numbered from the root on. Without nodes, the root: -1. */
function commonAncestor(parents: readonly number[], nodes: readonly number[]): number {
  let ancestor = nodes[0] ?? -1;
  for (let node of nodes) {
    while (node !== ancestor) {
      if (node > ancestor) node = parents[node];
      else ancestor = parents[ancestor];
    }
  }
  return ancestor;
}

/** Without the branches back to its `headers`, a loop is an acyclic graph of blocks and inner loops. */
function nestsOf(nodes: readonly ForestNode[], headers: readonly Block[], depth: number): Nest[] {
  if (depth > MAX_DEPTH) throw new TooDeep();
  const components = nodes.map((node) => (node instanceof Block ? [node] : node.blocks));
  const places = new Map(components.flatMap((component, i) => component.map((block) => [block, i])));

  // Post-dominators count from the end, with -1 for leaving this level.
  const last = components.length - 1;
  const sources = components.map((): number[] => []);
  const postDominators: number[] = [];
  for (let i = last; i >= 0; i--) {
    const targets = components[i]
      .flatMap((block) => block.successors)
      .map((to) => (headers.includes(to) ? undefined : places.get(to)) ?? last + 1);
    const onward = targets.filter((target) => target !== i);
    for (const target of onward) sources[target]?.push(i);
    postDominators.push(
      commonAncestor(
        postDominators,
        onward.map((target) => last - target),
      ),
    );
  }

  const roots: Nest[] = [];
  const nests: Nest[] = [];
  const dominators: number[] = [];
  const depths: number[] = [];
  nodes.forEach((node, i) => {
    const entries = node instanceof Block ? [node] : node.entries;
    const parent = commonAncestor(dominators, sources[i]);
    const isCertain = parent >= 0 && postDominators[last - parent] === last - i;
    dominators.push(parent);
    depths.push((depths[parent] ?? depth) + (isCertain ? 0 : 1));
    if (depths[i] > MAX_DEPTH) throw new TooDeep();
    const iteration = node instanceof Block ? undefined : nestsOf(node.nodes, entries, depths[i]);
    nests.push({ entries, blocks: components[i], iteration, optional: [], next: undefined });
    if (isCertain) nests[parent].next = nests[i];
    else (nests[parent]?.optional ?? roots).push(nests[i]);
  });
  return roots;
}

/** The nest of a region's entry. Nothing if it is too deep. */
export function nestBlocks(region: Region): Nest | undefined {
  const forest = loopForest(region, MAX_DEPTH);
  try {
    return forest && nestsOf(forest, [], 0)[0];
  } catch (error) {
    if (error instanceof TooDeep) return undefined;
    throw error;
  }
}
