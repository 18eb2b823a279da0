import {
  type Builder,
  elementTypeOf,
  FloatType,
  type Pattern,
  pattern,
  shapedLike,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as math from "../../ir/math/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { expansion } from "./integers.ts";
import { hasLanes, inAnyLane } from "./lanes.ts";
import { bitsOf, isHalf } from "./narrow-floats.ts";
import type { Routines } from "./routines.ts";

const isUnordered = (b: Builder, x: Value): Value => arith.cmpf(b, "uno", x, x);

function ignoringNaN(extremum: arith.BinaryBuilder) {
  return (b: Builder, x: Value, y: Value): Value =>
    arith.select(b, isUnordered(b, x), y, arith.select(b, isUnordered(b, y), x, extremum(b, x, y)));
}

export const nanIgnoringExtrema: readonly Pattern[] = [
  expansion(arith.MaxNumF, ignoringNaN(arith.maximumf)),
  expansion(arith.MinNumF, ignoringNaN(arith.minimumf)),
];

/** Of two equal floats only zeros can differ, and merging their bits gives the right sign. */
function bySelection(wins: arith.FloatPredicate, merge: arith.BinaryBuilder) {
  return (b: Builder, x: Value, y: Value): Value => {
    const tie = arith.bitcast(b, merge(b, bitsOf(b, x), bitsOf(b, y)), x.type);
    const winner = arith.select(b, arith.ori(b, arith.cmpf(b, wins, x, y), isUnordered(b, x)), x, y);
    return arith.select(b, arith.cmpf(b, "oeq", x, y), tie, winner);
  };
}

export const floatExtrema: readonly Pattern[] = [
  expansion(arith.MaximumF, bySelection("ogt", arith.andi)),
  expansion(arith.MinimumF, bySelection("olt", arith.ori)),
];

/**
 * Long division in base two, every step of which is exact.
 *
 *     for (step = |y|; 2 * step <= |x|; ) step *= 2
 *     for (rest = |x|; rest >= |y|; step /= 2) if (rest >= step) rest -= step
 */
function remainder(b: Builder, x: Value, y: Value): Value {
  const [zero, half, one, infinity] = [0, 0.5, 1, Infinity].map((value) => arith.constant(b, x.type, value));
  const [size, modulus] = [math.absf(b, x), math.absf(b, y)];
  const isValid = arith.andi(b, arith.cmpf(b, "olt", size, infinity), arith.cmpf(b, "ogt", modulus, zero));
  const [dividend, divisor] = [arith.select(b, isValid, size, zero), arith.select(b, isValid, modulus, one)];
  const fitsTwice = (b: Builder, step: Value): Value => arith.cmpf(b, "ole", arith.addf(b, step, step), dividend);

  const [largest] = scf.whileLoop(
    b,
    [divisor],
    (b, args) => ({ condition: inAnyLane(b, fitsTwice(b, args[0])), args }),
    (b, [step]) => [arith.select(b, fitsTwice(b, step), arith.addf(b, step, step), step)],
  );
  const [rest] = scf.whileLoop(
    b,
    [dividend, largest],
    (b, args) => ({ condition: inAnyLane(b, arith.cmpf(b, "oge", args[0], divisor)), args }),
    (b, [rest, step]) => [
      arith.select(b, arith.cmpf(b, "oge", rest, step), arith.subf(b, rest, step), rest),
      arith.select(b, arith.cmpf(b, "ogt", step, divisor), arith.mulf(b, step, half), step),
    ],
  );
  const product = arith.mulf(b, x, y);
  return arith.select(b, isValid, math.copysign(b, rest, x), arith.divf(b, product, product));
}

export function floatRemainder(routines: Routines): Pattern {
  return pattern(
    arith.RemF,
    ({ operation, lhs: { type } }) => hasLanes(type) && !isHalf(type) && routines.call(operation, remainder),
  );
}

/** The power of two in a scale, as a float of `like`'s type. */
function scaleFor(b: Builder, scale: Value, like: Value): Value {
  const power = arith.truncf(b, scale, shapedLike(scale.type, FloatType.get("f8E8M0FNU")));
  return arith.extf(b, power, like.type);
}

function isExpandable(scale: Value, other: Value): boolean {
  const element = elementTypeOf(scale.type);
  const isPower = element instanceof FloatType && (element.width > 8 || element.name === "f8E8M0FNU");
  return isPower && scale.type === shapedLike(other.type, element);
}

export const scalingCasts: readonly Pattern[] = [
  pattern(arith.ScalingExtF, ({ in: x, scale, out }, b) => {
    return isExpandable(scale, x) && arith.mulf(b, arith.extf(b, x, out.type), scaleFor(b, scale, out));
  }),
  pattern(arith.ScalingTruncF, ({ in: x, scale, out, roundingmode }, b) => {
    if (!isExpandable(scale, x)) return false;
    return b.value(arith.TruncF, { in: arith.divf(b, x, scaleFor(b, scale, x)), out: out.type, roundingmode });
  }),
];
