import { arith } from "@terrace-ir/dialect-std";
import { type AnyOpDefinition, Builder, type Region, type Value, walk } from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import type { Workgroup } from "./workgroup.ts";

/** Where a workgroup stands. Each list is x first. */
export interface Grid {
  readonly blockIds: readonly Value[];
  readonly sizes: readonly Value[];
  readonly clusterSizes: readonly Value[];
}

/** Replaces the ops that ask for ids and sizes. The kernel's arguments are the three ids and the linear one. */
export function resolveIds(kernel: Region, workgroup: Workgroup, { blockIds, sizes, clusterSizes }: Grid): void {
  const ids = kernel.entry.arguments;
  const lanes = (b: Builder): Value => arith.index(b, workgroup.subgroupSize);
  const meanings = new Map<AnyOpDefinition, (b: Builder, axis: number) => Value>([
    [gpu.ThreadId, (_, axis) => ids[axis]],
    [gpu.BlockDim, (_, axis) => workgroup.sizes[axis]],
    [gpu.BlockId, (_, axis) => blockIds[axis]],
    [gpu.GridDim, (_, axis) => sizes[axis]],
    [gpu.GlobalId, (b, axis) => arith.addi(b, arith.muli(b, blockIds[axis], workgroup.sizes[axis]), ids[axis])],
    [gpu.ClusterId, (b, axis) => arith.divui(b, blockIds[axis], clusterSizes[axis])],
    [gpu.ClusterDim, (b, axis) => arith.divui(b, sizes[axis], clusterSizes[axis])],
    [gpu.ClusterBlockId, (b, axis) => arith.remui(b, blockIds[axis], clusterSizes[axis])],
    [gpu.ClusterDimBlocks, (_, axis) => clusterSizes[axis]],
    [gpu.LaneId, (b) => arith.remui(b, ids[3], lanes(b))],
    [gpu.SubgroupId, (b) => arith.divui(b, ids[3], lanes(b))],
    [gpu.NumSubgroups, (b) => arith.ceildivui(b, workgroup.invocations, lanes(b))],
    [gpu.SubgroupSize, lanes],
  ]);
  walk(kernel, (op) => {
    const meaning = meanings.get(op.definition);
    const dimension = meaning && op.attribute("dimension");
    if (meaning)
      op.replaceWith([
        meaning(Builder.before(op), dimension ? gpu.DIMENSIONS.indexOf(gpu.Dimension.decode(dimension)) : 0),
      ]);
  });
}
