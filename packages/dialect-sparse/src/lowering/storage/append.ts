import { memref } from "@terrace-ir/dialect-std";
import { DYNAMIC, indexType, MemRefType, type TensorType, type Value } from "@terrace-ir/ir-core";
import { encodingOfSparse, levelShape } from "../../ir/encoding.ts";
import type { LevelType } from "../../ir/levels.ts";
import { allocate, allocateZeros, load, store, storeIndex } from "../emit/arrays.ts";
import type { Code, Condition, Variable } from "../emit/code.ts";
import { formatOf } from "./level-formats.ts";
import { levelsOf, overheadOf, type Storage } from "./storage.ts";

/** Takes the entries of a tensor in the order of its levels. */
export interface Appender {
  /** Whether this is the pass that only counts. There, values are ignored, and the last level may come in any order. */
  readonly isCounting: boolean;
  append(levelCoordinates: readonly Value[], value: Value): void;
}

export interface BuildOptions {
  /** How an entry joins one with the same coordinates. Without it, no two have the same. */
  readonly combine?: (old: Value, value: Value) => Value;
  /** The entries come in this many runs, which may be made at the same time. No two share a coordinate of level 0. */
  readonly chunks?: Value;
}

/** The last of the singleton levels after `l`, which all share its positions. */
function groupEnd(levels: readonly LevelType[], l: number): number {
  return levels[l + 1]?.format === "singleton" ? groupEnd(levels, l + 1) : l;
}

class Writer implements Appender {
  readonly isCounting: boolean;
  /** For each level that appends, how many positions it has. */
  readonly counts = new Map<number, Variable>();
  /** The coordinates of the entry before, for the levels at which they can stay the same. */
  private readonly previous: Variable[];
  private readonly levels: readonly LevelType[];

  constructor(
    private readonly c: Code,
    private readonly type: TensorType,
    private readonly combine: BuildOptions["combine"],
    private readonly storage: Storage | undefined,
    start: (level: number) => Value | 0,
  ) {
    const { levels } = encodingOfSparse(type);
    this.levels = levels;
    this.isCounting = !storage;
    for (const [l, level] of levels.entries()) if (formatOf(level).append) this.counts.set(l, c.variable(start(l)));
    const shared = [...this.counts.keys()].map((l) => groupEnd(levels, l) + 1).filter((end) => end < levels.length);
    this.previous = levels.slice(0, combine ? levels.length : Math.max(0, ...shared)).map(() => c.variable(-1));
  }

  append(coordinates: readonly Value[], value: Value): void {
    const { c, levels, previous, storage, combine } = this;
    const changes = previous.map((variable, l) => c.ne(coordinates[l], variable.value));
    const isNew = (l: number): Condition => l >= previous.length || c.or(...changes.slice(0, l + 1));
    let position = c.index(0);
    for (const l of levels.keys()) {
      const [parent, count] = [position, this.counts.get(l)];
      if (count) {
        const end = groupEnd(levels, l);
        const before = count.value;
        const adds = isNew(end);
        c.if(adds, () => {
          count.value = c.add(count.value, 1);
          if (storage) this.record(storage, l, coordinates.slice(l, end + 1), parent, before, count.value);
        });
        position = adds === true ? before : c.sub(count.value, 1);
      } else if (storage)
        position = storage.levels[l].format.locate?.(c, storage.levels[l], parent, coordinates[l]) ?? parent;
    }
    for (const [l, variable] of previous.entries()) variable.value = coordinates[l];
    if (!storage) return;
    const write = (stored: Value): void => store(c, storage.values, position, stored);
    c.if(
      isNew(levels.length - 1),
      () => write(value),
      () => combine && write(combine(load(c, storage.values, position), value)),
    );
  }

