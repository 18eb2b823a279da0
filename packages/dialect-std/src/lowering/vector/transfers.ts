import {
  type Builder,
  type ConversionPattern,
  type Converter,
  contiguousStrides,
  conversion,
  MemRefType,
  type Operation,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import { sizeOf } from "../../abi/index.ts";
import * as arith from "../../ir/arith/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as vector from "../../ir/vector/index.ts";
import type { Lane } from "../../ir/vector/rearrangement.ts";
import { coordinatesOf, lengthOf, positionOf, range, shapeOf } from "../../ir/vector/shapes.ts";
import { maskDims, type Transfer, transferDims } from "../../ir/vector/transfer-ops.ts";
import { type Block, readBlock, writeBlock } from "./blocks.ts";
import { choose, elementsOf, type Lanes, toParts } from "./lanes.ts";
import { intersect, maskable } from "./masks.ts";
import { rowOf } from "./parts.ts";

interface Access {
  readonly operation: Operation;
  readonly base: Value<MemRefType>;
  readonly indices: readonly Value[];
}

/** The box that a vector covers along the last dimensions of a memref, or the one element that is that vector. */
function minorBlock({ operation, base, indices }: Access, type: VectorType, mask?: Lanes): Block {
  const { rank, elementType } = base.type;
  const shape = elementType === type ? [] : type.shape.slice(Math.max(type.rank - rank, 0));
  if (elementType !== type && lengthOf(type.withShape(shape)) !== type.elementCount) {
    throw operation.error(`cannot run: ${type} has more dimensions than ${base.type}`);
  }
  return { base, indices, dims: shape.map((_, d) => rank - shape.length + d), shape, mask };
}

/**
 * A transfer moves a box in the order of memory, so that registers move whole wherever the map allows it. `places`
 * says where in that box each lane of the vector is.
 */
function transferBlock(
  b: Builder,
  c: Converter,
  { operation, base, indices, permutation_map: map, in_bounds, mask: own }: Transfer,
  type: VectorType,
  outer: Lanes | undefined,
): { block: Block; places: number[] } | undefined {
  if (!base.is(MemRefType)) return undefined;
  const element = base.type.elementType;
  const [along, order, inner] = [transferDims(map), maskDims(map), shapeOf(element)];
  if (element !== (element instanceof VectorType ? type.withShape(type.shape.slice(along.length)) : type.elementType)) {
    throw operation.error(`cannot run: the elements of ${base.type} are not those of ${type}`);
  }
  const shape = order.map((d) => type.shape[d]);
  const mask = intersect(b, shape.at(-1) ?? 1, own && elementsOf(c, own), outer);
  const dims = order.flatMap((d) => along[d] ?? []);
  const places = range(type.elementCount).map((position) => {
    const coordinates = coordinatesOf(position, type.shape);
    return positionOf([...order.map((d) => coordinates[d]), ...coordinates.slice(along.length)], [...shape, ...inner]);
  });
  return { block: { base, indices, dims, shape, mayOverrun: order.map((d) => !in_bounds[d]), mask }, places };
}

const lowerTransferRead = maskable(vector.TransferRead, (view, b, c, { mask, passthru }) => {
  const { type } = view.vector;
  const transfer = transferBlock(b, c, view, type, mask);
  if (!transfer) return false;
  const { block, places } = transfer;
  const padding = elementsOf(c, view.padding);
  const fallback = range(type.elementCount).map((i) => padding[i % padding.length]);
  const loaded = readBlock(b, c, block, fallback);
  const lanes = places.map((place) => loaded[place]);
  if (!mask || !passthru) return [toParts(b, type, lanes)];
  const selected = places.map((place) => mask[Math.floor(place / padding.length)]);
  return [toParts(b, type, choose(b, rowOf(type), selected, lanes, passthru))];
});

const lowerTransferWrite = maskable(vector.TransferWrite, (view, b, c, { mask }) => {
  const transfer = transferBlock(b, c, view, view.valueToStore.type, mask);
  if (!transfer) return false;
  const ordered: Lane[] = [];
  for (const [i, lane] of elementsOf(c, view.valueToStore).entries()) ordered[transfer.places[i]] = lane;
  writeBlock(b, c, transfer.block, ordered);
  return [];
});

/** One element of a memref of vectors, as a block of scalars. The ABI pads each row to a power of two. */
function elementBlock(
  b: Builder,
  op: Operation,
  base: Value<MemRefType>,
  indices: readonly Value[],
  type: VectorType,
): Block {
  if (!base.type.strided) throw op.error(`cannot run: ${base.type} holds vectors, so its layout must be strided`);
  const { base_buffer, offset, strides } = b.create(memref.ExtractStridedMetadata, { source: base });
  const linear = indices.reduce((sum, index, d) => arith.addi(b, sum, arith.muli(b, index, strides[d])), offset);
  const flat = MemRefType.get(type.shape, type.elementType, undefined, base.type.memorySpace);
  const padded = sizeOf(type) / sizeOf(type.elementType);
  const paddedShape = type.shape.map((size, d) => (d === type.rank - 1 ? (size * padded) / type.elementCount : size));
  const view = memref.reinterpretCast(b, b.create(vector.TypeCast, { memref: base_buffer, result: flat }).result, {
    offset: arith.muli(b, linear, arith.index(b, padded)),
    sizes: type.shape,
    strides: contiguousStrides(paddedShape),
  });
  const zeros = type.shape.map(() => arith.index(b, 0));
  return { base: view.as(MemRefType), indices: zeros, dims: range(type.rank), shape: type.shape };
}

export const transferPatterns: readonly ConversionPattern[] = [
  ...lowerTransferRead,
  ...lowerTransferWrite,
  conversion(vector.Load, (view, b, c) => {
    const { type } = view.result;
    return [toParts(b, type, readBlock(b, c, minorBlock(view, type)))];
  }),
  conversion(vector.Store, (view, b, c) => {
    writeBlock(b, c, minorBlock(view, view.valueToStore.type), elementsOf(c, view.valueToStore));
    return [];
  }),
  conversion(vector.MaskedLoad, (view, b, c) => {
    const { type } = view.result;
    const block = minorBlock(view, type, elementsOf(c, view.mask));
    return [toParts(b, type, readBlock(b, c, block, elementsOf(c, view.pass_thru)))];
  }),
  conversion(vector.MaskedStore, (view, b, c) => {
    const { valueToStore, mask } = view;
    writeBlock(b, c, minorBlock(view, valueToStore.type, elementsOf(c, mask)), elementsOf(c, valueToStore));
    return [];
  }),
  conversion(memref.Load, ({ operation, memref: base, indices, result: { type } }, b, c) => {
    if (!(type instanceof VectorType)) return false;
    return [toParts(b, type, readBlock(b, c, elementBlock(b, operation, base, indices, type)))];
  }),
  conversion(memref.Store, ({ operation, memref: base, indices, value }, b, c) => {
    if (!value.is(VectorType)) return false;
    writeBlock(b, c, elementBlock(b, operation, base, indices, value.type), elementsOf(c, value));
    return [];
  }),
];
