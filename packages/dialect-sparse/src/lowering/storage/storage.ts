import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { mixedSizes } from "@terrace-ir/dialect-std";
import {
  DYNAMIC,
  indexType,
  type MixedIndex,
  sameItems,
  TensorType,
  TerraceError,
  type Type,
  typesOf,
  UnrealizedConversionCast,
  type Value,
} from "@terrace-ir/ir-core";
import { encodingOfSparse, isSparse, overheadType } from "../../ir/encoding.ts";
import type { Encoding } from "../../ir/encoding-syntax.ts";
import { type Axis, axesOf } from "../../ir/levels.ts";
import { arrayType, type Range } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { type ArrayName, formatOf, type StoredLevel } from "./level-formats.ts";

/**
 * A sparse tensor at run time. Each array is as long as what it holds, and each level has its own coordinates, whatever
 * `soa` says. No code writes the arrays of a finished tensor, so tensors may share them.
 */
export interface Storage {
  readonly type: TensorType;
  /** Of the dimensions. */
  readonly sizes: readonly Value[];
  readonly levels: readonly StoredLevel[];
  readonly values: Value;
  /** For a slice, which holds a copy of its entries: the offset and the stride that it had in each dimension. */
  readonly origin: readonly Value[];
}

export function overheadOf({ posWidth, crdWidth }: Encoding, array: ArrayName): Type {
  return overheadType(array === "positions" ? posWidth : crdWidth);
}

/** What a sparse tensor becomes: the arrays of each level, the values, the sizes, and a slice's origin. */
export function storageTypes(type: TensorType): Type[] {
  const encoding = encodingOfSparse(type);
  const arrays = encoding.levels.flatMap((level) => formatOf(level).arrays.map((name) => overheadOf(encoding, name)));
  const numbers = Array.from({ length: type.rank + 2 * encoding.slices.length }, () => indexType);
  return [...[...arrays, type.elementType].map(arrayType), ...numbers];
}

export function axesOfType(c: Code, type: TensorType): Axis[] {
  const axes = axesOf(encodingOfSparse(type).map);
  if (!axes) throw new TerraceError(`${type} cannot be stored: the map of its encoding has symbols`, c.b.location);
  return axes;
}

export function levelSize(c: Code, { part, blockSize }: Axis, size: MixedIndex): Value {
  return part === "offset" ? c.index(blockSize) : c.div(c.add(size, blockSize - 1), blockSize);
}

export function levelCoordinates(c: Code, axes: readonly Axis[], coordinates: readonly Value[]): Value[] {
  return axes.map(({ dimension, part, blockSize }) =>
    (part === "offset" ? c.rem : c.div)(coordinates[dimension], blockSize),
  );
}

/** The levels of a type, before they have their arrays. */
export function levelsOf(c: Code, type: TensorType, sizes: readonly Value[]): Omit<StoredLevel, "arrays">[] {
  const axes = axesOfType(c, type);
  return encodingOfSparse(type).levels.map((level, l) => ({
    type: level,
    format: formatOf(level),
    size: levelSize(c, axes[l], sizes[axes[l].dimension]),
  }));
}

/** The parts of a sparse tensor. Until its type is converted, a cast gives them. */
export function storageOf(c: Code, value: Value): Storage {
  const { type } = value.as(TensorType);
  const outputs = storageTypes(type);
  const joined = UnrealizedConversionCast.producing(value)?.inputs ?? [];
  const parts = sameItems(typesOf(joined), outputs)
    ? joined
    : c.b.create(UnrealizedConversionCast, { inputs: [value], outputs }).outputs;
  const first = outputs.indexOf(indexType);
  const sizes = type.shape.map((size, d) => (size === DYNAMIC ? parts[first + d] : c.index(size)));
  let next = 0;
  const levels = levelsOf(c, type, sizes).map((level) => ({
    ...level,
    arrays: level.format.arrays.map(() => parts[next++]),
  }));
  return { type, sizes, levels, values: parts[next], origin: parts.slice(first + type.rank) };
}

export function tensorOf(c: Code, { type, sizes, levels, values, origin }: Storage): Value {
  const fixed = encodingOfSparse(type).slices.flatMap(({ offset, stride }) => [offset, stride]);
  const numbers = fixed.map((number, i) => origin.at(i) ?? c.index(number === DYNAMIC ? i % 2 : number));
  const inputs = [...levels.flatMap(({ arrays }) => arrays), values, ...sizes, ...numbers];
  return c.b.create(UnrealizedConversionCast, { inputs, outputs: [type] }).outputs[0];
}

/** The sizes of a dense or a sparse tensor. */
export function sizesOf(c: Code, value: Value): readonly Value[] {
  const empty = tensor.Empty.producing(value);
  if (empty) return mixedSizes(empty.result.type, empty.dynamicSizes).map((size) => c.index(size));
  return isSparse(value.type) ? storageOf(c, value).sizes : tensor.sizes(c.b, value).map((size) => c.index(size));
}

/** The run of parents that holds one position. */
export function only(c: Code, position: MixedIndex): Range {
  return { begin: c.index(position), end: c.add(position, 1) };
}
