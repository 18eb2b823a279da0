import type { MixedIndex, Value } from "@terrace-ir/ir-core";
import type { LevelFormatName, LevelType } from "../../ir/levels.ts";
import { loadIndex, type Range, storeIndex } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";

export type ArrayName = "positions" | "coordinates";

/** One level of one tensor, at run time. */
export interface StoredLevel {
  readonly type: LevelType;
  readonly format: LevelFormat;
  readonly size: Value;
  /** One for each of the format's `arrays`. */
  readonly arrays: readonly Value[];
}

/** What generated code can do with a level. A position numbers an entry of a level; the root's only one is 0. */
export interface LevelFormat {
  readonly arrays: readonly ArrayName[];
  /** The positions of the children of a run of parents with one coordinate. Only above a singleton is a run longer than 1. */
  iterate(c: Code, level: StoredLevel, parent: Range): Range;
  /** The coordinate at one of the positions that `iterate` gave. */
  coordinate(c: Code, level: StoredLevel, position: Value, siblings: Range): Value;
  /** The position of a coordinate, for a format that stores them all. Such a level takes insertions in any order. */
  locate?(c: Code, level: Pick<StoredLevel, "size">, parent: Value, coordinate: Value): Value;
  /** How many positions the level has below `parents` positions. */
  count(c: Code, level: StoredLevel, parents: Value): Value;
  /** For a format whose entries are appended in order, with positions of their own. */
  readonly append?: Appending;
}

export interface Appending {
  /** The length of the array of positions. */
  length(c: Code, parents: MixedIndex): Value;
  /** Notes that the children of `parent` end at `end`, so far. The array starts as zeros. */
  extend(c: Code, level: StoredLevel, parent: Value, end: Value): void;
  /** Completes the array for the parents that got no children. */
  finish(c: Code, level: StoredLevel, parents: Value): void;
}

function storedCoordinate(c: Code, { arrays }: StoredLevel, position: Value): Value {
  return loadIndex(c, arrays[arrays.length - 1], position);
}

const dense: LevelFormat = {
  arrays: [],
  iterate(c, { size }, parent) {
    const begin = c.mul(parent.begin, size);
    return { begin, end: c.add(begin, size) };
  },
  coordinate: (c, _, position, { begin }) => c.sub(position, begin),
  locate: (c, { size }, parent, coordinate) => c.add(c.mul(parent, size), coordinate),
  count: (c, { size }, parents) => c.mul(parents, size),
};

/** The children of `p` lie between the positions at `p * stride` and just after it. */
function segmented(stride: 1 | 2, count: LevelFormat["count"]): LevelFormat {
  const startOf = (c: Code, parent: MixedIndex): Value => c.mul(parent, stride);
  const endOf = (c: Code, parent: Value): Value => c.add(startOf(c, parent), 1);
  return {
    arrays: ["positions", "coordinates"],
    iterate: (c, { arrays: [positions] }, { begin: parent }) => ({
      begin: loadIndex(c, positions, startOf(c, parent)),
      end: loadIndex(c, positions, endOf(c, parent)),
    }),
    coordinate: storedCoordinate,
    count,
    append: {
      length: (c, parents) => c.add(startOf(c, parents), 2 - stride),
      extend: (c, { arrays: [positions] }, parent, end) => storeIndex(c, positions, endOf(c, parent), end),
      finish(c, { arrays: [positions], type: { structure } }, parents) {
        const end = c.variable(0);
        c.for(0, parents, (parent) => {
          const begin = end.value;
          end.value = c.max(begin, loadIndex(c, positions, endOf(c, parent)));
          if (stride === 2) storeIndex(c, positions, startOf(c, parent), begin);
          storeIndex(c, positions, endOf(c, parent), end.value);
          if (!structure) return;
          const [n, m] = structure;
          c.assert(
            c.le(c.sub(end.value, begin), n),
            `a structured[${n}, ${m}] level gets more than ${n} entries in a block`,
          );
        });
      },
    },
  };
}

const compressed = segmented(1, (c, { arrays: [positions] }, parents) => loadIndex(c, positions, parents));

const looseCompressed = segmented(2, (c, { arrays: [positions] }, parents) => {
  const end = c.variable(0);
  c.for(0, parents, (parent) => {
    end.value = c.max(end.value, loadIndex(c, positions, c.add(c.mul(parent, 2), 1)));
  });
  return end.value;
});

const singleton: LevelFormat = {
  arrays: ["coordinates"],
  iterate: (_, __, parent) => parent,
  coordinate: storedCoordinate,
  count: (_, __, parents) => parents,
};

/** A structured level keeps positions that users never see, so that a block may hold fewer entries than its limit. */
const FORMATS: Record<LevelFormatName, LevelFormat> = {
  dense,
  batch: dense,
  compressed,
  loose_compressed: looseCompressed,
  singleton,
  structured: compressed,
};

export function formatOf({ format }: LevelType): LevelFormat {
  return FORMATS[format];
}
