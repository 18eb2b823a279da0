import { type Block, type Region, type Value, walk } from "@terrace-ir/ir-core";

/** For each block of a region, the chosen values of other blocks that are still to be used when control enters it. */
export function liveOnEntry(region: Region, isChosen: (value: Value) => boolean): Map<Block, Set<Value>> {
  const live = new Map(region.blocks.map((block) => [block, new Set<Value>()]));
  const spread = (value: Value, from: Block): void => {
    const pending = [from];
    for (let block = pending.pop(); block; block = pending.pop()) {
      const values = live.get(block);
      if (block === value.block || !values || values.has(value)) continue;
      values.add(value);
      for (const predecessor of block.predecessors) pending.push(predecessor);
    }
  };
  for (const block of region.blocks) {
    walk(block, (op) => {
      for (const { value } of op.operandUses)
        if (value.block?.region === region && isChosen(value)) spread(value, block);
    });
  }
  return live;
}