  private record(
    { levels }: Storage,
    l: number,
    coordinates: readonly Value[],
    parent: Value,
    position: Value,
    end: Value,
  ): void {
    const { c, type } = this;
    const { crdWidth } = encodingOfSparse(type);
    for (const [k, coordinate] of coordinates.entries()) {
      const [{ arrays }, size] = [levels[l + k], levelShape(type)[l + k]];
      if (crdWidth % 64 > 0 && (size === DYNAMIC || size > 2 ** crdWidth))
        c.assert(c.lt(coordinate, 2 ** crdWidth), `a coordinate is too large for crdWidth = ${crdWidth}`);
      storeIndex(c, arrays[arrays.length - 1], position, coordinate);
    }
    // The root belongs to all chunks, so `build` ends it.
    if (l > 0) levels[l].format.append?.extend(c, levels[l], parent, end);
  }
}

/** Arrays for `counts` positions at the levels that append. `parents` has the count above each level. */
function allocateStorage(
  c: Code,
  type: TensorType,
  sizes: readonly Value[],
  counts: ReadonlyMap<number, Value>,
): { storage: Storage; parents: Value[] } {
  const encoding = encodingOfSparse(type);
  const { levels, posWidth } = encoding;
  const parents = [c.index(1)];
  const stored = levelsOf(c, type, sizes).map((level, l) => {
    const { format, size } = level;
    const count = counts.get(l) ?? (format.locate ? c.mul(parents[l], size) : parents[l]);
    if (format.append && posWidth % 64 > 0)
      c.assert(c.lt(count, 2 ** posWidth), `there are too many entries for posWidth = ${posWidth}`);
    parents.push(count);
    const arrays = format.arrays.map((name) => {
      const length = name === "positions" ? format.append?.length(c, parents[l]) : undefined;
      return length
        ? allocateZeros(c, overheadOf(encoding, name), length)
        : allocate(c, overheadOf(encoding, name), count);
    });
    return { ...level, arrays };
  });
  const hasGaps = formatOf(levels[levels.length - 1]).locate !== undefined;
  const values = (hasGaps ? allocateZeros : allocate)(c, type.elementType, parents[levels.length]);
  return { storage: { type, sizes, levels: stored, values, origin: [] }, parents };
}

/**
 * Makes a tensor from entries in the order of its levels. `emit` is asked twice: first its entries are counted, so that
 * every array is allocated once and at its final size, and then they are written. With chunks:
 *
 *     scf.parallel (%k) { counts[%k + 1] = count(%k) }
 *     counts = prefix sums of counts
 *     scf.parallel (%k) { write(%k), from position counts[%k] on }
 */
export function build(
  c: Code,
  type: TensorType,
  sizes: readonly Value[],
  emit: (appender: Appender, chunk: Value | undefined) => void,
  { combine, chunks }: BuildOptions = {},
): Storage {
  const { levels } = encodingOfSparse(type);
  const appending = [...levels.keys()].filter((l) => formatOf(levels[l]).append);
  const count = (chunk?: Value): Map<number, Value> => {
    const writer = new Writer(c, type, combine, undefined, () => 0);
    if (appending.length > 0) emit(writer, chunk);
    return new Map([...writer.counts].map(([l, { value }]) => [l, value]));
  };
  const table = chunks && memref.alloc(c.b, MemRefType.get([DYNAMIC, levels.length], indexType), [chunks]);
  const countChunks = (starts: Value, length: Value): Map<number, Value> => {
    c.parallel(0, length, (k) => {
      for (const [l, value] of count(k)) memref.store(c.b, value, starts, [k, l]);
    });
    const totals = appending.map((l) => [l, c.variable(0)] as const);
    c.for(0, length, (k) => {
      for (const [l, total] of totals) {
        const own = memref.load(c.b, starts, [k, l]);
        memref.store(c.b, total.value, starts, [k, l]);
        total.value = c.add(total.value, own);
      }
    });
    return new Map(totals.map(([l, { value }]) => [l, value]));
  };

  const { storage, parents } = allocateStorage(c, type, sizes, table ? countChunks(table, chunks) : count());
  if (table)
    c.parallel(0, chunks, (k) =>
      emit(new Writer(c, type, combine, storage, (l) => memref.load(c.b, table, [k, l])), k),
    );
  else emit(new Writer(c, type, combine, storage, () => 0), undefined);
  const [top] = storage.levels;
  top.format.append?.extend(c, top, c.index(0), parents[1]);
  for (const [l, level] of storage.levels.entries()) level.format.append?.finish(c, level, parents[l]);
  return storage;
}
