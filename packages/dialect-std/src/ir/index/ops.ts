import {
  AnyInteger,
  type AnyOpDefinition,
  type AttributeKind,
  anyOf,
  attributeKind,
  Bool,
  Commutative,
  ConstantLike,
  type ConstantLookup,
  defineEnumAttribute,
  defineOp,
  enumeration,
  IntegerAttr,
  i1,
  i32,
  indexType,
  NoMemoryEffects,
  Pure,
  type Value,
} from "@terrace-ir/ir-core";
import { compareIntegers, INTEGER_PREDICATES } from "../arith/comparisons.ts";
import { foldIntegers } from "../arith/fold-elements.ts";
import * as arith from "../arith/index.ts";

/** For each op of two indices, the arith op that means the same, since an index has 64 bits. */
export const ARITH_TWINS = new Map<AnyOpDefinition, arith.IntegerBinaryDefinition>();

function binary(mnemonic: string, twin: arith.IntegerBinaryDefinition) {
  const definition = defineOp(`index.${mnemonic}`, {
    summary: twin.spec.summary.replace("integers", "indices"),
    operands: { lhs: indexType, rhs: indexType },
    results: { result: indexType },
    traits: [Pure, NoMemoryEffects, Commutative].filter((trait) => twin.traits.has(trait)),
    format: "$lhs `,` $rhs attr-dict",
    fold: (op, constant: ConstantLookup) => twin.spec.fold?.(op, constant),
  });
  ARITH_TWINS.set(definition, twin);
  return definition;
}

export const Add = binary("add", arith.AddI);
export const Sub = binary("sub", arith.SubI);
export const Mul = binary("mul", arith.MulI);
export const DivS = binary("divs", arith.DivSI);
export const DivU = binary("divu", arith.DivUI);
export const CeilDivS = binary("ceildivs", arith.CeilDivSI);
export const CeilDivU = binary("ceildivu", arith.CeilDivUI);
export const FloorDivS = binary("floordivs", arith.FloorDivSI);
export const RemS = binary("rems", arith.RemSI);
export const RemU = binary("remu", arith.RemUI);
export const MaxS = binary("maxs", arith.MaxSI);
export const MaxU = binary("maxu", arith.MaxUI);
export const MinS = binary("mins", arith.MinSI);
export const MinU = binary("minu", arith.MinUI);
export const Shl = binary("shl", arith.ShLI);
export const ShrS = binary("shrs", arith.ShRSI);
export const ShrU = binary("shru", arith.ShRUI);
export const And = binary("and", arith.AndI);
export const Or = binary("or", arith.OrI);
export const XOr = binary("xor", arith.XOrI);

const IntegerOrIndex = anyOf(AnyInteger, indexType);

function cast(mnemonic: string, summary: string, read: (x: IntegerAttr) => bigint) {
  return defineOp(`index.${mnemonic}`, {
    summary,
    operands: { input: IntegerOrIndex },
    results: { output: IntegerOrIndex },
    traits: [Pure],
    format: "$input attr-dict `:` type($input) `to` type($output)",
    verify({ input, output }, op) {
      if ((input.type === indexType) !== (output.type === indexType)) return;
      throw op.error(`expects one side to be an index, got ${input.type} to ${output.type}`);
    },
    fold: ({ input, output: { type } }, constant) =>
      foldIntegers(type, [constant(input)], (x) => IntegerAttr.get(type, read(x))),
  });
}

export const CastS = cast("casts", "Converts between an index and a signed integer.", (x) =>
  BigInt.asIntN(x.type.width, x.value),
);
export const CastU = cast("castu", "Converts between an index and an unsigned integer.", (x) => x.unsigned);

export const CmpPredicate = defineEnumAttribute("index.cmp_predicate", {
  summary: "How `index.cmp` compares.",
  values: enumeration(INTEGER_PREDICATES, i32),
  format: "$value",
});

export const Cmp = defineOp("index.cmp", {
  summary: "Compares two indices.",
  attributes: { pred: CmpPredicate },
  operands: { lhs: indexType, rhs: indexType },
  results: { result: i1 },
  traits: [Pure],
  format: "`` $pred `(` $lhs `,` $rhs `)` attr-dict",
  fold({ pred, lhs, rhs }, constant) {
    const known = (value: Value) => (lhs === rhs ? IntegerAttr.get(indexType, 0) : constant(value));
    return foldIntegers(i1, [known(lhs), known(rhs)], (x, y) => IntegerAttr.bool(compareIntegers(pred, x, y)));
  },
});

export const SizeOf = defineOp("index.sizeof", {
  summary: "The number of bits in an index.",
  results: { result: indexType },
  traits: [Pure],
  format: "attr-dict",
});

const AnyIndex: AttributeKind<IntegerAttr> = {
  ...attributeKind("an index", (attribute) => attribute instanceof IntegerAttr && attribute.type === indexType),
  syntax: { parse: (p) => IntegerAttr.get(indexType, p.bigint(indexType)), print: ({ value }) => String(value) },
};

export const Constant = defineOp("index.constant", {
  summary: "A constant index.",
  attributes: { value: AnyIndex },
  results: { result: indexType },
  traits: [ConstantLike],
  format: "attr-dict $value",
  resultNames: ({ value }) => `idx${value.value}`,
  fold: ({ value }) => value,
});

export const BoolConstant = defineOp("index.bool.constant", {
  summary: "A constant truth value.",
  attributes: { value: Bool },
  results: { result: i1 },
  traits: [ConstantLike],
  format: "attr-dict $value",
  resultNames: ({ value }) => String(value),
  fold: ({ value }) => IntegerAttr.bool(value),
});
