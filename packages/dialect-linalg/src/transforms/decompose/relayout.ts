import { IndexMath } from "@terrace-ir/dialect-std";
import {
  AffineMap,
  type Builder,
  type MixedIndex,
  type Pattern,
  pattern,
  type TensorType,
  type Value,
} from "@terrace-ir/ir-core";
import * as linalg from "../../ir/linalg/index.ts";
import { invert } from "../../ir/linalg/primitives.ts";
import { outerDimensions, type Tiling } from "../../ir/linalg/relayout.ts";
import * as tensor from "../../ir/tensor/index.ts";

// Both ops go through the plain tensor with each tiled dimension split in two: packing pads, splits and transposes.

/** For each dimension of the plain tensor, those of the packed one that it is split into, the outer one first. */
function splits(tiling: Tiling, rank: number): number[][] {
  const outer = outerDimensions(tiling, rank);
  return outer.map((_, d) => {
    const tile = tiling.inner_dims_pos.indexOf(d);
    return tile < 0 ? [outer.indexOf(d)] : [outer.indexOf(d), rank + tile];
  });
}

function groupsOf(parts: readonly (readonly number[])[]): number[][] {
  const flat = parts.flat();
  return parts.map((part) => part.map((d) => flat.indexOf(d)));
}

function move(b: Builder, input: Value, init: Value, indexingMaps: readonly AffineMap[]): Value<TensorType> {
  return linalg.generic(b, { inputs: [input], inits: [init], indexingMaps }, (_, [x]) => [x])[0];
}

function padTo(b: Builder, source: Value<TensorType>, sizes: readonly MixedIndex[], padding: Value): Value {
  const own = tensor.sizes(b, source);
  if (own.every((size, d) => size === sizes[d])) return source;
  const filled = linalg.fill(b, padding, tensor.emptyOfSizes(b, sizes, padding.type));
  return tensor.insertSlice(b, source, filled, tensor.box(own));
}

const pack = pattern(linalg.Pack, (op, b) => {
  const { source, dest, padding_value } = op;
  const parts = splits(op, source.type.rank);
  const packed = tensor.sizes(b, dest);
  const full = parts.map((part) => new IndexMath(b).product(part.map((d) => packed[d])));
  const padded = padding_value ? padTo(b, source, full, padding_value) : source;
  const sizes = parts.flat().map((d) => packed[d]);
  const split = tensor.expandShape(b, padded, groupsOf(parts), sizes);
  const { rank } = dest.type;
  return move(b, split, dest, [AffineMap.projection(rank, parts.flat()), AffineMap.identity(rank)]);
});

const unpack = pattern(linalg.UnPack, (op, b) => {
  const { source, dest } = op;
  const parts = splits(op, dest.type.rank);
  const packed = tensor.sizes(b, source);
  const sizes = parts.flat().map((d) => packed[d]);
  const { rank, elementType } = source.type;
  const maps = [AffineMap.projection(rank, invert(parts.flat())), AffineMap.identity(rank)];
  const split = move(b, source, tensor.emptyOfSizes(b, sizes, elementType), maps);
  const padded = tensor.collapseShape(b, split, groupsOf(parts));
  return tensor.cast(b, tensor.extractSlice(b, padded, tensor.box(tensor.sizes(b, dest))), dest.type);
});

export const relayoutDecompositions: readonly Pattern[] = [pack, unpack];
