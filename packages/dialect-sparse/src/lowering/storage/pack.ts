import * as bufferization from "@terrace-ir/dialect-linalg/bufferization";
import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { memref } from "@terrace-ir/dialect-std";
import { indexType, type TensorType, type Value } from "@terrace-ir/ir-core";
import { encodingOf, encodingOfSparse } from "../../ir/encoding.ts";
import { isCoo, isFull, isOrdered } from "../../ir/levels.ts";
import { convertNumber, sum, zero } from "../../ir/numbers.ts";
import { allocate, load, store, tabulate } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { sortRecords } from "../emit/sort.ts";
import { type BuildOptions, build } from "./append.ts";
import { type Entries, sameOrder } from "./entries.ts";
import { axesOfType, levelCoordinates, type Storage, tensorOf } from "./storage.ts";

/** Entries in any order, in arrays that packing may rearrange. */
export interface EntryList {
  readonly length: Value;
  /** An array of `index` for each dimension. */
  readonly coordinates: readonly Value[];
  readonly values: Value;
}

type Combine = BuildOptions["combine"];

/** Sorts a list by the levels of a type, in linear time, and stores it. */
export function packList(
  c: Code,
  type: TensorType,
  sizes: readonly Value[],
  list: EntryList,
  combine: Combine,
): Storage {
  const { length, coordinates, values } = list;
  const keys = axesOfType(c, type).map((axis) => {
    const array = coordinates[axis.dimension];
    if (axis.part === "whole") return array;
    return tabulate(
      c,
      indexType,
      length,
      (i) => levelCoordinates(c, [{ ...axis, dimension: 0 }], [load(c, array, i)])[0],
    );
  });
  sortRecords(c, length, keys, [values]);
  return build(
    c,
    type,
    sizes,
    (out) =>
      c.for(0, length, (i) =>
        out.append(
          keys.map((key) => load(c, key, i)),
          load(c, values, i),
        ),
      ),
    { combine },
  );
}

export function gather(c: Code, { rank, elementType }: TensorType, entries: Entries): EntryList {
  const [length, next] = [c.variable(0), c.variable(0)];
  entries.each(() => {
    length.value = c.add(length.value, 1);
  });
  const coordinates = Array.from({ length: rank }, () => allocate(c, indexType, length.value));
  const values = allocate(c, elementType, length.value);
  entries.each((at, value) => {
    for (const [d, array] of coordinates.entries()) store(c, array, next.value, at[d]);
    store(c, values, next.value, value);
    next.value = c.add(next.value, 1);
  });
  return { length: length.value, coordinates, values };
}

function packSparse(c: Code, type: TensorType, sizes: readonly Value[], entries: Entries, combine: Combine): Storage {
  const axes = axesOfType(c, type);
  const { levels } = encodingOfSparse(type);
  const takesAnyOrder = !combine && (levels.every(isFull) || (isCoo(levels) && !levels.some(isOrdered)));
  if (!takesAnyOrder && !sameOrder(entries.order, axes))
    return packList(c, type, sizes, gather(c, type, entries), combine);
  return build(c, type, sizes, (out) => entries.each((at, value) => out.append(levelCoordinates(c, axes, at), value)), {
    combine,
  });
}

function packDense(c: Code, type: TensorType, sizes: readonly Value[], entries: Entries, combine: Combine): Value {
  const buffer = memref.alloc(c.b, bufferization.bufferType(type), tensor.dynamicSizes(c.b, type, sizes));
  linalg.fill(c.b, zero(c.b, type.elementType), buffer);
  entries.each((at, value) => memref.store(c.b, combine?.(memref.load(c.b, buffer, at), value) ?? value, buffer, at));
  return bufferization.toTensor(c.b, buffer, { writable: true });
}

/** A tensor of any type from entries of any order and element type. Unless `combine` says how, repeated ones add up. */
export function pack(c: Code, type: TensorType, sizes: readonly Value[], entries: Entries, combine?: Combine): Value {
  const converted: Entries = {
    ...entries,
    each: (visit) => entries.each((at, value) => visit(at, convertNumber(c.b, value, type.elementType))),
  };
  const join = entries.areDistinct ? undefined : (combine ?? ((x: Value, y: Value) => sum(c.b, x, y)));
  return encodingOf(type)
    ? tensorOf(c, packSparse(c, type, sizes, converted, join))
    : packDense(c, type, sizes, converted, join);
}
