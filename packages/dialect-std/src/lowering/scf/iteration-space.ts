import { type Builder, i1, type MixedIndex, type Value } from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { foldIndex, IndexMath } from "../../ir/shaping/index.ts";
import type { ParallelLoop } from "./parallel-loop.ts";

/** The iterations of a parallel loop, numbered from 0 in row-major order. */
export class IterationSpace {
  readonly count: MixedIndex;
  private readonly trips: readonly MixedIndex[];

  constructor(
    b: Builder,
    private readonly loop: ParallelLoop,
  ) {
    const math = new IndexMath(b);
    this.trips = loop.dimensions.map(({ from, to, step }) => math.tripCount(foldIndex(from), to, foldIndex(step)));
    this.count = math.product(this.trips);
  }

  /**
   * Runs up to `length` iterations from `begin`, which must exist, and returns their reductions. Only those from 0 take
   * in the loop's initial values; others start with their first share, so no identity is needed.
   */
  run(b: Builder, begin: Value, length: MixedIndex): readonly Value[] {
    const { loop } = this;
    const math = new IndexMath(b);
    const end = math.min(math.add(begin, length), this.count);
    const inits = loop.inits.length > 0 ? [math.compare("eq", begin, 0), ...loop.inits] : [];
    const results = this.walk(b, begin, end, inits, (b, counters, [started, ...sums]) => {
      const shares = loop.iterate(b, counters);
      if (!started) return [];
      return [
        arith.constant(b, i1, 1),
        ...scf.ifThen(
          b,
          started,
          (b) => loop.combine(b, sums, shares),
          () => shares,
        ),
      ];
    });
    return results.slice(1);
  }

  /** Combines the reductions of consecutive runs, from the first to the last. */
  fold(b: Builder, length: MixedIndex, resultsOf: (b: Builder, begin: Value) => readonly Value[]): readonly Value[] {
    const { loop } = this;
    return scf.forLoop(b, { from: 0, to: this.count, step: length, inits: loop.inits }, (b, begin, sums) => {
      const results = resultsOf(b, begin);
      return scf.ifThen(
        b,
        new IndexMath(b).compare("eq", begin, 0),
        () => results,
        (b) => loop.combine(b, sums, results),
      );
    });
  }

  /** A range of iterations goes row by row, so that the last dimension stays a plain loop. */
  private walk(
    b: Builder,
    begin: MixedIndex,
    end: MixedIndex,
    inits: readonly Value[],
    body: (b: Builder, counters: readonly Value[], carried: readonly Value[]) => readonly Value[],
  ): readonly Value[] {
    const { dimensions } = this.loop;
    const last = dimensions.length - 1;
    const counter = (math: IndexMath, d: number, number: MixedIndex): Value =>
      math.value(math.dot([number], [foldIndex(dimensions[d].step)], foldIndex(dimensions[d].from)));
    const row = (b: Builder, outer: readonly Value[], first: MixedIndex, stop: MixedIndex, inits: readonly Value[]) => {
      const [from, to] = [first, stop].map((number) => counter(new IndexMath(b), last, number));
      return scf.forLoop(b, { from, to, step: dimensions[last].step, inits }, (b, i, carried) =>
        body(b, [...outer, i], carried),
      );
    };
    if (last === 0) return row(b, [], begin, end, inits);

    const width = this.trips[last];
    const rows = { from: new IndexMath(b).div(begin, width), to: new IndexMath(b).ceilDiv(end, width), inits };
    return scf.forLoop(b, rows, (b, number, carried) => {
      const math = new IndexMath(b);
      const outer: Value[] = [];
      let rest: MixedIndex = number;
      for (let d = last - 1; d > 0; d--) {
        outer.unshift(counter(math, d, math.rem(rest, this.trips[d])));
        rest = math.div(rest, this.trips[d]);
      }
      const start = math.mul(number, width);
      const [first, stop] = [math.max(math.sub(begin, start), 0), math.min(math.sub(end, start), width)];
      return row(b, [counter(math, 0, rest), ...outer], first, stop, carried);
    });
  }
}
