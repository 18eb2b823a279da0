import {
  AnyFloat,
  AnyMemRef,
  AnySignlessInteger,
  AnySignlessIntegerOrIndex,
  anyOf,
  type ConstantLookup,
  containerOf,
  defineOp,
  Elementwise,
  elementTypeOf,
  FloatAttr,
  FloatType,
  type FoldResult,
  haveCompatibleShapes,
  IntegerAttr,
  indexType,
  isScalar,
  MemRefType,
  type Operation,
  optional,
  Pure,
  type ScalarAttr,
  type ScalarType,
  scalarOrContainer,
  TensorType,
  type Type,
  type TypeConstraint,
  type Value,
} from "@terrace-ir/ir-core";
import { scalarAttr } from "./constant.ts";
import { FASTMATH_FORMAT, FastMath, OVERFLOW_FORMAT, overflowFlags, RoundingMode } from "./flags.ts";
import { convertFloat, isIeee, ratioOf } from "./float-arithmetic.ts";
import { foldElements } from "./fold-elements.ts";
import { FixedIntegerLike, FloatLike, IntegerLike, widthOf } from "./types.ts";

interface Cast {
  readonly operation: Operation;
  readonly in: Value;
  readonly out: Value;
}

/** What a cast means. */
interface Meaning<View = Cast> {
  readonly summary: string;
  readonly from: TypeConstraint;
  readonly to: TypeConstraint;
  readonly rule?: Rule;
  readonly compute?: (x: ScalarAttr, to: ScalarType, op: View) => ScalarAttr | undefined;
  /** The source of `x`, where `x` is a cast that this one undoes. */
  readonly undoes?: (x: Value) => Value | undefined;
}

/** What the element types of a cast must have to do with each other. */
type Rule = readonly [expectation: string, holds: (from: Type, to: Type) => boolean];

const WIDENS: Rule = ["a result wider than its operand", (from, to) => widthOf(from) < widthOf(to)];
const NARROWS: Rule = ["a result narrower than its operand", (from, to) => widthOf(from) > widthOf(to)];
const KEEPS_WIDTH: Rule = ["a result as wide as its operand", (from, to) => widthOf(from) === widthOf(to)];
const CHANGES_INDEX: Rule = ["one side to be an index", (from, to) => (from === indexType) !== (to === indexType)];

function haveOneShape(from: Type, to: Type): boolean {
  if (from instanceof TensorType && to instanceof TensorType) return from.withElementType(to.elementType) === to;
  const isRanked = (type: Type): boolean => type instanceof MemRefType || (type instanceof TensorType && type.rank > 0);
  return haveCompatibleShapes(from, to) && isRanked(from) === isRanked(to);
}

function declaration<View extends Cast>({ summary, from, to, rule, compute, undoes }: Meaning<View>, flags = "") {
  return {
    summary,
    operands: { in: from },
    results: { out: to },
    traits: [Pure, Elementwise],
    format: `$in ${flags} attr-dict \`:\` type($in) \`to\` type($out)`,
    verify({ in: { type: source }, out: { type: target } }: Cast, op: Operation): void {
      if (!haveOneShape(source, target)) throw op.error(`can only change the element type, got ${source} to ${target}`);
      if (rule && !rule[1](elementTypeOf(source), elementTypeOf(target))) {
        throw op.error(`expects ${rule[0]}, got ${source} to ${target}`);
      }
    },
    fold(op: View, constant: ConstantLookup): FoldResult | undefined {
      const { type } = op.out;
      const element = elementTypeOf(type);
      const original = op.in.type === type ? op.in : undoes?.(op.in);
      if (original?.type === type) return original;
      return compute && isScalar(element)
        ? foldElements(type, [constant(op.in)], (x) => compute(x, element, op))
        : undefined;
    },
  };
}

function cast(mnemonic: string, meaning: Meaning) {
  return defineOp(`arith.${mnemonic}`, declaration(meaning));
}

const signed: Meaning["compute"] = (x, to) => (x instanceof IntegerAttr ? scalarAttr(to, x.value) : undefined);
const unsigned: Meaning["compute"] = (x, to) => (x instanceof IntegerAttr ? scalarAttr(to, x.unsigned) : undefined);

/** Drops the fraction. A result that does not fit is poison, and is not folded. */
function towardZero(wrap: (width: number, value: bigint) => bigint): Meaning["compute"] {
  return (x, to) => {
    const exact = x instanceof FloatAttr ? ratioOf(x) : undefined;
    const whole = exact && exact.top / exact.bottom;
    return whole !== undefined && wrap(to.width, whole) === whole ? scalarAttr(to, whole) : undefined;
  };
}

/** Only formats with infinities can take every integer. */
function toFloat(compute: Meaning["compute"]): Meaning["compute"] {
  return (x, to, op) => (to instanceof FloatType && isIeee(to) ? compute?.(x, to, op) : undefined);
}

function convert(x: ScalarAttr, to: ScalarType, mode?: RoundingMode): ScalarAttr | undefined {
  return x instanceof FloatAttr && to instanceof FloatType ? convertFloat(x, to, mode) : undefined;
}

