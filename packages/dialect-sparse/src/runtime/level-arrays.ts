import type { FormatLevel, SparseFormat } from "./format.ts";

/** Positions or coordinates, in the array of their width. */
export type IndexArray = Uint8Array | Uint16Array | Uint32Array | BigUint64Array;

/** The arrays of one level. A dense level has neither, and a singleton no positions. */
export interface LevelArrays<Array = IndexArray> {
  readonly positions?: Array;
  readonly coordinates?: Array;
}

export type Numbers = ArrayLike<number | bigint>;

export function arrayNames({ format }: FormatLevel): (keyof LevelArrays)[] {
  return format === "dense" || format === "batch"
    ? []
    : format === "singleton"
      ? ["coordinates"]
      : ["positions", "coordinates"];
}

export function widthOf({ posWidth, crdWidth }: SparseFormat, name: keyof LevelArrays): number {
  return (name === "positions" ? posWidth : crdWidth) || 64;
}

export interface ArrayClass<Data> {
  new (length: number): Data;
  new (buffer: ArrayBufferLike, offset: number, length: number): Data;
}

export function indexClass(width: number): ArrayClass<IndexArray> {
  return width === 8 ? Uint8Array : width === 16 ? Uint16Array : width === 32 ? Uint32Array : BigUint64Array;
}

/** A copy in the array of a format's width. It throws for a number that is no index of that width. */
export function indexArray(format: SparseFormat, name: keyof LevelArrays, numbers: Numbers): IndexArray {
  const width = widthOf(format, name);
  if (width === 32 && numbers instanceof Uint32Array) return new Uint32Array(numbers);
  const array = new (indexClass(width))(numbers.length);
  for (let i = 0; i < numbers.length; i++) {
    const number = Number(numbers[i]);
    if (!Number.isSafeInteger(number) || number < 0 || number >= 2 ** width)
      throw new RangeError(`${name} must be whole numbers from 0 up that fit in ${width} bits, got ${numbers[i]}`);
    array[i] = width === 64 ? BigInt(number) : number;
  }
  return array;
}

export function levelSize({ dimension, part, blockSize }: FormatLevel, shape: readonly number[]): number {
  return part === "offset" ? blockSize : Math.ceil(shape[dimension] / blockSize);
}

/** How many singleton levels follow a level, and so share its positions. */
export function singletonsAfter({ levels }: SparseFormat, l: number): number {
  const next = levels.findIndex((level, k) => k > l && level.format !== "singleton");
  return (next < 0 ? levels.length : next) - l - 1;
}

/** Where the children of a position start in `positions`. They end at the next element. */
export function segmentOf({ format }: FormatLevel, parent: number): number {
  return format === "loose_compressed" ? 2 * parent : parent;
}

/** Checks all that compiled code takes for granted, and returns the number of values. */
export function validate(format: SparseFormat, shape: readonly number[], levels: readonly LevelArrays[]): number {
  let count = 1;
  for (const [l, level] of format.levels.entries()) {
    const { positions, coordinates } = levels[l];
    const size = levelSize(level, shape);
    const fail = (fault: string): RangeError => new RangeError(`level ${l} ${fault}`);
    const parents = count;
    if (!coordinates) count *= size;
    else if (positions) {
      const length = level.format === "loose_compressed" ? 2 * parents : parents + 1;
      if (positions.length !== length) throw fail(`needs ${length} positions, got ${positions.length}`);
      count = coordinates.length;
      if (level.format !== "loose_compressed" && (Number(positions[0]) !== 0 || Number(positions[parents]) !== count))
        throw fail(`needs positions from 0 to its ${count} coordinates, got ${positions[0]} to ${positions[parents]}`);
    }
    if (coordinates && coordinates.length !== count)
      throw fail(`needs ${count} coordinates, got ${coordinates.length}`);
    const outside = coordinates?.findIndex((coordinate) => coordinate >= size) ?? -1;
    if (outside >= 0) throw fail(`has the size ${size}, but its coordinate #${outside} is ${coordinates?.[outside]}`);
    const previous = format.levels.slice(0, l).findLastIndex((each) => each.format !== "singleton");
    if (level.format === "singleton" && l === previous + singletonsAfter(format, previous))
      checkOrder(format, levels, previous);
    if (positions && singletonsAfter(format, l) === 0) checkOrder(format, levels, l);
  }
  return count;
}

/** The children of each parent lie inside the level, and are sorted by it and the singletons after it. */
function checkOrder(format: SparseFormat, levels: readonly LevelArrays[], l: number): void {
  const group = format.levels.slice(l, l + 1 + singletonsAfter(format, l));
  const keys = group.map((_, k): Numbers => levels[l + k].coordinates ?? []);
  const unordered = group.findIndex(({ properties }) => properties.includes("nonordered"));
  const sorted = unordered < 0 ? group.length : unordered;
  const isUnique = group.map(({ properties }) => !properties.includes("nonunique"));
  const { positions = [] } = levels[l];
  const most = group[0].structure?.[0] ?? Infinity;
  for (let at = 0; at + 1 < positions.length; at += segmentOf(group[0], 1)) {
    const [begin, end] = [Number(positions[at]), Number(positions[at + 1])];
    if (begin > end || end > keys[0].length || end - begin > most)
      throw new RangeError(`level ${l} cannot have the positions ${begin} and then ${end}, at #${at}`);
    for (let p = begin + 1; p < end; p++) {
      let k = 0;
      while (k < sorted && keys[k][p - 1] === keys[k][p] && !isUnique[k]) k++;
      if (k < sorted && keys[k][p - 1] >= keys[k][p])
        throw new RangeError(
          `level ${l + k} needs rising coordinates, but #${p - 1} and #${p} are ${keys[k][p - 1]} and ${keys[k][p]}`,
        );
    }
  }
}

/** Visits each stored entry that lies inside the shape, in the order of storage. `at` is reused. */
export function forEachEntry(
  format: SparseFormat,
  shape: readonly number[],
  levels: readonly LevelArrays[],
  visit: (at: readonly number[], position: number) => void,
): void {
  const at = shape.map(() => 0);
  const descend = (l: number, parent: number): void => {
    const level = format.levels[l];
    const { positions, coordinates } = levels[l];
    const size = coordinates ? 1 : levelSize(level, shape);
    const begin = positions ? Number(positions[segmentOf(level, parent)]) : parent * size;
    const end = positions ? Number(positions[segmentOf(level, parent) + 1]) : begin + size;
    const base = level.part === "offset" ? at[level.dimension] : 0;
    for (let p = begin; p < end; p++) {
      at[level.dimension] =
        base + (coordinates ? Number(coordinates[p]) : p - begin) * (level.part === "block" ? level.blockSize : 1);
      if (at[level.dimension] >= shape[level.dimension]) continue;
      if (l + 1 < levels.length) descend(l + 1, p);
      else visit(at, p);
    }
    at[level.dimension] = base;
  };
  descend(0, 0);
}
