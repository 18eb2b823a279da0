import type { Value } from "@terrace-ir/ir-core";
import { members } from "../../ir/iteration-ops.ts";
import { lowerBound, type Range } from "../emit/arrays.ts";
import type { Code, Condition, Variable } from "../emit/code.ts";
import { only } from "../storage/storage.ts";

/** Sorted coordinates to walk along. */
export interface LevelIterator {
  readonly range: Range;
  /** Otherwise a step takes the whole run of equal coordinates. */
  readonly isUnique: boolean;
  coordinate(position: Value): Value;
}

/** Where an iterator stands, if it has the loop's coordinate. */
export interface Step {
  readonly positions: Range;
  readonly present: Condition;
}

/** `steps` has an entry for each iterator of the case. */
export type MergeBody = (coordinate: Value, steps: ReadonlyMap<number, Step>) => void;

/** Emits a loop whose iterations share no position: `c.for`, or something better. */
export type CountedLoop = (range: Range, body: (counter: Value) => void, kind: "dense" | "sparse") => void;

/** The part of an iterator whose coordinates lie in a range, found by binary search. */
export function narrowed(c: Code, iterator: LevelIterator, { begin, end }: Range): LevelIterator {
  const { range, coordinate } = iterator;
  const first = lowerBound(c, range, coordinate, begin);
  const last = iterator.isUnique ? c.min(range.end, c.add(first, c.sub(end, begin))) : range.end;
  return { ...iterator, range: { begin: first, end: lowerBound(c, { begin: first, end: last }, coordinate, end) } };
}

/** The positions from `position` on that have a coordinate. `matches` tells whether the first does. */
function runAt(c: Code, iterator: LevelIterator, position: Value, coordinate: Value, matches: Condition): Range {
  if (iterator.isUnique) return { begin: position, end: c.add(position, c.select(matches, 1, 0)) };
  const end = c.variable(position);
  c.while(
    () => c.guarded(c.lt(end.value, iterator.range.end), () => c.eq(iterator.coordinate(end.value), coordinate), false),
    () => {
      end.value = c.add(end.value, 1);
    },
  );
  return { begin: position, end: end.value };
}

/**
 * Co-iterates by a merge lattice. A case is a set of iterators as bits; the cases are closed under union, larger ones
 * first. At each coordinate the largest case whose iterators all have it runs. The empty case runs at all others of
 * `coordinates`. Each case gets one loop, which lasts until one of its iterators ends. For `a + b`:
 *
 *     while (pa < ea && pb < eb) {
 *       i = min(a[pa], b[pb])
 *       if (a[pa] == i && b[pb] == i) both else if (a[pa] == i) onlyA else if (b[pb] == i) onlyB
 *       pa += a[pa] == i; pb += b[pb] == i
 *     }
 *     for (p = pa; p < ea; p++) onlyA
 *     for (p = pb; p < eb; p++) onlyB
 */
export function merge(
  c: Code,
  iterators: readonly LevelIterator[],
  cases: readonly number[],
  coordinates: Range,
  body: MergeBody,
  counted: CountedLoop = ({ begin, end }, each) => c.for(begin, end, each),
): void {
  const positions = iterators.map(({ range }) => c.variable(range.begin));
  const universal = cases.includes(0) ? c.variable(coordinates.begin) : undefined;

  const together = (active: readonly number[], inner: readonly number[]): void => {
    const found = new Map(active.map((t) => [t, iterators[t].coordinate(positions[t].value)]));
    const coordinate = universal?.value ?? [...found.values()].reduce((x, y) => c.min(x, y));
    const matches = new Map([...found].map(([t, own]) => [t, c.eq(own, coordinate)]));
    const runs = new Map(
      [...matches].map(([t, match]) => [t, runAt(c, iterators[t], positions[t].value, coordinate, match)]),
    );
    const choose = ([first, ...rest]: readonly number[]): void => {
      const has = ([t]: readonly [number, unknown]): boolean => members(first).includes(t);
      const steps = new Map(
        [...runs].filter(has).map(([t, run]): [number, Step] => [t, { positions: run, present: true }]),
      );
      const isLeft = rest.length === 0 && active.every((t) => inner.includes(2 ** t));
      const applies = isLeft || c.and(...[...matches].filter(has).map(([, match]) => match));
      c.if(applies, () => body(coordinate, steps), rest.length > 0 ? () => choose(rest) : undefined);
    };
    choose(inner);
    for (const [t, run] of runs) positions[t].value = run.end;
    if (universal) universal.value = c.add(universal.value, 1);
  };

  for (const set of cases) {
    const active = members(set);
    const inner = cases.filter((other) => (other & set) === other);
    const [t] = active;
    if (set === 0 && universal) {
      counted({ begin: universal.value, end: coordinates.end }, (coordinate) => body(coordinate, new Map()), "dense");
    } else if (active.length === 1 && !universal && iterators[t].isUnique) {
      const { range, coordinate } = iterators[t];
      const step = (position: Value): void =>
        body(coordinate(position), new Map([[t, { positions: only(c, position), present: true }]]));
      counted({ begin: positions[t].value, end: range.end }, step, "sparse");
    } else {
      c.while(
        () => c.and(...active.map((s) => c.lt(positions[s].value, iterators[s].range.end))),
        () => together(active, inner),
      );
    }
  }
}

/**
 * Co-iterates with one loop and one body, which learns at run time which iterators have the coordinate. It serves where
 * a lattice would be too large. With `visitsAll`, it also visits the coordinates that none has.
 */
export function mergeWithFlags(
  c: Code,
  iterators: readonly LevelIterator[],
  visitsAll: boolean,
  coordinates: Range,
  body: MergeBody,
): void {
  const positions = iterators.map(({ range }) => c.variable(range.begin));
  const isLive = (position: Variable, t: number): Value => c.lt(position.value, iterators[t].range.end);
  const step = (universal?: Value): void => {
    const found = positions.map((position, t) =>
      c.guarded(isLive(position, t), () => iterators[t].coordinate(position.value), coordinates.end),
    );
    const coordinate = universal ?? found.reduce((x, y) => c.min(x, y));
    const steps = found.map((own, t): Step => {
      const present = c.eq(own, coordinate);
      return { positions: runAt(c, iterators[t], positions[t].value, coordinate, present), present };
    });
    body(coordinate, new Map(steps.entries()));
    for (const [t, { positions: run }] of steps.entries()) positions[t].value = run.end;
  };
  if (visitsAll) c.for(coordinates.begin, coordinates.end, step);
  else
    c.while(
      () => c.or(...positions.map(isLive)),
      () => step(),
    );
}
