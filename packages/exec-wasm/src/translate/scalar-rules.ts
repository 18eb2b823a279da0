import { arith, llvm } from "@terrace-ir/dialect-std";
import type { Operation } from "@terrace-ir/ir-core";
import { type Code, select } from "../binary/code.ts";
import { f32, f64, type Instruction, i32, i64 } from "../binary/instructions.ts";
import { integerOps, resized, type Sign, signExtended, spareBits, truncated, widened } from "./integers.ts";
import type { Scalar } from "./representation.ts";

/** The code for an elementwise op on scalars. `from` is the type of the last operand. Operands may be read twice. */
export type ScalarRule = (operands: readonly Code[], from: Scalar, to: Scalar, op: Operation) => Code;

function floatOps({ valueType }: Scalar): typeof f32 | typeof f64 {
  return valueType === "f32" ? f32 : f64;
}

type Relation = "lt" | "gt" | "le" | "ge";

/** The wasm name of an integer predicate: `slt` is `lt_s`. */
export function integerTest(predicate: arith.IntegerPredicate): "eq" | "ne" | `${Relation}_${Sign}` {
  if (predicate === "eq" || predicate === "ne") return predicate;
  const relation = (["lt", "gt", "le"] as const).find((each) => predicate.endsWith(each)) ?? "ge";
  return `${relation}_${predicate[0] === "s" ? "s" : "u"}`;
}

export function compareIntegers(predicate: arith.IntegerPredicate, x: Code, y: Code, type: Scalar): Code {
  const sign = predicate[0] === "s" ? "s" : "u";
  return integerOps(type)[integerTest(predicate)](widened(x, type, sign), widened(y, type, sign));
}

/** What a float comparison is made of, for scalars or for vectors. */
export interface FloatLogic extends Record<Relation | "eq" | "ne" | "and" | "or" | "not", Instruction> {
  readonly false: Code;
}

export function compareFloats(predicate: arith.FloatPredicate, x: Code, y: Code, logic: FloatLogic): Code {
  const negated = (other: arith.FloatPredicate) => (): Code => logic.not(compareFloats(other, x, y, logic));
  const forms: Record<arith.FloatPredicate, () => Code> = {
    false: () => logic.false,
    oeq: () => logic.eq(x, y),
    ogt: () => logic.gt(x, y),
    oge: () => logic.ge(x, y),
    olt: () => logic.lt(x, y),
    ole: () => logic.le(x, y),
    one: () => logic.or(logic.lt(x, y), logic.gt(x, y)),
    ord: () => logic.and(logic.eq(x, x), logic.eq(y, y)),
    une: () => logic.ne(x, y),
    uno: () => logic.or(logic.ne(x, x), logic.ne(y, y)),
    ueq: negated("one"),
    ugt: negated("ole"),
    uge: negated("olt"),
    ult: negated("oge"),
    ule: negated("ogt"),
    true: negated("false"),
  };
  return forms[predicate]();
}

const SCALAR_LOGIC = { and: i32.and, or: i32.or, not: i32.eqz, false: i32.const(0) };
const FLOAT_LOGIC: Record<string, FloatLogic> = { f32: { ...f32, ...SCALAR_LOGIC }, f64: { ...f64, ...SCALAR_LOGIC } };

/** The result cannot have bits above the width. */
const exact =
  (name: "and" | "or" | "xor" | "div_u" | "rem_u" | "shr_u" | "popcnt"): ScalarRule =>
  (operands, type) =>
    integerOps(type)[name](...operands);

const wrapping =
  (name: "add" | "sub" | "mul" | "shl"): ScalarRule =>
  ([x, y], type) =>
    truncated(integerOps(type)[name](x, y), type);

const signedDivision =
  (name: "div_s" | "rem_s"): ScalarRule =>
  ([x, y], type) =>
    truncated(integerOps(type)[name](signExtended(x, type), signExtended(y, type)), type);

const extreme =
  (predicate: arith.IntegerPredicate): ScalarRule =>
  ([x, y], type) =>
    select(compareIntegers(predicate, x, y, type), x, y);

const resize =
  (sign: Sign): ScalarRule =>
  ([x], from, to) =>
    resized(x, from, to, sign);

const toFloat =
  (sign: Sign): ScalarRule =>
  ([x], from, to) =>
    floatOps(to)[`convert_${from.valueType === "i32" ? "i32" : "i64"}_${sign}`](widened(x, from, sign));

