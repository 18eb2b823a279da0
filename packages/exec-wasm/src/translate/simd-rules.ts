import { arith, vector } from "@terrace-ir/dialect-std";
import { type Operation, type Value, VectorType } from "@terrace-ir/ir-core";
import { type Code, select } from "../binary/code.ts";
import { i32 } from "../binary/instructions.ts";
import { f32x4, f64x2, i32x4, v128 } from "../binary/simd.ts";
import { INT32, resized, type Sign } from "./integers.ts";
import { resizeLanes } from "./lanes.ts";
import { integerShape, type Vector, vectorConstant, vectorOf } from "./representation.ts";
import { compareFloats, FLOAT_INSTRUCTIONS, integerTest } from "./scalar-rules.ts";

export interface SimdContext {
  readonly op: Operation;
  read(value: Value): Code;
}

/** As a `ScalarRule`, for vectors. It gives nothing where the op has to go lane by lane. */
export type SimdRule = (operands: readonly Code[], from: Vector, to: Vector, context: SimdContext) => Code | undefined;

const laneWise =
  (name: string): SimdRule =>
  (operands, type) =>
    type.isMask ? undefined : type.shape.has[name]?.(...operands);

const bitWise =
  (name: "and" | "or" | "xor"): SimdRule =>
  ([x, y]) =>
    v128[name](x, y);

const signBits = (type: Vector): Code => vectorConstant(type, () => 1n << BigInt(type.element.width - 1));

/** A mask whose lanes are as wide as those compared. */
function compareIntegers(predicate: arith.IntegerPredicate, x: Code, y: Code, type: Vector): Code | undefined {
  const name = integerTest(predicate);
  const flipped = (operand: Code): Code => v128.xor(operand, signBits(type));
  return type.shape.has[name]?.(x, y) ?? type.shape.has[name.replace("_u", "_s")]?.(flipped(x), flipped(y));
}

const extreme =
  (name: string, predicate: arith.IntegerPredicate): SimdRule =>
  ([x, y], type) => {
    if (type.isMask) return undefined;
    const mask = compareIntegers(predicate, x, y, type);
    return type.shape.has[name]?.(x, y) ?? (mask && v128.bitselect(x, y, mask));
  };

/** Wasm shifts all lanes by one amount. */
const shift =
  (name: string): SimdRule =>
  ([x], type, _, { op, read }) => {
    const amounts = op.operand(1);
    const [constant, source] = [arith.constantInteger(amounts), vector.Broadcast.producing(amounts)?.source];
    const isUniform = source && !source.is(VectorType);
    const amount =
      constant !== undefined ? i32.const(constant) : isUniform && resized(read(source), type.element, INT32, "u");
    return amount && !type.isMask ? type.shape.has[name]?.(x, amount) : undefined;
  };

function resizeIntegers(value: Code, from: Vector, laneBytes: number, sign: Sign): Code | undefined {
  if (from.isMask) {
    const mask = resizeLanes(value, from.laneBytes, laneBytes);
    return sign === "s" ? mask : integerShape(laneBytes).has.neg?.(mask);
  }
  if (laneBytes <= from.laneBytes) return resizeLanes(value, from.laneBytes, laneBytes);
  const half = resizeIntegers(value, from, laneBytes / 2, sign);
  return half && integerShape(laneBytes).has[`extend_low_${sign}`]?.(half);
}

const resize =
  (sign: Sign): SimdRule =>
  ([x], from, to) =>
    to.isMask ? undefined : resizeIntegers(x, from, to.laneBytes, sign);

const toFloat =
  (sign: Sign): SimdRule =>
  ([x], from, to) => {
    const words = from.element.width <= 32 ? resizeIntegers(x, from, 4, sign) : undefined;
    return words && to.shape.has[`convert_i32_${sign}`]?.(words);
  };

const toInteger =
  (sign: Sign): SimdRule =>
  ([x], from, to) =>
    to.isMask || to.laneBytes > 4
      ? undefined
      : resizeLanes(i32x4.has[`trunc_sat_${from.laneBytes === 4 ? "f32" : "f64"}_${sign}`](x), 4, to.laneBytes);

export const floatShapeOf = ({ laneBytes }: Vector): typeof f32x4 | typeof f64x2 => (laneBytes === 4 ? f32x4 : f64x2);

export const simdRules: Readonly<Partial<Record<string, SimdRule>>> = {
  ...Object.fromEntries(Object.entries(FLOAT_INSTRUCTIONS).map(([op, name]) => [op, laneWise(name)])),
  "math.copysign": ([x, y], type) => v128.bitselect(y, x, signBits(type)),
  "math.fma": ([x, y, z], type) => floatShapeOf(type).has.add(floatShapeOf(type).has.mul(x, y), z),
  "math.absi": laneWise("abs"),
  "math.ctpop": laneWise("popcnt"),
  "arith.addi": laneWise("add"),
  "arith.subi": laneWise("sub"),
  "arith.muli": laneWise("mul"),
  "arith.andi": bitWise("and"),
  "arith.ori": bitWise("or"),
  "arith.xori": bitWise("xor"),
  "arith.shli": shift("shl"),
  "arith.shrsi": shift("shr_s"),
  "arith.shrui": shift("shr_u"),
  "arith.minsi": extreme("min_s", "slt"),
  "arith.minui": extreme("min_u", "ult"),
  "arith.maxsi": extreme("max_s", "sgt"),
  "arith.maxui": extreme("max_u", "ugt"),
  "arith.cmpi"([x, y], from, to, { op }) {
    const mask = from.isMask ? undefined : compareIntegers(arith.CmpI.view(op).predicate, x, y, from);
    return mask && resizeLanes(mask, from.laneBytes, to.laneBytes);
  },
  "arith.cmpf"([x, y], from, to, { op }) {
    const logic = { ...floatShapeOf(from).has, and: v128.and, or: v128.or, not: v128.not, false: v128.const([]) };
    return resizeLanes(compareFloats(arith.CmpF.view(op).predicate, x, y, logic), from.laneBytes, to.laneBytes);
  },
  "arith.select"([condition, x, y], type, _, { op }) {
    const conditionType = op.operand(0).type;
    if (!(conditionType instanceof VectorType)) return select(condition, x, y);
    return v128.bitselect(x, y, resizeLanes(condition, vectorOf(conditionType).laneBytes, type.laneBytes));
  },
  "arith.extsi": resize("s"),
  "arith.extui": resize("u"),
  "arith.trunci": resize("u"),
  "arith.index_cast": resize("s"),
  "arith.index_castui": resize("u"),
  "arith.extf": ([x]) => f64x2.has.promote(x),
  "arith.truncf": ([x]) => f32x4.has.demote(x),
  "arith.sitofp": toFloat("s"),
  "arith.uitofp": toFloat("u"),
  "arith.fptosi": toInteger("s"),
  "arith.fptoui": toInteger("u"),
  "arith.bitcast": ([x]) => x,
  "builtin.unrealized_conversion_cast": ([x]) => x,
};
