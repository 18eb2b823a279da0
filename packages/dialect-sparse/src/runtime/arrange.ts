import type { SparseFormat } from "./format.ts";
import { arrayNames, indexArray, type LevelArrays, levelSize, segmentOf, singletonsAfter } from "./level-arrays.ts";

type Keys = Uint32Array | Float64Array;

/** The arrays of a format for some coordinates, and where each entry's value belongs. */
export interface Arrangement {
  readonly levels: LevelArrays[];
  readonly valueCount: number;
  /** The entries in the order of storage, and the position of each of those. Equal coordinates share one. */
  readonly order: Uint32Array;
  readonly positions: Uint32Array;
}

/** More positions than this, with what lies below them, would not leave room in a program's 4 GiB. */
const MAX_DENSE_POSITIONS = 2 ** 28;
const RADIX = 2 ** 11;

/**
 * Sorts the entries by all keys, the first foremost, and returns where each came from. It is stable, and takes linear
 * time. The keys move with the entries, so that no pass jumps about in memory.
 */
function sort(keys: Keys[], sizes: readonly number[], length: number): Uint32Array {
  let order: Uint32Array = new Uint32Array(length).map((_, i) => i);
  const places = new Uint32Array(length);
  let spare: Uint32Array = new Uint32Array(length);
  const moved = <Data extends Keys>(from: Data, to: Data): Data => {
    for (let i = 0; i < length; i++) to[places[i]] = from[i];
    return to;
  };
  const recycled = (from: Uint32Array): Uint32Array => {
    const to = moved(from, spare);
    spare = from;
    return to;
  };
  if (isSorted(keys, length)) return order;
  for (const l of [...keys.keys()].reverse()) {
    if (isSorted([keys[l]], length)) continue;
    for (let unit = 1; unit < sizes[l]; unit *= RADIX) {
      placeByDigit(keys[l], unit, places);
      order = recycled(order);
      for (const [k, key] of keys.entries())
        keys[k] = key instanceof Uint32Array ? recycled(key) : moved(key, new Float64Array(length));
    }
  }
  return order;
}

function isSorted(keys: readonly Keys[], length: number): boolean {
  for (let i = 1; i < length; i++) {
    let k = 0;
    while (k < keys.length - 1 && keys[k][i - 1] === keys[k][i]) k++;
    if (keys[k][i - 1] > keys[k][i]) return false;
  }
  return true;
}

/** Gives each entry its place in the order of one digit. */
function placeByDigit(key: Keys, unit: number, places: Uint32Array): void {
  const starts = new Uint32Array(RADIX + 1);
  for (let i = 0; i < key.length; i++) {
    // A bit operation takes the whole part of a double modulo 2^32.
    places[i] = (key[i] / unit) & (RADIX - 1);
    starts[places[i] + 1]++;
  }
  for (let digit = 0; digit < RADIX; digit++) starts[digit + 1] += starts[digit];
  for (let i = 0; i < key.length; i++) places[i] = starts[places[i]]++;
}

function keysOf(size: number, length: number): Keys {
  return size <= 2 ** 32 ? new Uint32Array(length) : new Float64Array(length);
}

/** `coordinate(d, entry)` must lie inside the shape. */
export function arrange(
  format: SparseFormat,
  shape: readonly number[],
  length: number,
  coordinate: (dimension: number, entry: number) => number,
): Arrangement {
  const sizes = format.levels.map((level) => levelSize(level, shape));
  const keys = format.levels.map(({ dimension, part, blockSize }, l) => {
    const key = keysOf(sizes[l], length);
    for (let i = 0; i < length; i++)
      key[i] =
        part === "offset" ? coordinate(dimension, i) % blockSize : Math.floor(coordinate(dimension, i) / blockSize);
    return key;
  });
  const order = sort(keys, sizes, length);
  const positions = new Uint32Array(length);
  const levels: LevelArrays[] = [];
  let count = 1;
  for (const [l, level] of format.levels.entries()) {
    if (level.format === "singleton") continue;
    if (arrayNames(level).length === 0) {
      count *= sizes[l];
      if (count > MAX_DENSE_POSITIONS)
        throw new RangeError(
          `the dense level ${l} would have ${count} positions, and the limit is 2^28; use a format that compresses it`,
        );
      for (let i = 0; i < length; i++) positions[i] = positions[i] * sizes[l] + keys[l][i];
      levels.push({});
      continue;
    }
    const group = keys.slice(l, l + 1 + singletonsAfter(format, l));
    const stored = group.map((_, k) => keysOf(sizes[l + k], length));
    const ends = new Uint32Array(count + 1);
    let next = 0;
    for (let i = 0, previous = -1; i < length; i++) {
      const parent = positions[i];
      let isNew = parent !== previous;
      for (let k = 0; k < group.length; k++) isNew ||= group[k][i] !== stored[k][next - 1];
      if (isNew) {
        for (let k = 0; k < group.length; k++) stored[k][next] = group[k][i];
        next++;
        if (++ends[parent + 1] > (level.structure?.[0] ?? Infinity))
          throw new RangeError(`a structured[${level.structure?.join(", ")}] level gets too many entries in a block`);
      }
      previous = parent;
      positions[i] = next - 1;
    }
    for (let parent = 0; parent < count; parent++) ends[parent + 1] += ends[parent];
    const bounds = segmentOf(level, 1) === 1 ? ends : new Uint32Array(2 * count).map((_, i) => ends[Math.ceil(i / 2)]);
    const [first, ...rest] = stored.map((key) => ({
      coordinates: indexArray(format, "coordinates", key.subarray(0, next)),
    }));
    levels.push({ positions: indexArray(format, "positions", bounds), ...first }, ...rest);
    count = next;
  }
  return { levels, valueCount: count, order, positions };
}
