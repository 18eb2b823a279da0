import {
  applyPatterns,
  type Builder,
  constantOf,
  definePass,
  Elementwise,
  elementTypeOf,
  FloatAttr,
  FloatType,
  f32,
  f64,
  LoopLike,
  type OpDefinition,
  type Operation,
  option,
  type Pattern,
  pattern,
  shapedLike,
  type Value,
  withTrait,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import { termsOf } from "../../ir/math/functions/formula.ts";
import { isFunctionName, type MathFunction, mathFunction } from "../../ir/math/functions/index.ts";
import * as math from "../../ir/math/index.ts";
import { hasLanes } from "../arith/lanes.ts";
import { isHalf, widenHalves } from "../arith/narrow-floats.ts";
import { Routines } from "../arith/routines.ts";
import { Emitter } from "./emitter.ts";
import { floatPower, integerPower } from "./powers.ts";

/** In a loop, a formula of at most this many terms is emitted in place, where a call would cost as much as it does. */
const MOST_INLINED_TERMS = 80;

function emitFunction(b: Builder, { inputs, result }: MathFunction, operands: readonly Value[]): Value {
  const { type } = operands[0];
  const wide = shapedLike(type, f64);
  const known = inputs.map((input, i) => [input, arith.extf(b, operands[i], wide)] as const);
  return arith.truncf(b, new Emitter(b, wide, known).emit(result), type);
}

function functions(routines: Routines, keepFma: boolean): Pattern {
  return pattern(withTrait(Elementwise), (op: Operation, b) => {
    const name = op.name.slice("math.".length);
    if (op.definition.dialect !== "math" || !isFunctionName(name)) return false;
    const { type } = op.results[0];
    const element = elementTypeOf(type);
    const isNative = element === f32 || element === f64;
    if (!hasLanes(type) || !(name === "fma" ? isHalf(type) || (isNative && !keepFma) : isNative)) return false;
    const formula = mathFunction(name, element === f64 ? "double" : "single");
    const isHot = op.closest((parent) => LoopLike.match(parent) !== undefined);
    if (isHot && termsOf(formula.result).length <= MOST_INLINED_TERMS) return emitFunction(b, formula, op.operands);
    return routines.call(op, (b, ...operands) => emitFunction(b, formula, operands));
  });
}

/** An expansion of an op on one float, given the format of that float. */
function unary(
  definition: OpDefinition<{ readonly operand: Value }, never>,
  expand: (b: Builder, x: Value, format: FloatType) => Value,
): Pattern {
  return pattern(definition, ({ operand }, b) => {
    const element = elementTypeOf(operand.type);
    return hasLanes(operand.type) && element instanceof FloatType && expand(b, operand, element);
  });
}

function compareSize(b: Builder, x: Value, predicate: arith.FloatPredicate, limit: number): Value {
  return arith.cmpf(b, predicate, math.absf(b, x), arith.constant(b, x.type, limit));
}

const identities: readonly Pattern[] = [
  unary(math.Rsqrt, (b, x) => arith.divf(b, arith.constant(b, x.type, 1), math.sqrt(b, x))),
  // Adding a whole half would round the float just below it up to one.
  unary(math.Round, (b, x, format) => {
    const almostHalf = FloatAttr.fromBits(format, FloatAttr.get(format, 0.5).bits - 1n);
    return math.trunc(b, arith.addf(b, x, math.copysign(b, arith.constant(b, x.type, almostHalf), x)));
  }),
  unary(math.IsNaN, (b, x) => arith.cmpf(b, "uno", x, x)),
  unary(math.IsInf, (b, x) => compareSize(b, x, "oeq", Infinity)),
  unary(math.IsFinite, (b, x) => compareSize(b, x, "olt", Infinity)),
  unary(math.IsNormal, (b, x, { format }) => {
    const leastNormal = format.toNumber(1n << BigInt(format.precision - 1));
    return arith.andi(b, compareSize(b, x, "oge", leastNormal), compareSize(b, x, "olt", Infinity));
  }),
  pattern(math.Sincos, ({ operand }, b) => [math.sin(b, operand), math.cos(b, operand)]),
  pattern(math.ClampF, ({ value, min, max }, b) => arith.maximumf(b, arith.minimumf(b, value, max), min)),
  pattern(math.FPowI, ({ lhs, rhs }, b) => hasLanes(lhs.type) && floatPower(b, lhs, rhs)),
  pattern(math.IPowI, ({ lhs, rhs }, b) => hasLanes(lhs.type) && integerPower(b, lhs, rhs)),
  pattern(math.PowF, ({ lhs, rhs }, b) => arith.splatOf(constantOf(rhs))?.value === 2 && arith.mulf(b, lhs, lhs)),
];

export const expandMath = definePass({
  name: "expand-math",
  summary: "Leaves only the math ops that targets have instructions for. The others become arithmetic.",
  options: {
    keepFma: option.flag("Leaves `math.fma` to the target, which may round its product."),
    keepFunctions: option.flag("Leaves the elementary functions to the target's library."),
  },
  run(op, { keepFma, keepFunctions }) {
    const formulas = keepFunctions ? [] : [functions(new Routines(), keepFma)];
    applyPatterns(op, [...identities, ...formulas, widenHalves("math")], { fold: false });
  },
});
