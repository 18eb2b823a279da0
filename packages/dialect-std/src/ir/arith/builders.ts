import {
  type Builder,
  elementTypeOf,
  FloatType,
  f32,
  IntegerType,
  i64,
  indexType,
  type OpDefinition,
  shapedLike,
  type Type,
  UnrealizedConversionCast,
  type Value,
} from "@terrace-ir/ir-core";
import * as casts from "./casts.ts";
import { CmpF, CmpI, type FloatPredicate, type IntegerPredicate, Select } from "./comparisons.ts";
import { constant } from "./constant.ts";
import type { FastMathFlag } from "./flags.ts";
import * as floats from "./float-ops.ts";
import * as integers from "./integer-ops.ts";
import { widthOf } from "./types.ts";

/** Builds and folds an op of two operands. `flags` takes its other fields, such as `fastmath`. */
export type BinaryBuilder<Flags = never> = (b: Builder, lhs: Value, rhs: Value, flags?: Flags) => Value;
/** Builds and folds a cast to `type`. */
export type CastBuilder = (b: Builder, value: Value, type: Type) => Value;

type Operands = { readonly lhs: Value; readonly rhs: Value };
type FastMathFlags = { readonly fastmath?: readonly FastMathFlag[] };

function binary<Flags>(definition: OpDefinition<unknown, Operands & Partial<Flags>>): BinaryBuilder<Partial<Flags>> {
  return (b, lhs, rhs, flags = {}) => b.value(definition, { ...flags, lhs, rhs });
}

function cast(definition: OpDefinition<unknown, { readonly in: Value; readonly out?: Type }>): CastBuilder {
  return (b, value, type) => (value.type === type ? value : b.value(definition, { in: value, out: type }));
}

const wrapping = binary<{ readonly overflowFlags?: readonly ("nsw" | "nuw")[] }>;
const exact = binary<{ readonly isExact?: boolean }>;
const plain = binary<Record<never, never>>;
const float = binary<FastMathFlags>;

export const addi = wrapping(integers.AddI);
export const subi = wrapping(integers.SubI);
export const muli = wrapping(integers.MulI);
export const shli = wrapping(integers.ShLI);
export const divui = exact(integers.DivUI);
export const divsi = exact(integers.DivSI);
export const shrui = exact(integers.ShRUI);
export const shrsi = exact(integers.ShRSI);
export const ceildivui = plain(integers.CeilDivUI);
export const ceildivsi = plain(integers.CeilDivSI);
export const floordivsi = plain(integers.FloorDivSI);
export const remui = plain(integers.RemUI);
export const remsi = plain(integers.RemSI);
export const andi = plain(integers.AndI);
export const ori = plain(integers.OrI);
export const xori = plain(integers.XOrI);
export const maxsi = plain(integers.MaxSI);
export const minsi = plain(integers.MinSI);
export const maxui = plain(integers.MaxUI);
export const minui = plain(integers.MinUI);

export const addf = float(floats.AddF);
export const subf = float(floats.SubF);
export const mulf = float(floats.MulF);
export const divf = float(floats.DivF);
export const remf = float(floats.RemF);
export const maximumf = float(floats.MaximumF);
export const minimumf = float(floats.MinimumF);
export const maxnumf = float(floats.MaxNumF);
export const minnumf = float(floats.MinNumF);

export const extui = cast(casts.ExtUI);
export const extsi = cast(casts.ExtSI);
export const trunci = cast(casts.TruncI);
export const extf = cast(casts.ExtF);
export const truncf = cast(casts.TruncF);
export const uitofp = cast(casts.UIToFP);
export const sitofp = cast(casts.SIToFP);
export const fptoui = cast(casts.FPToUI);
export const fptosi = cast(casts.FPToSI);
export const bitcast = cast(casts.Bitcast);
export const indexCast = cast(casts.IndexCast);
export const indexCastUI = cast(casts.IndexCastUI);

export function negf(b: Builder, operand: Value, flags?: FastMathFlags): Value {
  return b.value(floats.NegF, { ...flags, operand });
}

export function cmpi(b: Builder, predicate: IntegerPredicate, lhs: Value, rhs: Value): Value {
  return b.value(CmpI, { predicate, lhs, rhs });
}

export function cmpf(b: Builder, predicate: FloatPredicate, lhs: Value, rhs: Value, flags?: FastMathFlags): Value {
  return b.value(CmpF, { ...flags, predicate, lhs, rhs });
}

export function select(b: Builder, condition: Value, ifTrue: Value, ifFalse: Value): Value {
  return b.value(Select, { condition, true_value: ifTrue, false_value: ifFalse });
}

/** Flips every bit, and so negates a condition. */
export function not(b: Builder, value: Value): Value {
  return xori(b, value, constant(b, value.type, -1));
}

/** Converts between any two types of number that have one shape, with the casts that it takes. */
export function convert(b: Builder, value: Value, type: Type, { unsigned = false } = {}): Value {
  const [from, to] = [elementTypeOf(value.type), elementTypeOf(type)];
  const through = (middle: Type): Value =>
    convert(b, convert(b, value, shapedLike(type, middle), { unsigned }), type, { unsigned });
  if (from === to) return value;
  if (from === indexType || to === indexType) {
    if (from instanceof FloatType || to instanceof FloatType) return through(i64);
    return (unsigned ? indexCastUI : indexCast)(b, value, type);
  }
  const growth = widthOf(to) - widthOf(from);
  if (from instanceof FloatType && to instanceof FloatType) {
    return growth === 0 ? through(f32) : (growth > 0 ? extf : truncf)(b, value, type);
  }
  if (from instanceof FloatType) return (unsigned ? fptoui : fptosi)(b, value, type);
  if (to instanceof FloatType) return (unsigned ? uitofp : sitofp)(b, value, type);
  return (growth < 0 ? trunci : unsigned ? extui : extsi)(b, value, type);
}

/** The type in which `arith` computes on a scalar type: integers lose their sign. */
export function signless(type: Type): Type {
  return type instanceof IntegerType ? IntegerType.get(type.width) : type;
}

/** The same bits as a scalar of another type of that width. Either may be an `index`, or have a sign. */
export function reinterpret(b: Builder, value: Value, type: Type): Value {
  const [from, to] = [signless(value.type), signless(type)];
  const changeSign = (input: Value, output: Type): Value =>
    b.value(UnrealizedConversionCast, { inputs: [input], outputs: [output] });
  if (value.type === type) return value;
  if (from !== value.type) return reinterpret(b, changeSign(value, from), type);
  if (to !== type) return changeSign(reinterpret(b, value, to), type);
  if (from === indexType) return reinterpret(b, indexCast(b, value, i64), type);
  if (to === indexType) return indexCast(b, reinterpret(b, value, i64), type);
  return bitcast(b, value, type);
}