const toInteger =
  (sign: Sign): ScalarRule =>
  ([x], from, to) =>
    truncated(integerOps(to)[`trunc_sat_${from.valueType === "f32" ? "f32" : "f64"}_${sign}`](x), to);

export const bitcast = (value: Code, from: Scalar, to: Scalar): Code =>
  from.valueType === to.valueType ? value : { i32, i64, f32, f64 }[to.valueType].reinterpret(value);

/** The float ops that are one instruction, for scalars and vectors alike. */
export const FLOAT_INSTRUCTIONS = {
  "arith.addf": "add",
  "arith.subf": "sub",
  "arith.mulf": "mul",
  "arith.divf": "div",
  "arith.negf": "neg",
  "arith.minimumf": "min",
  "arith.maximumf": "max",
  "math.absf": "abs",
  "math.sqrt": "sqrt",
  "math.ceil": "ceil",
  "math.floor": "floor",
  "math.trunc": "trunc",
  "math.roundeven": "nearest",
  "math.copysign": "copysign",
} as const;

/** The ops that compute with `f32` or `f64`. */
export const floatRules: Readonly<Record<string, ScalarRule>> = {
  ...Object.fromEntries(
    Object.entries(FLOAT_INSTRUCTIONS).map(([op, name]): [string, ScalarRule] => [
      op,
      (operands, type) => floatOps(type)[name](...operands),
    ]),
  ),
  "math.fma": ([x, y, z], type) => floatOps(type).add(floatOps(type).mul(x, y), z),
  "arith.cmpf": ([x, y], type, _, op) =>
    compareFloats(arith.CmpF.view(op).predicate, x, y, FLOAT_LOGIC[type.valueType]),
  "arith.extf": ([x]) => f64.promote(x),
  "arith.truncf": ([x]) => f32.demote(x),
  "arith.sitofp": toFloat("s"),
  "arith.uitofp": toFloat("u"),
  "arith.fptosi": toInteger("s"),
  "arith.fptoui": toInteger("u"),
};

export const scalarRules: Readonly<Record<string, ScalarRule>> = {
  ...floatRules,
  "arith.addi": wrapping("add"),
  "arith.subi": wrapping("sub"),
  "arith.muli": wrapping("mul"),
  "arith.shli": wrapping("shl"),
  "arith.andi": exact("and"),
  "arith.ori": exact("or"),
  "arith.xori": exact("xor"),
  "arith.divui": exact("div_u"),
  "arith.remui": exact("rem_u"),
  "arith.shrui": exact("shr_u"),
  "arith.divsi": signedDivision("div_s"),
  "arith.remsi": signedDivision("rem_s"),
  "arith.shrsi": ([x, y], type) => truncated(integerOps(type).shr_s(signExtended(x, type), y), type),
  "arith.minsi": extreme("slt"),
  "arith.minui": extreme("ult"),
  "arith.maxsi": extreme("sgt"),
  "arith.maxui": extreme("ugt"),
  "arith.cmpi": ([x, y], type, _, op) => compareIntegers(arith.CmpI.view(op).predicate, x, y, type),
  "llvm.icmp": ([x, y], type, _, op) => compareIntegers(llvm.ICmp.view(op).predicate, x, y, type),
  "arith.select": ([condition, x, y]) => select(condition, x, y),
  "arith.extsi": resize("s"),
  "arith.extui": resize("u"),
  "arith.trunci": resize("u"),
  "arith.index_cast": resize("s"),
  "arith.index_castui": resize("u"),
  "llvm.ptrtoint": resize("u"),
  "llvm.inttoptr": resize("u"),
  "arith.bitcast": ([x], from, to) => bitcast(x, from, to),
  "builtin.unrealized_conversion_cast": ([x]) => x,
  "math.ctpop": exact("popcnt"),
  "math.absi"([x], type) {
    const ops = integerOps(type);
    return select(compareIntegers("slt", x, ops.const(0), type), truncated(ops.sub(ops.const(0), x), type), x);
  },
  "math.ctlz"([x], type) {
    const ops = integerOps(type);
    return spareBits(type) === 0 ? ops.clz(x) : ops.sub(ops.clz(x), ops.const(spareBits(type)));
  },
  "math.cttz"([x], type) {
    const ops = integerOps(type);
    return ops.ctz(spareBits(type) === 0 ? x : ops.or(x, ops.const(1n << BigInt(type.width))));
  },
};
