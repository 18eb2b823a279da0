import {
  type Builder,
  constantOf,
  elementTypeOf,
  FloatType,
  type Pattern,
  pattern,
  shapedLike,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";
import * as math from "../../ir/math/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { expansion } from "./integers.ts";
import { hasLanes, inAnyLane } from "./lanes.ts";
import { bitsOf } from "./narrow-floats.ts";
import type { Routines } from "./routines.ts";

/**
 * A minimum or maximum by comparing. It passes on the very NaN that it was given, which a target's own instruction
 * need not. Of two equal floats only zeros can differ, and merging their bits gives the right sign.
 */
function extremum(definition: arith.FloatBinaryDefinition, relation: "gt" | "lt", nan: "wins" | "loses"): Pattern {
  return expansion(definition, (b, x, y) => {
    const bound = Number(arith.splatOf(constantOf(y))?.value);
    if (!Number.isNaN(bound) && !Object.is(bound, relation === "gt" ? -0 : 0)) {
      return arith.select(b, arith.cmpf(b, `${nan === "wins" ? "u" : "o"}${relation}`, x, y), x, y);
    }
    const decider = nan === "wins" ? x : y;
    const takesFirst = arith.ori(b, arith.cmpf(b, `o${relation}`, x, y), arith.cmpf(b, "uno", decider, decider));
    const merged = (relation === "gt" ? arith.andi : arith.ori)(b, bitsOf(b, x), bitsOf(b, y));
    return arith.select(
      b,
      arith.cmpf(b, "oeq", x, y),
      arith.bitcast(b, merged, x.type),
      arith.select(b, takesFirst, x, y),
    );
  });
}

export const floatExtrema: readonly Pattern[] = [
  extremum(arith.MaximumF, "gt", "wins"),
  extremum(arith.MinimumF, "lt", "wins"),
  extremum(arith.MaxNumF, "gt", "loses"),
  extremum(arith.MinNumF, "lt", "loses"),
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
    ({ operation, lhs: { type } }) =>
      hasLanes(type) && widthOf(type) >= 32 && widthOf(type) <= 64 && routines.call(operation, remainder),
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
