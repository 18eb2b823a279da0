import {
  type Builder,
  type ConversionPattern,
  conversion,
  indexType,
  MemRefType,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { type Lane, lanesOf } from "../../ir/vector/rearrangement.ts";
import { branch } from "./blocks.ts";
import { choose, elementsOf, type Lanes, repeated, scalar, toParts } from "./lanes.ts";
import { intersect, maskable } from "./masks.ts";
import { rowOf } from "./parts.ts";

/** Wasm has no instruction for these accesses, so each selected lane moves alone. */
interface Scattered {
  readonly base: Value;
  readonly indices: readonly Value[];
  /** How far each lane lies past `indices`, along the last dimension. */
  readonly distances: Lanes;
  readonly mask: Lanes;
}

function laneIndices(b: Builder, { indices, distances }: Scattered, lane: number): Value[] {
  const distance = scalar(b, distances[lane]);
  const offset = arith.indexCast(b, arith.reinterpret(b, distance, arith.signless(distance.type)), indexType);
  return indices.map((index, d) => (d === indices.length - 1 ? arith.addi(b, index, offset) : index));
}

function readLanes(b: Builder, access: Scattered, fallback: Lanes): Lane[] {
  return access.mask.flatMap((selected, i) => {
    const load = (b: Builder): Value[] => [memref.load(b, access.base, laneIndices(b, access, i))];
    return branch(b, scalar(b, selected), load, (b) => [scalar(b, fallback[i])]).flatMap(lanesOf);
  });
}

function writeLanes(b: Builder, access: Scattered, lanes: Lanes): [] {
  for (const [i, selected] of access.mask.entries()) {
    branch(b, scalar(b, selected), (b) => {
      memref.store(b, scalar(b, lanes[i]), access.base, laneIndices(b, access, i));
      return [];
    });
  }
  return [];
}

/** The selected lanes lie side by side, so each is as far along as there are selected lanes before it. */
function compressed(b: Builder, base: Value, indices: readonly Value[], mask: Lanes): Scattered {
  const counts = [arith.index(b, 0)];
  for (const [i, lane] of mask.slice(0, -1).entries()) {
    counts.push(arith.addi(b, counts[i], arith.indexCastUI(b, scalar(b, lane), indexType)));
  }
  return { base, indices, distances: counts.flatMap(lanesOf), mask };
}

export const gatherPatterns: readonly ConversionPattern[] = [
  ...maskable(vector.Gather, ({ base, offsets, indices, mask, pass_thru, result: { type } }, b, c, outer) => {
    if (!base.is(MemRefType)) return false;
    const [own, row, element] = [elementsOf(c, mask), rowOf(type), type.elementType];
    const access = {
      base,
      indices: offsets,
      distances: elementsOf(c, indices),
      mask: intersect(b, row, own, outer.mask) ?? own,
    };
    const lanes = readLanes(b, access, elementsOf(c, pass_thru));
    if (!outer.mask) return [toParts(b, type, lanes)];
    const zeros = repeated(arith.reinterpret(b, arith.constant(b, arith.signless(element), 0), element), lanes.length);
    return [toParts(b, type, choose(b, row, outer.mask, lanes, zeros))];
  }),
  conversion(vector.Scatter, ({ base, offsets, indices, mask, valueToStore }, b, c) => {
    if (!base.is(MemRefType)) return false;
    const access = { base, indices: offsets, distances: elementsOf(c, indices), mask: elementsOf(c, mask) };
    return writeLanes(b, access, elementsOf(c, valueToStore));
  }),
  conversion(vector.ExpandLoad, ({ base, indices, mask, pass_thru }, b, c) => {
    const lanes = readLanes(b, compressed(b, base, indices, elementsOf(c, mask)), elementsOf(c, pass_thru));
    return [toParts(b, pass_thru.type, lanes)];
  }),
  conversion(vector.CompressStore, ({ base, indices, mask, valueToStore }, b, c) =>
    writeLanes(b, compressed(b, base, indices, elementsOf(c, mask)), elementsOf(c, valueToStore)),
  ),
];
