import { arith, indexValue } from "@terrace-ir/dialect-std";
import {
  type Builder,
  indexType,
  MemRefType,
  type MixedIndex,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { AddressSpace, DIMENSIONS } from "./attributes.ts";
import { workgroupCount } from "./attributions.ts";
import { BlockDim, type ThreadId } from "./ids.ts";
import { groupIds, Launch, type LaunchIds, sizeOperands, Terminator } from "./launch.ts";

/** An id or a size on each axis, x first: `perAxis(b, ThreadId)`. */
export function perAxis(b: Builder, definition: typeof ThreadId): Value[] {
  return DIMENSIONS.map((dimension) => b.create(definition, { dimension }).result);
}

/** The place of `ids` among `sizes`, with x running fastest. */
export function linearId(b: Builder, [x, y, z]: readonly Value[], [width, height]: readonly Value[]): Value {
  return arith.addi(b, arith.muli(b, arith.addi(b, arith.muli(b, z, height), y), width), x);
}

export function product(b: Builder, sizes: readonly Value[]): Value {
  return sizes.reduce((all, size) => arith.muli(b, all, size));
}

/** The workgroup's sizes: constants where they are known. */
export function blockSizes(b: Builder, known: readonly number[] | undefined): Value[] {
  return known?.map((size) => arith.index(b, size)) ?? perAxis(b, BlockDim);
}

export function workgroupBufferType(shape: readonly number[], element: Type): MemRefType {
  return MemRefType.get(shape, element, undefined, AddressSpace.encode("workgroup"));
}

export interface LaunchOptions {
  /** Up to three sizes each, x first. Those that are left out are 1. */
  readonly grid: readonly MixedIndex[];
  readonly block: readonly MixedIndex[];
  /** The types of the workgroup's buffers. */
  readonly workgroup?: readonly MemRefType[];
}

/** Builds a `gpu.launch`. */
export function launch(
  b: Builder,
  { grid, block, workgroup = [] }: LaunchOptions,
  body: (b: Builder, ids: LaunchIds, workgroup: readonly Value[]) => void,
): Operation {
  const three = (sizes: readonly MixedIndex[]): Value[] => DIMENSIONS.map((_, i) => indexValue(b, sizes[i] ?? 1));
  const ids = Array<Type>(12).fill(indexType);
  return b.create(Launch, {
    ...sizeOperands({ grid: three(grid), block: three(block), cluster: [] }),
    attributes: [workgroupCount(workgroup.length)],
    body: b.region([...ids, ...workgroup], (inner, args) => {
      body(inner, groupIds(args.slice(0, ids.length)), args.slice(ids.length));
      inner.create(Terminator, {});
    }),
  }).operation;
}
