import { memref } from "@terrace-ir/dialect-std";
import { type ConversionPattern, elementTypeOf, i1, indexType, type Value } from "@terrace-ir/ir-core";
import { Expand, PushBack, Sort } from "../../ir/buffer-ops.ts";
import { allocate, allocateZeros, lengthOf, load, store, tabulate } from "../emit/arrays.ts";
import { sortRecords } from "../emit/sort.ts";
import { storageOf } from "../storage/storage.ts";
import { lower } from "./lower.ts";

const pushBack = lower(PushBack, ({ curSize, inBuffer, value, n, inbounds }, c) => {
  const size = c.add(curSize, n ?? 1);
  const buffer = c.variable(inBuffer);
  c.if(!inbounds && c.lt(lengthOf(c, inBuffer), size), () => {
    const capacity = c.variable(c.max(lengthOf(c, inBuffer), 1));
    c.while(
      () => c.lt(capacity.value, size),
      () => {
        capacity.value = c.mul(capacity.value, 2);
      },
    );
    buffer.value = memref.cast(c.b, memref.realloc(c.b, inBuffer, capacity.value), inBuffer.type);
  });
  c.for(curSize, size, (i) => store(c, buffer.value, i, value));
  return [buffer.value, size];
});

/** The records are taken apart into columns, which the sort moves, and put together again. */
const sort = lower(Sort, ({ n, xy, ys, perm_map, ny = 0 }, c) => {
  const width = perm_map.dimCount + ny;
  const fields = [
    ...Array.from({ length: width }, (_, k) => ({ buffer: xy, at: (i: Value) => c.add(c.mul(i, width), k) })),
    ...ys.map((buffer) => ({ buffer, at: (i: Value) => i })),
  ];
  const columns = fields.map(({ buffer, at }) =>
    tabulate(c, elementTypeOf(buffer.type), n, (i) => load(c, buffer, at(i))),
  );
  sortRecords(
    c,
    n,
    (perm_map.projectedDims ?? []).map((k) => columns[k]),
    columns.slice(perm_map.dimCount),
  );
  c.for(0, n, (i) => {
    for (const [k, { buffer, at }] of fields.entries()) store(c, buffer, at(i), load(c, columns[k], i));
  });
  return [];
});

const expand = lower(Expand, ({ tensor, values, filled, added }, c) => {
  const [{ size }] = storageOf(c, tensor).levels.slice(-1);
  const arrays = [
    allocateZeros(c, values.type.elementType, size),
    allocateZeros(c, i1, size),
    allocate(c, indexType, size),
  ];
  return [...[values, filled, added].map(({ type }, i) => memref.cast(c.b, arrays[i], type)), c.index(0)];
});

/** The ops that work on plain buffers. */
export const bufferPatterns: readonly ConversionPattern[] = [pushBack, sort, expand];
