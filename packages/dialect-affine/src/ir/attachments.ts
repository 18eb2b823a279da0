import { memref } from "@terrace-ir/dialect-std";
import {
  AffineBinary,
  type AffineExpr,
  type Attachment,
  ceilDiv,
  constantIndex,
  floorDiv,
  InfersRanges,
  IntegerRange,
  type Value,
} from "@terrace-ir/ir-core";
import { For, inductionVariable, type LoopRange, rangeOf } from "./for.ts";
import { Apply, Max, Min } from "./index-ops.ts";
import { Parallel, rangesOf } from "./parallel.ts";
import { ShapedDim } from "./scope.ts";
import type { ValueMap } from "./value-map.ts";

type RangeLookup = (operand: Value) => IntegerRange;

const INDEX_WIDTH = 64;

function least(values: readonly bigint[]): bigint {
  return values.reduce((a, b) => (a < b ? a : b));
}

function greatest(values: readonly bigint[]): bigint {
  return values.reduce((a, b) => (a > b ? a : b));
}

function between(low: bigint, high: bigint): IntegerRange {
  return IntegerRange.between(INDEX_WIDTH, low, high);
}

function resultRanges({ map, operands }: ValueMap, lookup: RangeLookup): IntegerRange[] {
  const rangeOfExpr = (expr: AffineExpr): IntegerRange => {
    if (expr.kind === "constant") return between(expr.value, expr.value);
    if (!(expr instanceof AffineBinary))
      return lookup(operands[expr.position + (expr.kind === "dim" ? 0 : map.dimCount)]);
    const [a, b] = [rangeOfExpr(expr.lhs), rangeOfExpr(expr.rhs)];
    if (expr.kind === "add") return between(a.smin + b.smin, a.smax + b.smax);
    if (expr.kind !== "mul" && b.smin < 1n) return IntegerRange.full(INDEX_WIDTH);
    if (expr.kind === "mod") return between(0n, b.smax - 1n);
    const apply = { mul: (x: bigint, y: bigint) => x * y, floordiv: floorDiv, ceildiv: ceilDiv }[expr.kind];
    const corners = [a.smin, a.smax].flatMap((x) => [apply(x, b.smin), apply(x, b.smax)]);
    return between(least(corners), greatest(corners));
  };
  return map.results.map(rangeOfExpr);
}

function extremumRange(bound: ValueMap, lookup: RangeLookup, pick: typeof least): IntegerRange {
  const ranges = resultRanges(bound, lookup);
  return between(pick(ranges.map(({ smin }) => smin)), pick(ranges.map(({ smax }) => smax)));
}

function variableRange({ from, to }: LoopRange, lookup: RangeLookup): IntegerRange {
  const first = extremumRange(from, lookup, greatest).smin;
  return between(first, greatest([first, extremumRange(to, lookup, least).smax - 1n]));
}

/** The ranges of affine values, and what makes a `memref.dim` a symbol. */
export const attachments: readonly Attachment[] = [
  InfersRanges.attach(
    Apply,
    (view) => (_, lookup) => resultRanges({ map: view.map, operands: view.mapOperands }, lookup)[0],
  ),
  InfersRanges.attach(Min, (view) => (_, lookup) => extremumRange(view, lookup, least)),
  InfersRanges.attach(Max, (view) => (_, lookup) => extremumRange(view, lookup, greatest)),
  InfersRanges.attach(
    For,
    (loop) => (value, lookup) => (value === inductionVariable(loop) ? variableRange(rangeOf(loop), lookup) : undefined),
  ),
  InfersRanges.attach(
    Parallel,
    (loop) => (value, lookup) => (value.argumentOf ? variableRange(rangesOf(loop)[value.index], lookup) : undefined),
  ),
  ShapedDim.attach(memref.Dim, ({ source, index }) => {
    const dimension = constantIndex(index);
    return { source, size: dimension === undefined ? undefined : memref.knownSize(source, dimension) };
  }),
];
