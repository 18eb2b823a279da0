import type { Value } from "@terrace-ir/ir-core";
import { load, type Range } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { only, type Storage } from "../storage/storage.ts";
import { levelIterator } from "./level-iterator.ts";
import { type LevelIterator, type MergeBody, merge, mergeWithFlags, narrowed } from "./merge.ts";
import type { Cursor, Driver, EmitStrategy } from "./strategy.ts";

/** Loops of `scf` over the arrays of each operand's storage. */
export function functionalStrategy(c: Code, storageOf: (operand: number) => Storage): EmitStrategy<Range> {
  const childrenOf = (operand: number, { depth, at, present }: Cursor<Range>): LevelIterator =>
    levelIterator(c, storageOf(operand).levels[depth], at, present);

  /** With an offset, as in a convolution, the loop sees a window of the level. */
  const iteratorOf = (
    { operand, cursor, offset }: Driver<Range>,
    coordinates: Range,
    isPartial: boolean,
  ): LevelIterator => {
    const all = childrenOf(operand, cursor);
    if (!offset) return isPartial ? narrowed(c, all, coordinates) : all;
    return narrowed(
      c,
      { ...all, coordinate: (position: Value) => c.sub(all.coordinate(position), offset) },
      coordinates,
    );
  };

  return {
    root: only(c, 0),
    loop({ drivers, cases, visitsAll, coordinates, isPartial, counted, body }) {
      const iterators = drivers.map((driver) => iteratorOf(driver, coordinates, isPartial));
      const visit: MergeBody = (coordinate, steps) => {
        const cursors = drivers.map(({ cursor }, t) => {
          const step = steps.get(t);
          return step && { depth: cursor.depth + 1, at: step.positions, present: step.present };
        });
        body(coordinate, cursors);
      };
      if (cases) merge(c, iterators, cases, coordinates, visit, counted);
      else mergeWithFlags(c, iterators, visitsAll, coordinates, visit);
    },
    locate(operand, cursor, coordinate) {
      const level = storageOf(operand).levels[cursor.depth];
      const depth = cursor.depth + 1;
      const position = level.format.locate?.(c, level, cursor.at.begin, coordinate);
      if (position) return { depth, at: only(c, position), present: cursor.present };
      const { range } = narrowed(c, childrenOf(operand, cursor), only(c, coordinate));
      return { depth, at: range, present: c.lt(range.begin, range.end) };
    },
    value: (operand, at) => load(c, storageOf(operand).values, at.begin),
  };
}
