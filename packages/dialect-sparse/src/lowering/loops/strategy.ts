import type { Value } from "@terrace-ir/ir-core";
import type { Lattice } from "../../analysis/lattice.ts";
import type { Range } from "../emit/arrays.ts";
import type { Condition } from "../emit/code.ts";
import type { CountedLoop } from "./merge.ts";

/** A place in a sparse operand, below some of its levels. `At` is how a strategy holds it. */
export interface Cursor<At> {
  /** How many levels lie above. */
  readonly depth: number;
  readonly at: At;
  /** Whether the operand has the coordinates that led here. */
  readonly present: Condition;
}

/** An operand whose next level a loop walks. That level's coordinate is the loop's plus `offset`. */
export interface Driver<At> {
  readonly operand: number;
  readonly cursor: Cursor<At>;
  readonly offset: Value | undefined;
}

export interface Loop<At> {
  readonly drivers: readonly Driver<At>[];
  /** Over the drivers. Nothing where it is too large: then all drivers reach the body, present or not. */
  readonly cases: Lattice | undefined;
  /** Whether the body runs where no driver has the coordinate. */
  readonly visitsAll: boolean;
  readonly coordinates: Range;
  /** Whether `coordinates` are only some of those that the levels may hold. */
  readonly isPartial: boolean;
  readonly counted: CountedLoop;
  /** `cursors` has the next cursor of each driver, or nothing for one that lacks the coordinate. */
  body(coordinate: Value, cursors: readonly (Cursor<At> | undefined)[]): void;
}

/** The ops in which a kernel's loops are written. */
export interface EmitStrategy<At> {
  readonly root: At;
  loop(loop: Loop<At>): void;
  /** Goes down one level to a known coordinate. A strategy without it needs a loop to walk every level, dense or not. */
  locate?(operand: number, cursor: Cursor<At>, coordinate: Value): Cursor<At>;
  /** The value below the last level. */
  value(operand: number, at: At): Value;
}
