import { defineOp, IndexValue, InfersRanges, IntegerRange, indexType, optional, Pure } from "@terrace-ir/ir-core";
import { Dimension } from "./attributes.ts";

/** Devices count in 32 bits. */
const MAX_COUNT = 2 ** 32 - 1;

/** Ids run from 0 to below their bound, and sizes from 1 up to it. */
function rangeOf(kind: "id" | "size", bound = MAX_COUNT): IntegerRange {
  const least = kind === "id" ? 0n : 1n;
  return IntegerRange.between(64, least, BigInt(Math.max(bound, 1)) - 1n + least);
}

function perAxis(mnemonic: string, kind: "id" | "size", summary: string) {
  return defineOp(`gpu.${mnemonic}`, {
    summary,
    attributes: { dimension: Dimension, upper_bound: optional(IndexValue) },
    results: { result: indexType },
    traits: [Pure],
    format: "$dimension (`upper_bound` $upper_bound^)? attr-dict",
    resultNames: ({ dimension }) => `${mnemonic}_${dimension}`,
    interfaces: (implement) => [implement(InfersRanges, (op) => () => rangeOf(kind, op.upper_bound))],
  });
}

function single(mnemonic: string, kind: "id" | "size", summary: string, type = "`:` type($result)") {
  return defineOp(`gpu.${mnemonic}`, {
    summary,
    attributes: { upper_bound: optional(IndexValue) },
    results: { result: indexType },
    traits: [Pure],
    format: `(\`upper_bound\` $upper_bound^)? attr-dict ${type}`,
    interfaces: (implement) => [implement(InfersRanges, (op) => () => rangeOf(kind, op.upper_bound))],
  });
}

export const ThreadId = perAxis("thread_id", "id", "The invocation's place in its workgroup.");
export const BlockDim = perAxis("block_dim", "size", "The size of a workgroup.");
export const BlockId = perAxis("block_id", "id", "The workgroup's place in the grid.");
export const GridDim = perAxis("grid_dim", "size", "The size of the grid, in workgroups.");
export const GlobalId = perAxis("global_id", "id", "The invocation's place among all of the grid.");
export const ClusterId = perAxis("cluster_id", "id", "The cluster's place in the grid.");
export const ClusterDim = perAxis("cluster_dim", "size", "The size of the grid, in clusters.");
export const ClusterBlockId = perAxis("cluster_block_id", "id", "The workgroup's place in its cluster.");
export const ClusterDimBlocks = perAxis("cluster_dim_blocks", "size", "The size of a cluster, in workgroups.");

export const LaneId = single("lane_id", "id", "The invocation's place in its subgroup.", "");
export const SubgroupId = single("subgroup_id", "id", "The subgroup's place in its workgroup.");
export const NumSubgroups = single("num_subgroups", "size", "How many subgroups a workgroup has.");
export const SubgroupSize = single("subgroup_size", "size", "How many lanes a subgroup has.");
