import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { arith } from "@terrace-ir/dialect-std";
import {
  constantOf,
  DenseElementsAttr,
  DYNAMIC,
  IntegerAttr,
  i64,
  indexType,
  SparseElementsAttr,
  TensorType,
  type Value,
} from "@terrace-ir/ir-core";
import { isSparse } from "../../ir/encoding.ts";
import { type Axis, isOrdered, isUnique, levelsToDimensions } from "../../ir/levels.ts";
import { isNonzero } from "../../ir/numbers.ts";
import { load, type Range } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { axesOfType, levelSize, only, type Storage, sizesOf, storageOf } from "./storage.ts";

export type Visitor = (coordinates: readonly Value[], value: Value) => void;

/** Loops that visit entries by the coordinates of their dimensions. They may be emitted more than once. */
export interface Entries {
  /** The levels by whose coordinates the entries are sorted, if they are. */
  readonly order: readonly Axis[] | undefined;
  /** Whether no two have the same coordinates. */
  readonly areDistinct: boolean;
  each(visit: Visitor): void;
}

export function rowMajor(rank: number): Axis[] {
  return Array.from({ length: rank }, (_, dimension) => ({ dimension, part: "whole", blockSize: 1 }));
}

export function sameOrder(a: readonly Axis[] | undefined, b: readonly Axis[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Runs `visit` on the coordinates of the dimensions, unless they lie in the part of a block that overhangs the tensor. */
function inBounds(
  c: Code,
  type: TensorType,
  sizes: readonly Value[],
  axes: readonly Axis[],
  at: readonly Value[],
  visit: (coordinates: Value[]) => void,
): void {
  const coordinates = levelsToDimensions(axes).map((expr) => c.affine(expr, at));
  const ragged = axes.filter(
    ({ dimension: d, part, blockSize }) =>
      part === "block" && (type.shape[d] === DYNAMIC || type.shape[d] % blockSize > 0),
  );
  c.if(c.and(...ragged.map(({ dimension: d }) => c.lt(coordinates[d], sizes[d]))), () => visit(coordinates));
}

/** Every stored entry, zeros included. */
export function storedEntries(c: Code, { type, sizes, levels, values }: Storage): Entries {
  const axes = axesOfType(c, type);
  const descend = (visit: Visitor, at: readonly Value[], parent: Range): void => {
    const level = levels.at(at.length);
    if (!level) {
      inBounds(c, type, sizes, axes, at, (coordinates) => visit(coordinates, load(c, values, parent.begin)));
      return;
    }
    const siblings = level.format.iterate(c, level, parent);
    const child = (position: Value): void =>
      descend(visit, [...at, level.format.coordinate(c, level, position, siblings)], only(c, position));
    if (siblings === parent) child(parent.begin);
    else c.for(siblings.begin, siblings.end, child);
  };
  const mayRepeat = levels.some(({ type }, l) => !isUnique(type) && levels[l + 1]?.type.format !== "singleton");
  return {
    order: levels.every((level) => isOrdered(level.type)) && !mayRepeat ? axes : undefined,
    areDistinct: !mayRepeat && levels.every((level) => isOrdered(level.type) || isUnique(level.type)),
    each: (visit) => descend(visit, [], only(c, 0)),
  };
}

function denseEntries(c: Code, source: Value<TensorType>, order: readonly Axis[]): Entries {
  const sizes = sizesOf(c, source);
  const descend = (visit: Visitor, at: readonly Value[]): void => {
    const axis = order.at(at.length);
    if (axis) c.for(0, levelSize(c, axis, sizes[axis.dimension]), (i) => descend(visit, [...at, i]));
    else
      inBounds(c, source.type, sizes, order, at, (coordinates) =>
        visit(coordinates, tensor.extract(c.b, source, coordinates)),
      );
  };
  return { order, areDistinct: true, each: (visit) => descend(visit, []) };
}

/** The entries that a `sparse<...>` constant lists, sorted. Of two with the same coordinates, the first counts. */
export function listedEntries(c: Code, constant: SparseElementsAttr, order: readonly Axis[]): Entries | undefined {
  const { values, entryCount, type } = constant;
  if (!(values instanceof DenseElementsAttr)) return undefined;
  const keyOf = (at: readonly number[]): number[] =>
    order.map(({ dimension: d, part, blockSize }) =>
      part === "offset" ? at[d] % blockSize : Math.floor(at[d] / blockSize),
    );
  const compare = (a: readonly number[], b: readonly number[]): number =>
    a.reduce((sign, each, l) => sign || each - b[l], 0);
  const rows = Array.from({ length: entryCount }, (_, entry) => ({ entry, key: keyOf(constant.coordinates(entry)) }))
    .sort((a, b) => compare(a.key, b.key))
    .filter((row, i, all) => i === 0 || compare(all[i - 1].key, row.key) !== 0);
  if (rows.length === 0) return { order, areDistinct: true, each() {} };
  const table = (shape: readonly number[], numbers: readonly number[]): Value => {
    const value = DenseElementsAttr.get(
      TensorType.get(shape, i64),
      numbers.map((number) => IntegerAttr.get(i64, number)),
    );
    return c.b.create(arith.Constant, { value }).result;
  };
  const records = table(
    [rows.length, type.rank + 1],
    rows.flatMap(({ entry }) => [...constant.coordinates(entry), entry]),
  );
  const listed = c.b.create(arith.Constant, { value: values }).result;
  const each = (visit: Visitor): void => {
    c.for(0, rows.length, (row) => {
      const field = (column: number): Value =>
        arith.indexCast(c.b, tensor.extract(c.b, records, [row, column]), indexType);
      visit(
        type.shape.map((_, d) => field(d)),
        tensor.extract(c.b, listed, [field(type.rank)]),
      );
    });
  };
  return { order, areDistinct: true, each };
}

export interface EntriesOptions {
  /** The order to use where any is as cheap. The default is row-major. */
  readonly order?: readonly Axis[];
  /** Leaves out the zeros of a dense tensor. */
  readonly dropDenseZeros?: boolean;
}

/** The entries of any tensor: those that it stores, those that its constant lists, or all. */
export function entriesOf(c: Code, source: Value, options: EntriesOptions = {}): Entries {
  if (isSparse(source.type)) return storedEntries(c, storageOf(c, source));
  const dense = source.as(TensorType);
  const { order = rowMajor(dense.type.rank), dropDenseZeros } = options;
  const constant = constantOf(source);
  const listed = constant instanceof SparseElementsAttr ? listedEntries(c, constant, order) : undefined;
  return listed ?? (dropDenseZeros ? withoutZeros(c, denseEntries(c, dense, order)) : denseEntries(c, dense, order));
}

export function withoutZeros(c: Code, entries: Entries): Entries {
  return {
    ...entries,
    each: (visit) => entries.each((at, value) => c.if(isNonzero(c.b, value), () => visit(at, value))),
  };
}

/** The same entries at other coordinates, which keep their order unless `order` says otherwise. */
export function moved(
  entries: Entries,
  move: (coordinates: readonly Value[]) => readonly Value[],
  order: Entries["order"],
): Entries {
  return { ...entries, order, each: (visit) => entries.each((at, value) => visit(move(at), value)) };
}

/** The order that is left when each coordinate goes through a rising function of its own. */
export function unblocked({ order }: Entries): Entries["order"] {
  return order?.every(({ part }) => part === "whole") ? order : undefined;
}
