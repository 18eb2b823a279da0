import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { arith } from "@terrace-ir/dialect-std";
import { type AnyOpDefinition, Builder, collect, type Operation, type Value } from "@terrace-ir/ir-core";
import { PARAMETERS } from "../../ir/kernel.ts";
import type { Draft } from "./draft.ts";

/**
 * Leaves only `gpu.thread_id x` and `gpu.block_id`. A workgroup is launched as one row, since only then do devices
 * agree on which invocations share a subgroup, and a grid in as many pieces as the device needs.
 */
export function resolveIds(draft: Draft, subgroupSize: number): void {
  const known = gpu.knownBlockSize(draft.operation);
  const invocation = (b: Builder): Value => b.create(gpu.ThreadId, { dimension: "x" }).result;
  const size = (b: Builder, axis: number): Value => draft.size(b, PARAMETERS.block, axis, known);
  const sizes = (b: Builder, axes: number): Value =>
    gpu.product(b, [arith.index(b, 1), ...gpu.DIMENSIONS.slice(0, axes).map((_, axis) => size(b, axis))]);
  const lanes = (b: Builder): Value => arith.index(b, subgroupSize);
  const threadId = (b: Builder, axis: number): Value => {
    if (known?.[axis] === 1) return arith.index(b, 0);
    const row = arith.divui(b, invocation(b), sizes(b, axis));
    const isLast = axis === 2 || known?.slice(axis + 1).every((each) => each === 1);
    return isLast ? row : arith.remui(b, row, size(b, axis));
  };
  const blockId = (b: Builder, axis: number): Value => {
    const { result } = b.create(gpu.BlockId, { dimension: gpu.DIMENSIONS[axis] });
    return arith.addi(b, result, draft.parameter(b, PARAMETERS.origin + axis));
  };
  const meanings = new Map<AnyOpDefinition, (b: Builder, axis: number) => Value>([
    [gpu.ThreadId, threadId],
    [gpu.BlockDim, size],
    [gpu.BlockId, blockId],
    [gpu.GridDim, (b, axis) => draft.parameter(b, PARAMETERS.grid + axis)],
    [gpu.GlobalId, (b, axis) => arith.addi(b, arith.muli(b, blockId(b, axis), size(b, axis)), threadId(b, axis))],
    [gpu.LaneId, (b) => arith.remui(b, invocation(b), lanes(b))],
    [gpu.SubgroupId, (b) => arith.divui(b, invocation(b), lanes(b))],
    [gpu.NumSubgroups, (b) => arith.ceildivui(b, sizes(b, 3), lanes(b))],
    [gpu.SubgroupSize, lanes],
  ]);
  const Ids = { match: (op: Operation | undefined) => (op && meanings.has(op.definition) ? op : undefined) };
  for (const op of collect(draft.operation, Ids)) {
    const dimension = op.attribute("dimension");
    const axis = dimension ? gpu.DIMENSIONS.indexOf(gpu.Dimension.decode(dimension)) : 0;
    const meaning = meanings.get(op.definition);
    if (meaning) op.replaceWith([meaning(Builder.before(op), axis)]);
  }
}
