import { isUnique } from "../../ir/levels.ts";
import type { Range } from "../emit/arrays.ts";
import type { Code, Condition } from "../emit/code.ts";
import type { StoredLevel } from "../storage/level-formats.ts";
import type { LevelIterator } from "./merge.ts";

/** The children of a run of parents. A parent that turns out not to be present has none. */
export function levelIterator(c: Code, level: StoredLevel, parent: Range, present: Condition = true): LevelIterator {
  const [begin, end] = [c.variable(0), c.variable(0)];
  c.if(present, () => {
    ({ begin: begin.value, end: end.value } = level.format.iterate(c, level, parent));
  });
  const range = { begin: begin.value, end: end.value };
  return {
    range,
    isUnique: isUnique(level.type),
    coordinate: (position) => level.format.coordinate(c, level, position, range),
  };
}
