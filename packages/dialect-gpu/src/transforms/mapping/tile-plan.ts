import * as affine from "@terrace-ir/dialect-affine/affine";
import type { Legality } from "@terrace-ir/dialect-affine/analysis";
import { arith } from "@terrace-ir/dialect-std";
import { sizeOf } from "@terrace-ir/dialect-std/abi";
import { isPure, isScalar, type Operation, type Value } from "@terrace-ir/ir-core";
import { type Cell, cellsOf } from "./cells.ts";
import { hasUnitStride } from "./coalescing.ts";
import { hasInvariantBounds, type Nest } from "./nest.ts";

/** A workgroup is this many invocations wide and high. */
export const THREADS = 16;
/** What every WebGPU adapter has, in bytes. */
const WORKGROUP_MEMORY = 16384;
/** The ops that register tiles may make of one kernel. */
const MAX_UNROLLED_OPS = 1024;

/** A load that a whole row or column of the workgroup's tile shares. */
export interface StagedLoad {
  readonly operation: Operation;
  readonly memref: Value;
  /** Over the nest's variables and values from outside it. */
  readonly subscripts: affine.ValueMap;
  /** The one axis of the tile that it depends on: 0 for x, 1 for y. */
  readonly side: number;
  /** Whether its elements are neighbours along that axis, and not along the loop. */
  readonly isContiguous: boolean;
}

/** How a nest with one serial loop inside is tiled. */
export interface TilePlan {
  readonly loop: affine.ForOp;
  /** The ops of the nest's body before and after the loop. */
  readonly prefix: readonly Operation[];
  readonly suffix: readonly Operation[];
  /** The elements that the loop accumulates into, which stay in registers. */
  readonly cells: readonly Cell[];
  readonly staged: readonly StagedLoad[];
  /** Each invocation computes a square of this many iterations to a side. */
  readonly registers: number;
  /** How many iterations of the loop are staged at once. */
  readonly depth: number;
}

/** Rows of a staged tile are this much longer, so that a column falls into different banks. */
export const PADDING = 4;

/** A plan for a nest whose last two axes are y and x, if operands are reused along both. */
export function planTiles(nest: Nest, legality: Legality): TilePlan | undefined {
  const { operation, axes, body, dependent } = nest;
  const ops = body.withoutTerminator;
  const [holder, other] = ops.filter((op) => op.regions.length > 0);
  const loop = affine.For.match(holder);
  if (!loop || other || axes.length < 2 || dependent.length > 0 || !hasInvariantBounds(loop, operation))
    return undefined;
  const [prefix, suffix] = [ops.slice(0, ops.indexOf(holder)), ops.slice(ops.indexOf(holder) + 1)];
  if (![...prefix, holder].every(({ results }) => results.every(({ type }) => isScalar(type)))) return undefined;

  const inner = loop.region.entry.withoutTerminator;
  const cells = cellsOf(loop.region.entry, holder, legality).filter(({ load }) => isScalar(load.value.type));
  const writes = legality.accessesIn(operation).filter(({ kind }) => kind === "write");
  const sides = axes.slice(-2).reverse();
  const counter = affine.inductionVariable(loop);
  const variables = [...axes.map(({ variable }) => variable), counter];
  const staged: StagedLoad[] = [];
  // Invocations past the edge repeat the last iteration on a made-up accumulator, so the loop may only read and compute.
  for (const op of inner) {
    if (
      (isPure(op) && op.regions.length === 0) ||
      cells.some(({ load, store }) => [load.operation, store.operation].includes(op))
    )
      continue;
    const load = affine.Load.is(op) ? affine.MemoryAccess.match(op) : undefined;
    if (!load || operation.defines(load.memref) || writes.some(({ memref }) => legality.mayAlias(memref, load.memref)))
      return undefined;
    const subscripts = affine.composed(load.subscripts);
    if (subscripts.operands.some((value) => operation.defines(value) && !variables.includes(value))) return undefined;
    const used = sides.filter(({ variable }) => subscripts.operands.includes(variable));
    if (used.length !== 1 || !subscripts.operands.includes(counter) || !isScalar(load.value.type)) continue;
    const isContiguous = !hasUnitStride({ subscripts }, counter);
    staged.push({ operation: op, memref: load.memref, subscripts, side: sides.indexOf(used[0]), isContiguous });
  }
  if (!sides.every((_, side) => staged.some((load) => load.side === side))) return undefined;

  const sizes = staged.map(({ operation: load }) => sizeOf(load.results[0].type));
  const shortest = Math.min(...sides.map(({ count }) => Number(arith.constantInteger(count) ?? Infinity)));
  const fits = (side: number): boolean =>
    side * THREADS <= shortest &&
    side * Math.max(...sizes) <= 32 &&
    side * side * (ops.length + inner.length) <= MAX_UNROLLED_OPS;
  const registers = [8, 4, 2].find(fits) ?? 1;
  const bytes = sizes.reduce((sum, size) => sum + size * (registers * THREADS + PADDING), 0);
  const depth = [16, 8, 4].find((each) => each * bytes <= WORKGROUP_MEMORY);
  return depth === undefined ? undefined : { loop, prefix, suffix, cells, staged, registers, depth };
}
