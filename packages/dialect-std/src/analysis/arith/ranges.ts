import {
  type AnyOpDefinition,
  type Attachment,
  type Attribute,
  ceilDiv,
  DenseElementsAttr,
  floorDiv,
  InfersRanges,
  IntegerAttr,
  IntegerRange,
  type OpDefinition,
  type Operation,
} from "@terrace-ir/ir-core";
import { invertPredicate } from "../../ir/arith/comparisons.ts";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";

type Interval = readonly [low: bigint, high: bigint];
type Reading = (range: IntegerRange) => Interval;
type Transfer = (x: IntegerRange, y: IntegerRange) => IntegerRange;

const signed: Reading = ({ smin, smax }) => [smin, smax];
const unsigned: Reading = ({ umin, umax }) => [umin, umax];
const min = (x: bigint, y: bigint): bigint => (x < y ? x : y);
const max = (x: bigint, y: bigint): bigint => (x > y ? x : y);

function spanning(width: number, values: readonly bigint[]): IntegerRange {
  return IntegerRange.between(width, values.reduce(min), values.reduce(max));
}

/** For a function that is monotone in each operand, whose extremes are therefore at the corners. */
function atCorners(read: Reading, compute: (x: bigint, y: bigint) => bigint): Transfer {
  return (x, y) =>
    spanning(
      x.width,
      read(x).flatMap((left) => read(y).map((right) => compute(left, right))),
    );
}

/** For a function whose bits do not depend on how the operands are read. */
function eitherWay(compute: (x: bigint, y: bigint) => bigint): Transfer {
  return (x, y) => atCorners(signed, compute)(x, y).intersection(atCorners(unsigned, compute)(x, y));
}

function division(read: Reading, compute: (x: bigint, y: bigint) => bigint): Transfer {
  return (x, y) => (read(y)[0] > 0n || read(y)[1] < 0n ? atCorners(read, compute)(x, y) : IntegerRange.full(x.width));
}

function shift(read: Reading, compute: (x: bigint, amount: bigint) => bigint): Transfer {
  return (x, y) => {
    if (y.umax >= x.width) return IntegerRange.full(x.width);
    return spanning(
      x.width,
      read(x).flatMap((value) => unsigned(y).map((amount) => compute(value, amount))),
    );
  };
}

/** A remainder has the sign of the dividend, and is smaller than both operands. */
function remainder(read: Reading): Transfer {
  return (x, y) => {
    const [[low, high], [first, last]] = [read(x), read(y)];
    const limit = max(max(-first, last) - 1n, 0n);
    return IntegerRange.between(x.width, low < 0n ? max(low, -limit) : 0n, high > 0n ? min(high, limit) : 0n);
  };
}

/** All ones up to the highest bit that either operand may have. */
const allBits = (x: IntegerRange, y: IntegerRange): bigint => (1n << BigInt((x.umax | y.umax).toString(2).length)) - 1n;

const TRANSFERS = new Map<AnyOpDefinition, Transfer>([
  [arith.AddI, eitherWay((x, y) => x + y)],
  [arith.SubI, eitherWay((x, y) => x - y)],
  [arith.MulI, eitherWay((x, y) => x * y)],
  [arith.DivUI, division(unsigned, (x, y) => x / y)],
  [arith.DivSI, division(signed, (x, y) => x / y)],
  [arith.CeilDivUI, division(unsigned, ceilDiv)],
  [arith.CeilDivSI, division(signed, ceilDiv)],
  [arith.FloorDivSI, division(signed, floorDiv)],
  [arith.RemUI, remainder(unsigned)],
  [arith.RemSI, remainder(signed)],
  [arith.MinUI, atCorners(unsigned, min)],
  [arith.MaxUI, atCorners(unsigned, max)],
  [arith.MinSI, atCorners(signed, min)],
  [arith.MaxSI, atCorners(signed, max)],
  [arith.ShLI, shift(signed, (x, amount) => x << amount)],
  [arith.ShRUI, shift(unsigned, (x, amount) => x >> amount)],
  [arith.ShRSI, shift(signed, (x, amount) => x >> amount)],
  [arith.AndI, (x, y) => IntegerRange.between(x.width, 0n, min(x.umax, y.umax))],
  [arith.OrI, (x, y) => IntegerRange.between(x.width, max(x.umin, y.umin), allBits(x, y))],
  [arith.XOrI, (x, y) => IntegerRange.between(x.width, 0n, allBits(x, y))],
]);

