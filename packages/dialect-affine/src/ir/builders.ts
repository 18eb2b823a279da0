import type { arith } from "@terrace-ir/dialect-std";
import { Block, type Builder, indexType, Region, type Type, typesOf, type Value } from "@terrace-ir/ir-core";
import { For, type ForOp, loopRange, type Range, rangeFields } from "./for.ts";
import { If } from "./if.ts";
import { Apply, Max, Min } from "./index-ops.ts";
import { Load, Store, VectorLoad, VectorStore } from "./memory-ops.ts";
import { Parallel, parallelFields } from "./parallel.ts";
import { type Bound, composed, composedSet, type ValueMap, type ValueSet, valueMap } from "./value-map.ts";
import { Yield } from "./yield.ts";

/** What a body yields. A body that yields nothing need not return. */
// biome-ignore lint/suspicious/noConfusingVoidType: so that a callback with no return statement fits
export type Yielded = readonly Value[] | void;

/** One value or number for each dimension, or a map with one result for each. */
export type Subscripts = readonly (Value | number)[] | ValueMap;

export interface ForOptions extends Range {
  /** The first values of those that the loop carries. */
  readonly inits?: readonly Value[];
}

/** How one result of a parallel loop combines what the iterations yield. */
export interface ParallelResult {
  readonly kind: arith.ReductionKind;
  readonly type: Type;
}

function emptyBody(b: Builder, argumentTypes: readonly Type[]): Region {
  return new Region([new Block(argumentTypes, b.location)]);
}

/** Bodies are filled once their op is in place, so that the builders inside can tell symbols from dimensions. */
function fill(b: Builder, { entry }: Region, body: (b: Builder, args: readonly Value[]) => Yielded): void {
  const inside = b.atEnd(entry);
  inside.create(Yield, { operands: body(inside, entry.arguments) ?? [] });
}

/** Builds an `affine.for`, and returns the loop. */
export function createFor(
  b: Builder,
  { inits = [], ...range }: ForOptions,
  body: (b: Builder, i: Value, carried: readonly Value[]) => Yielded,
): ForOp {
  const results = typesOf(inits);
  const region = emptyBody(b, [indexType, ...results]);
  const loop = b.create(For, { ...rangeFields(loopRange(range)), inits, results, region });
  fill(b, region, (b, [i, ...carried]) => body(b, i, carried));
  return loop;
}

/** Builds an `affine.for`, and returns the last values of those that it carries. */
export function forLoop(
  b: Builder,
  options: ForOptions,
  body: (b: Builder, i: Value, carried: readonly Value[]) => Yielded,
): readonly Value[] {
  return createFor(b, options, body).results;
}

/** Builds one `affine.for` inside another for each range, and returns them outermost first. */
export function loopNest(
  b: Builder,
  ranges: readonly Range[],
  body: (b: Builder, variables: readonly Value[]) => void,
): ForOp[] {
  const loops: ForOp[] = [];
  const nest = (b: Builder, variables: readonly Value[]): void => {
    if (variables.length === ranges.length) body(b, variables);
    else loops.unshift(createFor(b, ranges[variables.length], (b, i) => nest(b, [...variables, i])));
  };
  nest(b, []);
  return loops;
}

/** Builds an `affine.parallel`, and returns its reductions. */
export function parallel(
  b: Builder,
  ranges: readonly Range[],
  body: (b: Builder, variables: readonly Value[]) => Yielded,
  results: readonly ParallelResult[] = [],
): readonly Value[] {
  const loop = b.create(Parallel, {
    ...parallelFields(ranges.map(loopRange)),
    reductions: results.map(({ kind }) => kind),
    results: results.map(({ type }) => type),
    region: emptyBody(
      b,
      ranges.map(() => indexType),
    ),
  });
  fill(b, loop.region, body);
  return loop.results;
}

/** Builds an `affine.if`, and returns what the branch that runs yields. */
export function ifThen(
  b: Builder,
  condition: ValueSet,
  then: (b: Builder) => Yielded,
  otherwise?: (b: Builder) => Yielded,
): readonly Value[] {
  const { set, operands } = composedSet(condition);
  const [thenRegion, elseRegion] = [emptyBody(b, []), otherwise ? emptyBody(b, []) : new Region()];
  const { operation } = b.create(If, { condition: set, operands, thenRegion, elseRegion });
  fill(b, thenRegion, then);
  if (otherwise) fill(b, elseRegion, otherwise);
  const resultTypes = typesOf(thenRegion.entry.terminator.operands);
  if (resultTypes.length === 0) return [];
  const { results } = b.recreate(operation, { resultTypes });
  operation.erase();
  return results;
}

/** The value of a map with one result. */
export function apply(b: Builder, expression: Bound): Value {
  const { map, operands } = composed(expression);
  return b.value(Apply, { map, mapOperands: operands });
}

/** The least result of a map: the value of an upper bound. */
export function min(b: Builder, bound: Bound): Value {
  const canonical = composed(bound);
  return canonical.map.results.length === 1 ? apply(b, canonical) : b.value(Min, canonical);
}

/** The greatest result of a map: the value of a lower bound. */
export function max(b: Builder, bound: Bound): Value {
  const canonical = composed(bound);
  return canonical.map.results.length === 1 ? apply(b, canonical) : b.value(Max, canonical);
}

function placeFields(memref: Value, subscripts: Subscripts) {
  const { map, operands } = "operands" in subscripts ? composed(subscripts) : valueMap((of) => subscripts.map(of));
  return { memref, map, indices: operands };
}

export function load(b: Builder, memref: Value, subscripts: Subscripts): Value {
  return b.value(Load, placeFields(memref, subscripts));
}

export function store(b: Builder, value: Value, memref: Value, subscripts: Subscripts): void {
  b.create(Store, { value, ...placeFields(memref, subscripts) });
}

export function vectorLoad(b: Builder, type: Type, memref: Value, subscripts: Subscripts): Value {
  return b.value(VectorLoad, { result: type, ...placeFields(memref, subscripts) });
}

export function vectorStore(b: Builder, value: Value, memref: Value, subscripts: Subscripts): void {
  b.create(VectorStore, { value, ...placeFields(memref, subscripts) });
}
