import { arith, cf, math } from "@terrace-ir/dialect-std";
import {
  Builder,
  FloatType,
  f64,
  i1,
  i64,
  type MixedIndex,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../../ir/index.ts";
import { largestReal } from "../../runtime/arithmetic.ts";
import {
  areEqual,
  dimensionOf,
  type Expansion,
  eachElement,
  extents,
  isArrayOf,
  isNumber,
  isResultSlot,
  produce,
  read,
  typed,
} from "./elements.ts";

/** The values that a reduction carries from element to element. Its result is the first, unless it says otherwise. */
interface Reducer {
  readonly start: readonly Value[];
  step(b: Builder, x: Value, carried: readonly Value[]): Value[];
  finish?(b: Builder, carried: readonly Value[]): Value;
}

/** Undefined where the elements are not of a type that it takes. */
type ReducerFor = (b: Builder, element: Type) => Reducer | undefined;

function fold(start: Value, combine: (b: Builder, x: Value, y: Value) => Value): Reducer {
  return { start: [start], step: (b, x, [so]) => [combine(b, so, x)] };
}

const numeric =
  (make: ReducerFor): ReducerFor =>
  (b, type) =>
    isNumber(type) ? make(b, type) : undefined;

/** Reals are added with Kahan's compensation. */
const sum = numeric((b, type) => {
  const zero = arith.constant(b, type, 0);
  if (!(type instanceof FloatType)) return fold(zero, arith.addi);
  return {
    start: [zero, zero],
    step(b, x, [total, error]) {
      const corrected = arith.subf(b, x, error);
      const isLost = arith.cmpf(b, "uno", corrected, corrected);
      const next = arith.addf(b, total, arith.select(b, isLost, x, corrected));
      return [next, arith.select(b, isLost, zero, arith.subf(b, arith.subf(b, next, total), corrected))];
    },
  };
});

const product = numeric((b, type) =>
  fold(arith.constant(b, type, 1), type instanceof FloatType ? arith.mulf : arith.muli),
);

/** A NaN is the result only where all elements are NaNs. */
const extreme =
  (isMax: boolean): ReducerFor =>
  (b, type) => {
    if (!isNumber(type)) return undefined;
    if (!(type instanceof FloatType)) {
      const limit = 1n << BigInt(type.width - 1);
      return isMax
        ? fold(arith.constant(b, type, -limit), arith.maxsi)
        : fold(arith.constant(b, type, limit - 1n), arith.minsi);
    }
    const limit = arith.constant(b, type, (isMax ? -1 : 1) * largestReal(type.width / 8));
    return {
      start: [arith.constant(b, type, Number.NaN), arith.constant(b, i1, 0)],
      step(b, x, [best]) {
        const isBetter = arith.ori(b, arith.cmpf(b, isMax ? "ogt" : "olt", x, best), arith.cmpf(b, "uno", best, best));
        return [arith.select(b, isBetter, x, best), arith.constant(b, i1, 1)];
      },
      finish: (b, [best, hasAny]) => arith.select(b, hasAny, best, limit),
    };
  };

/** In double precision, and scaled by the greatest magnitude so far. */
const norm2 = numeric((b) => {
  const [zero, one] = [arith.constant(b, f64, 0), arith.constant(b, f64, 1)];
  return {
    start: [zero, zero],
    step(b, x, [greatest, total]) {
      const magnitude = math.absf(b, arith.convert(b, x, f64));
      const [isFirst, isGreater] = [arith.cmpf(b, "oeq", greatest, zero), arith.cmpf(b, "ogt", magnitude, greatest)];
      const larger = arith.select(b, arith.ori(b, isFirst, isGreater), magnitude, greatest);
      const ratio = arith.divf(b, arith.select(b, isGreater, greatest, magnitude), larger);
      const square = arith.mulf(b, ratio, ratio);
      const next = arith.addf(b, arith.select(b, isGreater, arith.mulf(b, total, square), total), square);
      return [larger, arith.select(b, isFirst, total, next)];
    },
    finish: (b, [greatest, total]) => arith.mulf(b, greatest, math.sqrt(b, arith.addf(b, one, total))),
  };
});

const logical =
  (type: Type, start: number, combine: (b: Builder, x: Value, y: Value) => Value): ReducerFor =>
  (b, element) =>
    fir.LogicalType.is(element)
      ? fold(arith.constant(b, type, start), (b, so, x) =>
          combine(b, so, arith.convert(b, fir.convert(b, x, i1), type, { unsigned: true })),
        )
      : undefined;

/** Gives a function that reduces the elements at the subscripts that `place` makes of counters. */
function reduction(b: Builder, array: Value, mask: Value | undefined, reducerFor: ReducerFor) {
  const chosen = fir.Absent.is(mask?.definingOp) ? undefined : mask;
  const rank = fir.extentsOf(array.type).length;
  // A mask that is no new box may be an optional argument.
  const isPlain = !chosen || (fir.Embox.is(chosen.definingOp) && isArrayOf(fir.scalarOf(chosen.type), chosen, rank));
  const reducer =
    isPlain && isArrayOf(fir.scalarOf(array.type), array) ? reducerFor(b, fir.scalarOf(array.type)) : undefined;
  if (!reducer) return undefined;
  if (chosen)
    cf.assert(b, areEqual(b, extents(b, array), extents(b, chosen)), "the array and its mask differ in shape");
  return (b: Builder, sizes: readonly MixedIndex[], place: (counters: readonly Value[]) => readonly Value[]): Value => {
    const step = (b: Builder, counters: readonly Value[], carried: readonly Value[]): Value[] => {
      const next = reducer.step(b, read(b, array, place(counters)), carried);
      const counts = chosen && fir.convert(b, read(b, chosen, place(counters)), i1);
      return counts ? next.map((each, i) => arith.select(b, counts, each, carried[i])) : next;
    };
    const carried = eachElement(b, sizes, step, reducer.start);
    return reducer.finish?.(b, carried) ?? carried[0];
  };
}

/** The calls for a whole array and along a dimension. The mask, where there is one, is the last argument. */
function family(name: string, reducerFor: ReducerFor, hasMask: boolean, hasKind = false): Expansion[] {
  const maskOf = ({ operands }: Operation): Value | undefined =>
    hasMask ? typed(operands[operands.length - 1]) : undefined;
  const whole = (call: Operation): void => {
    const [b, array] = [Builder.before(call), typed(call.operand(0))];
    const reduce = call.results.length === 1 ? reduction(b, array, maskOf(call), reducerFor) : undefined;
    if (reduce)
      call.replaceWith([
        fir.convert(
          b,
          reduce(b, extents(b, array), (at) => at),
          call.results[0].type,
        ),
      ]);
  };
  const along = (call: Operation): void => {
    const [b, [slot, array]] = [Builder.before(call), call.operands.map(typed)];
    const rank = fir.extentsOf(array.type).length;
    const d = isResultSlot(slot, rank - 1) ? dimensionOf(call.operand(2), rank) : undefined;
    const reduce = d === undefined ? undefined : reduction(b, array, maskOf(call), reducerFor);
    if (!reduce || d === undefined) return;
    const sizes = extents(b, array);
    produce(b, call, sizes.toSpliced(d, 1), (b, at) => reduce(b, [sizes[d]], ([k]) => at.toSpliced(d, 0, k)));
  };
  return [
    [new RegExp(`^${name}((Real|Integer|_)[48])?$`), hasMask ? 5 : 4, whole],
    [new RegExp(`^${name}Dim$`), hasMask || hasKind ? 6 : 5, along],
  ];
}

export const REDUCTIONS: readonly Expansion[] = [
  ...family("Sum", sum, true),
  ...family("Product", product, true),
  ...family("Maxval", extreme(true), true),
  ...family("Minval", extreme(false), true),
  ...family("Norm2", norm2, false),
  ...family("All", logical(i1, 1, arith.andi), false),
  ...family("Any", logical(i1, 0, arith.ori), false),
  ...family("Count", logical(i64, 0, arith.addi), false, true),
];
