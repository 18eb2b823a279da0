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

/** The order of the entries by all keys, the first foremost. It is stable, and takes linear time. */
function sortedOrder(keys: readonly Keys[], sizes: readonly number[], length: number): Uint32Array {
  let [order, spare] = [new Uint32Array(length).map((_, i) => i), new Uint32Array(length)];
  const digits = new Uint16Array(length);
  for (const [l, key] of [...keys.entries()].reverse()) {
    if (order.every((entry, i) => i === 0 || key[order[i - 1]] <= key[entry])) continue;
    for (let unit = 1; unit < sizes[l]; unit *= RADIX) {
      const starts = new Uint32Array(RADIX + 1);
      for (let i = 0; i < length; i++) {
        digits[i] = Math.floor(key[order[i]] / unit) % RADIX;
        starts[digits[i] + 1]++;
      }
      for (let digit = 0; digit < RADIX; digit++) starts[digit + 1] += starts[digit];
      for (let i = 0; i < length; i++) spare[starts[digits[i]]++] = order[i];
      [order, spare] = [spare, order];
    }
  }
  return order;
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
  const order = sortedOrder(keys, sizes, length);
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
      for (let i = 0; i < length; i++) positions[i] = positions[i] * sizes[l] + keys[l][order[i]];
      levels.push({});
      continue;
    }
    const group = keys.slice(l, l + 1 + singletonsAfter(format, l));
    const stored = group.map((_, k) => keysOf(sizes[l + k], length));
    const ends = new Uint32Array(count + 1);
    let next = 0;
    for (let i = 0, previous = -1; i < length; i++) {
      const [parent, entry] = [positions[i], order[i]];
      let isNew = parent !== previous;
      for (let k = 0; k < group.length; k++) isNew ||= group[k][entry] !== stored[k][next - 1];
      if (isNew) {
        for (let k = 0; k < group.length; k++) stored[k][next] = group[k][entry];
        next++;
        if (++ends[parent + 1] > (level.structure?.[0] ?? Infinity))
          throw new RangeError(`a structured[${level.structure?.join(", ")}] level gets too many entries in a block`);
      }
      [previous, positions[i]] = [parent, next - 1];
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