const integers = { from: FixedIntegerLike, to: FixedIntegerLike };
const floats = { from: FloatLike, to: FloatLike };
const fromInteger = { from: FixedIntegerLike, to: FloatLike };
const toInteger = { from: FloatLike, to: FixedIntegerLike };

export const ExtUI = cast("extui", { summary: "Widens with zeros.", ...integers, rule: WIDENS, compute: unsigned });
export const ExtSI = cast("extsi", {
  summary: "Widens, keeping the sign.",
  ...integers,
  rule: WIDENS,
  compute: signed,
});

export const TruncI = defineOp("arith.trunci", {
  ...declaration(
    {
      summary: "Drops the high bits of an integer.",
      ...integers,
      rule: NARROWS,
      compute: signed,
      undoes: (x) => (ExtUI.producing(x) ?? ExtSI.producing(x))?.in,
    },
    OVERFLOW_FORMAT,
  ),
  attributes: { overflowFlags },
});

const widening: Meaning = { summary: "Widens a float.", ...floats, rule: WIDENS, compute: (x, to) => convert(x, to) };
const narrowing: Meaning<Cast & { readonly roundingmode: RoundingMode | undefined }> = {
  summary: "Rounds a float to a narrower format.",
  ...floats,
  rule: NARROWS,
  compute: (x, to, op) => convert(x, to, op.roundingmode),
  undoes: (x) => (widthOf(x.type) >= 32 ? ExtF.producing(x)?.in : undefined),
};
const wideningFields = { fastmath: optional(FastMath) };
const narrowingFields = { roundingmode: optional(RoundingMode), fastmath: optional(FastMath) };
const NARROWING_FORMAT = `($roundingmode^)? ${FASTMATH_FORMAT}`;

export const ExtF = defineOp("arith.extf", { ...declaration(widening, FASTMATH_FORMAT), attributes: wideningFields });
export const TruncF = defineOp("arith.truncf", {
  ...declaration(narrowing, NARROWING_FORMAT),
  attributes: narrowingFields,
});

function scaling(summary: string, rule: Rule, flags: string) {
  return {
    ...declaration({ summary, ...floats, rule }),
    operands: { in: FloatLike, scale: FloatLike },
    format: `$in \`,\` $scale ${flags} attr-dict \`:\` type($in) \`,\` type($scale) \`to\` type($out)`,
  };
}

export const ScalingExtF = defineOp("arith.scaling_extf", {
  ...scaling("Widens a float and multiplies it by the power of two in a scale.", WIDENS, FASTMATH_FORMAT),
  attributes: wideningFields,
});
export const ScalingTruncF = defineOp("arith.scaling_truncf", {
  ...scaling("Divides a float by the power of two in a scale and narrows it.", NARROWS, NARROWING_FORMAT),
  attributes: narrowingFields,
});

export const UIToFP = cast("uitofp", {
  summary: "The float nearest to an unsigned integer.",
  ...fromInteger,
  compute: toFloat(unsigned),
});
export const SIToFP = cast("sitofp", {
  summary: "The float nearest to a signed integer.",
  ...fromInteger,
  compute: toFloat(signed),
});
export const FPToUI = cast("fptoui", {
  summary: "Rounds a float toward zero, to an unsigned integer.",
  ...toInteger,
  compute: towardZero(BigInt.asUintN),
});
export const FPToSI = cast("fptosi", {
  summary: "Rounds a float toward zero, to a signed integer.",
  ...toInteger,
  compute: towardZero(BigInt.asIntN),
});

const Indexable = anyOf(IntegerLike, containerOf(AnyMemRef, AnySignlessIntegerOrIndex));

const indexing = {
  from: Indexable,
  to: Indexable,
  rule: CHANGES_INDEX,
  undoes(x: Value): Value | undefined {
    const source = (IndexCast.producing(x) ?? IndexCastUI.producing(x))?.in;
    return source && widthOf(source.type) <= widthOf(x.type) ? source : undefined;
  },
};

export const IndexCast = cast("index_cast", {
  summary: "Converts between an index and a signed integer.",
  ...indexing,
  compute: signed,
});
export const IndexCastUI = cast("index_castui", {
  summary: "Converts between an index and an unsigned integer.",
  ...indexing,
  compute: unsigned,
});

const AnyNumber = anyOf(AnySignlessInteger, AnyFloat);
const Reinterpretable = anyOf(scalarOrContainer(AnyNumber), containerOf(AnyMemRef, AnyNumber));

export const Bitcast = cast("bitcast", {
  summary: "Reads the same bits as another type.",
  from: Reinterpretable,
  to: Reinterpretable,
  rule: KEEPS_WIDTH,
  undoes: (x): Value | undefined => Bitcast.producing(x)?.in,
  compute(x, to) {
    const bits = x instanceof FloatAttr ? x.bits : x.unsigned;
    return to instanceof FloatType ? FloatAttr.fromBits(to, bits) : IntegerAttr.get(to, bits);
  },
});
