import { arith, memref } from "@terrace-ir/dialect-std";
import { type AffineExpr, i32, indexType, type Value } from "@terrace-ir/ir-core";
import { type Access, loopsIn } from "../../analysis/kernel.ts";
import { rowLoops, storageOrder } from "../../analysis/loop-order.ts";
import { isNonzero } from "../../ir/numbers.ts";
import { allocate, allocateZeros, load, loadIndex, store, storeIndex } from "../emit/arrays.ts";
import type { Code, Condition } from "../emit/code.ts";
import { sortBy } from "../emit/sort.ts";
import type { Appender } from "../storage/append.ts";

/** One element of the output, for as long as the loops stay on it. */
export interface Element {
  readonly initial: Value;
  /** `changed` tells whether any point wrote it, where the output asks to know. */
  finish(value: Value, changed: Condition): void;
}

/** What the loops have found so far. */
export interface Place {
  coordinate(expr: AffineExpr): Value;
  /** Where the output's value is stored, if it is walked like an input. */
  readonly position: Value | undefined;
}

/** Where a kernel's results go. */
export interface Output {
  /** The loops that choose an element. */
  readonly elementLoops: readonly number[];
  /** Whether an element that no point writes is not stored. */
  readonly skipsUnchanged?: boolean;
  /** `isReduced`: all points that update the element lie inside the loops that remain. */
  element(place: Place, isReduced: boolean): Element;
  /** Code around all loops inside `loops`. */
  readonly row?: { readonly loops: readonly number[]; around(place: Place, inner: () => void): void };
}

/** `start`: what a reduction that runs in one go starts from, in place of the old element. */
export function denseOutput(c: Code, { subscripts }: Access, buffer: Value, start: Value | undefined): Output {
  return {
    elementLoops: subscripts.flatMap(loopsIn),
    element({ coordinate }, isReduced) {
      const at = subscripts.map(coordinate);
      return {
        initial: (isReduced && start) || memref.load(c.b, buffer, at),
        finish: (value) => memref.store(c.b, value, buffer, at),
      };
    },
  };
}

/** New values for the entries that the output has already. */
export function valuesOutput(c: Code, access: Access, values: Value): Output {
  return {
    elementLoops: storageOrder(access),
    element({ position }) {
      if (!position) throw new TypeError("the output's levels are resolved once their loops are");
      return { initial: load(c, values, position), finish: (value) => store(c, values, position, value) };
    },
  };
}

/** A sparse output that gets each of its entries once, and in order. */
export function appendedOutput(c: Code, access: Access, out: Appender, start: Value, dropsZeros: boolean): Output {
  return {
    elementLoops: storageOrder(access),
    skipsUnchanged: true,
    element: ({ coordinate }) => ({
      initial: start,
      finish(value, changed) {
        const append = (): void =>
          out.append(
            access.levels.map((level) => coordinate(level.coordinate)),
            value,
          );
        c.if(c.and(changed, !dropsZeros || isNonzero(c.b, value)), append);
      },
    }),
  };
}

/**
 * A sparse output whose rows are gathered in a dense workspace (Gustavson, 1978). An element belongs to the current row
 * if it has the row's stamp, so nothing is cleared between rows:
 *
 *     for each row { ... if (stamps[j] != stamp) { stamps[j] = stamp; added[count++] = j } values[j] += x ...
 *                    sort(added); for (j of added) append(row, j, values[j]) }
 */
export function workspaceOutput(c: Code, access: Access, out: Appender, start: Value, size: Value): Output {
  const stamps = allocateZeros(c, i32, size);
  const lists = out.isCounting
    ? undefined
    : { values: allocate(c, start.type, size), added: allocate(c, indexType, size) };
  const [stamp, count] = [c.variable(1), c.variable(0)];
  const coordinatesAt = ({ coordinate }: Place, levels: Access["levels"]): Value[] =>
    levels.map((level) => coordinate(level.coordinate));
  return {
    elementLoops: storageOrder(access),
    skipsUnchanged: true,
    element(place) {
      const coordinates = coordinatesAt(place, access.levels);
      const column = coordinates[coordinates.length - 1];
      const isNew = c.ne(loadIndex(c, stamps, column), stamp.value);
      const add = (): void => {
        storeIndex(c, stamps, column, stamp.value);
        if (lists) store(c, lists.added, count.value, column);
        else out.append(coordinates, start);
        count.value = c.add(count.value, 1);
      };
      return {
        initial: lists ? arith.select(c.b, isNew, start, load(c, lists.values, column)) : start,
        finish: (value, changed) =>
          c.if(changed, () => {
            if (lists) store(c, lists.values, column, value);
            c.if(isNew, add);
          }),
      };
    },
    row: {
      loops: rowLoops(access),
      around(place, inner) {
        count.value = c.index(0);
        inner();
        // Only rows with entries use up a stamp, and there are fewer than 2^32 of those.
        stamp.value = c.add(stamp.value, c.min(count.value, 1));
        if (!lists) return;
        const row = coordinatesAt(place, access.levels.slice(0, -1));
        sortBy(c, count.value, lists.added);
        c.for(0, count.value, (i) => {
          const column = load(c, lists.added, i);
          out.append([...row, column], load(c, lists.values, column));
        });
      },
    },
  };
}
