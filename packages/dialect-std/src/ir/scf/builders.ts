import {
  type Attribute,
  Builder,
  cloneRegion,
  indexType,
  type MixedIndex,
  type Operation,
  type Region,
  ReturnLike,
  type Type,
  typesOf,
  Value,
} from "@terrace-ir/ir-core";
import { indexValue } from "../shaping/indices.ts";
import { ExecuteRegion, If } from "./branches.ts";
import { Forall, gridFields, InParallel } from "./forall.ts";
import { Condition, For, While } from "./loops.ts";
import { Parallel, Reduce, ReduceReturn } from "./parallel.ts";
import { Yield } from "./yield.ts";

/** What the callback for a body returns: the values that it yields, if any. */
// biome-ignore lint/suspicious/noConfusingVoidType: a body that yields nothing may end in any call.
export type Yielded = readonly Value[] | void;

type Body = (b: Builder, args: readonly Value[]) => Yielded;

function yielding(b: Builder, argumentTypes: readonly Type[], body: Body): Region {
  return b.region(argumentTypes, (inner, args) => {
    inner.create(Yield, { results: body(inner, args) ?? [] });
  });
}

export interface ForOptions {
  readonly from: MixedIndex;
  /** The first value that the counter does not take. Numbers get the type of the bounds that are values. */
  readonly to: MixedIndex;
  readonly step?: MixedIndex;
  readonly inits?: readonly Value[];
}

/** Builds an `scf.for`, and returns the last carried values. `body` returns those for the next iteration. */
export function forLoop(
  b: Builder,
  { from, to, step = 1, inits = [] }: ForOptions,
  body: (b: Builder, counter: Value, carried: readonly Value[]) => Yielded,
): readonly Value[] {
  const type = [from, to, step].find((bound) => bound instanceof Value)?.type ?? indexType;
  return b.create(For, {
    lowerBound: indexValue(b, from, type),
    upperBound: indexValue(b, to, type),
    step: indexValue(b, step, type),
    initArgs: inits,
    results: typesOf(inits),
    region: yielding(b, [type, ...typesOf(inits)], (inner, [counter, ...carried]) => body(inner, counter, carried)),
  }).results;
}

/** Builds a nest of `scf.for`, the first range outermost, that carries `inits` through all iterations. */
export function loopNest(
  b: Builder,
  ranges: readonly Omit<ForOptions, "inits">[],
  body: (b: Builder, counters: readonly Value[], carried: readonly Value[]) => Yielded,
  inits: readonly Value[] = [],
): readonly Value[] {
  const level = (outer: Builder, counters: readonly Value[], carried: readonly Value[]): readonly Value[] =>
    counters.length === ranges.length
      ? (body(outer, counters, carried) ?? [])
      : forLoop(outer, { ...ranges[counters.length], inits: carried }, (inner, counter, values) =>
          level(inner, [...counters, counter], values),
        );
  return level(b, [], inits);
}

/** Builds an `scf.if`, whose results are the values that the branches return. */
export function ifThen(
  b: Builder,
  condition: Value,
  then: (b: Builder) => Yielded,
  otherwise?: (b: Builder) => Yielded,
): readonly Value[] {
  const thenRegion = yielding(b, [], then);
  const elseRegion = otherwise && yielding(b, [], otherwise);
  const results = typesOf(thenRegion.entry.terminator.operands);
  return b.create(If, { condition, thenRegion, elseRegion, results }).results;
}

/** Builds an `scf.while`. The `args` that `test` returns go to `body`, or become the results. */
export function whileLoop(
  b: Builder,
  inits: readonly Value[],
  test: (b: Builder, args: readonly Value[]) => { readonly condition: Value; readonly args: readonly Value[] },
  body: Body,
): readonly Value[] {
  const before = b.region(typesOf(inits), (inner, args) => inner.create(Condition, test(inner, args)));
  const results = typesOf(before.entry.terminator.operands.slice(1));
  return b.create(While, { inits, results, before, after: yielding(b, results, body) }).results;
}

/** Builds an `scf.execute_region` around a copy of a body, which gets `args`. Each way out of the body yields. */
export function executeCopy(b: Builder, body: Region, args: readonly Value[], results: readonly Type[]): Operation {
  const region = cloneRegion(body);
  for (const argument of region.entry.arguments) argument.replaceAllUsesWith(args[argument.index]);
  region.entry.eraseArguments(() => true);
  for (const { terminator } of region.blocks) {
    if (!terminator.hasTrait(ReturnLike)) continue;
    Builder.before(terminator).create(Yield, { results: terminator.operands });
    terminator.erase();
  }
  return b.create(ExecuteRegion, { region, results }).operation;
}

/** One reduction of a parallel loop. */
export interface Reduction {
  readonly init: Value;
  /** Must be associative and commutative, up to rounding. */
  combine(b: Builder, lhs: Value, rhs: Value): Value;
}

export interface GridOptions {
  /** Zeros unless given. */
  readonly from?: readonly MixedIndex[];
  readonly to: readonly MixedIndex[];
  /** Ones unless given. */
  readonly step?: readonly MixedIndex[];
}

/** Builds an `scf.parallel`. `body` returns the iteration's share of each reduction. */
export function parallelLoop(
  b: Builder,
  options: GridOptions & { readonly reductions?: readonly Reduction[] },
  body: (b: Builder, counters: readonly Value[]) => Yielded,
): readonly Value[] {
  const { to, from = to.map(() => 0), step = to.map(() => 1), reductions = [] } = options;
  const [lowerBound, upperBound, steps] = [from, to, step].map((bounds) => bounds.map((each) => indexValue(b, each)));
  const initVals = reductions.map(({ init }) => init);
  const combiners = reductions.map(({ init, combine }) =>
    b.region([init.type, init.type], (inner, [lhs, rhs]) =>
      inner.create(ReduceReturn, { result: combine(inner, lhs, rhs) }),
    ),
  );
  const region = b.region(typesOf(steps), (inner, counters) =>
    inner.create(Reduce, { values: body(inner, counters) ?? [], reductions: combiners }),
  );
  return b.create(Parallel, { lowerBound, upperBound, step: steps, initVals, results: typesOf(initVals), region })
    .results;
}

/** Builds an `scf.forall`. The ops that write the shared outputs are built with `inParallel`. */
export function forall(
  b: Builder,
  options: GridOptions & { readonly outputs?: readonly Value[]; readonly mapping?: readonly Attribute[] },
  body: (b: Builder, counters: readonly Value[], outputs: readonly Value[], inParallel: Builder) => void,
): readonly Value[] {
  const { to, from = to.map(() => 0), step = to.map(() => 1), outputs = [], mapping } = options;
  const results = typesOf(outputs);
  const region = b.region([...to.map(() => indexType), ...results], (inner, args) => {
    const combining = inner.region([], () => {});
    body(inner, args.slice(0, to.length), args.slice(to.length), inner.atEnd(combining.entry));
    inner.create(InParallel, { region: combining });
  });
  return b.create(Forall, { ...gridFields({ from, to, step }), outputs, mapping, results, region }).results;
}