/** Ranges for an op of two integers that means what `meaning` does. */
export function binaryRanges(definition: AnyOpDefinition, meaning: AnyOpDefinition = definition): Attachment {
  return InfersRanges.attach(
    definition,
    ({ lhs, rhs }) =>
      (_, rangeOf) =>
        TRANSFERS.get(meaning)?.(rangeOf(lhs), rangeOf(rhs)),
  );
}

function alwaysHolds(predicate: arith.IntegerPredicate, x: IntegerRange, y: IntegerRange): boolean {
  if (predicate === "eq") return x.constant !== undefined && x.constant === y.constant;
  if (predicate === "ne") return (["slt", "sgt", "ult", "ugt"] as const).some((each) => alwaysHolds(each, x, y));
  if (predicate[1] === "g") return alwaysHolds(arith.swapPredicate(predicate), y, x);
  const read = predicate[0] === "s" ? signed : unsigned;
  return read(x)[1] + (predicate[2] === "t" ? 1n : 0n) <= read(y)[0];
}

export function comparisonRange(predicate: arith.IntegerPredicate, x: IntegerRange, y: IntegerRange): IntegerRange {
  const [isTrue, isFalse] = [predicate, invertPredicate(predicate)].map((each) => alwaysHolds(each, x, y));
  return isTrue === isFalse ? IntegerRange.full(1) : IntegerRange.between(1, BigInt(isTrue));
}

/** Ranges for a cast between integers, which extends with or without the sign. */
export function castRanges(
  definition: OpDefinition<{ readonly operation: Operation }, never>,
  isSigned: boolean,
): Attachment {
  return InfersRanges.attach(definition, ({ operation }) => (result, rangeOf) => {
    if (!IntegerRange.ofType(result.type)) return undefined;
    const [source, width] = [rangeOf(operation.operand(0)), widthOf(result.type)];
    const [asSigned, asUnsigned] = [signed, unsigned].map((read) => IntegerRange.between(width, ...read(source)));
    return width <= source.width ? asSigned.intersection(asUnsigned) : isSigned ? asSigned : asUnsigned;
  });
}

function constantRange(value: Attribute): IntegerRange | undefined {
  if (value instanceof IntegerAttr) return IntegerRange.between(value.type.width, value.value);
  if (!(value instanceof DenseElementsAttr) || !IntegerRange.ofType(value.type) || value.data.length === 0)
    return undefined;
  const { data } = value;
  return spanning(
    data.type.width,
    Array.from({ length: data.length }, (_, i) => data.integer(i)),
  );
}

export const ranges: readonly Attachment[] = [
  ...[...TRANSFERS.keys()].map((definition) => binaryRanges(definition)),
  ...[arith.ExtSI, arith.TruncI, arith.IndexCast].map((definition) => castRanges(definition, true)),
  ...[arith.ExtUI, arith.IndexCastUI].map((definition) => castRanges(definition, false)),
  InfersRanges.attach(
    arith.Constant,
    ({ value }) =>
      () =>
        constantRange(value),
  ),
  InfersRanges.attach(
    arith.CmpI,
    (op) => (_, rangeOf) => comparisonRange(op.predicate, rangeOf(op.lhs), rangeOf(op.rhs)),
  ),
  InfersRanges.attach(arith.Select, ({ condition, true_value, false_value }) => (_, rangeOf) => {
    const known = rangeOf(condition).constant;
    return known === undefined
      ? rangeOf(true_value).union(rangeOf(false_value))
      : rangeOf(known ? true_value : false_value);
  }),
];
