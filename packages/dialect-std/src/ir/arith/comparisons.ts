import {
  AnyType,
  DenseElementsAttr,
  type Directive,
  defineOp,
  Elementwise,
  enumeration,
  FloatAttr,
  IntegerAttr,
  i1,
  Pure,
  ShapedType,
  type Type,
  typeVariable,
  type Value,
} from "@terrace-ir/ir-core";
import { PoisonAttr } from "../ub/index.ts";
import { integerOf, splatAttr, splatOf } from "./constant.ts";
import { FASTMATH_FORMAT, fastmath } from "./flags.ts";
import { compareFloats } from "./float-arithmetic.ts";
import { foldElements, foldFloats, foldIntegers } from "./fold-elements.ts";
import { BoolLike, F, I, maskOf } from "./types.ts";

export const INTEGER_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"] as const;
export type IntegerPredicate = (typeof INTEGER_PREDICATES)[number];

// biome-ignore format: ordered, then unordered
const FLOAT_PREDICATES = [
  "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
  "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true",
] as const;
export type FloatPredicate = (typeof FLOAT_PREDICATES)[number];

// biome-ignore format: signed, then unsigned
const RELATIVES: Record<IntegerPredicate, readonly [inverse: IntegerPredicate, swapped: IntegerPredicate]> = {
  eq: ["ne", "eq"], ne: ["eq", "ne"],
  slt: ["sge", "sgt"], sle: ["sgt", "sge"], sgt: ["sle", "slt"], sge: ["slt", "sle"],
  ult: ["uge", "ugt"], ule: ["ugt", "uge"], ugt: ["ule", "ult"], uge: ["ult", "ule"],
};

/** The predicate that holds exactly where this one does not. */
export function invertPredicate(predicate: IntegerPredicate): IntegerPredicate {
  return RELATIVES[predicate][0];
}

/** The predicate that says the same of the operands in the other order. */
export function swapPredicate(predicate: IntegerPredicate): IntegerPredicate {
  return RELATIVES[predicate][1];
}

/** Whether the relation that ends a predicate's name holds of two numbers whose difference has this sign. */
function relates(predicate: string, order: number): boolean {
  const relation = predicate.slice(-2);
  if (order === 0) return relation === "eq" || relation === "le" || relation === "ge";
  return relation === "ne" || relation[0] === (order < 0 ? "l" : "g");
}

export function compareIntegers(predicate: IntegerPredicate, x: IntegerAttr, y: IntegerAttr): boolean {
  return relates(predicate, Number(predicate[0] === "u" ? x.unsigned - y.unsigned : x.value - y.value));
}

/** Whether a float predicate holds of two floats whose difference has this sign, or is NaN where they are unordered. */
export function floatPredicateHolds(predicate: FloatPredicate, order: number): boolean {
  if (predicate === "true" || predicate === "false") return predicate === "true";
  if (Number.isNaN(order)) return predicate[0] === "u";
  return predicate === "ord" || (predicate !== "uno" && relates(predicate, order));
}

export const CmpI = defineOp("arith.cmpi", {
  summary: "Compares two integers.",
  attributes: { predicate: enumeration(INTEGER_PREDICATES) },
  operands: { lhs: I, rhs: I },
  results: { result: maskOf(I) },
  traits: [Pure, Elementwise],
  format: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
  fold({ predicate, lhs, rhs, result: { type } }, constant) {
    if (lhs === rhs) return splatAttr(type, relates(predicate, 0));
    const known = integerOf(constant(rhs));
    if (known === 0n && (predicate === "ult" || predicate === "uge")) return splatAttr(type, predicate === "uge");
    if (lhs.type === type && predicate === (known === 0n ? "ne" : known && "eq")) return lhs;
    return foldIntegers(type, [constant(lhs), constant(rhs)], (x, y) =>
      IntegerAttr.bool(compareIntegers(predicate, x, y)),
    );
  },
});

export const CmpF = defineOp("arith.cmpf", {
  summary: "Compares two floats. With a NaN, the `o` predicates are false and the `u` predicates are true.",
  attributes: { predicate: enumeration(FLOAT_PREDICATES), fastmath },
  operands: { lhs: F, rhs: F },
  results: { result: maskOf(F) },
  traits: [Pure, Elementwise],
  format: `$predicate \`,\` $lhs \`,\` $rhs ${FASTMATH_FORMAT} attr-dict \`:\` type($lhs)`,
  fold({ predicate, lhs, rhs, result: { type } }, constant) {
    const operands = [constant(lhs), constant(rhs)];
    const hasNaN = operands.map(splatOf).some((each) => each instanceof FloatAttr && Number.isNaN(each.value));
    if (hasNaN || predicate === "true" || predicate === "false")
      return splatAttr(type, floatPredicateHolds(predicate, NaN));
    return foldFloats(type, operands, (x, y) => IntegerAttr.bool(floatPredicateHolds(predicate, compareFloats(x, y))));
  },
});

/** `f32`, or `vector<4xi1>, vector<4xf32>` where the condition has a shape. */
const selectTypes: Directive = {
  parse(p) {
    const first = p.type();
    return p.eat(",") ? [first, p.type()] : [i1, first];
  },
  print: (p, condition: Type, result: Type) =>
    p.types(condition instanceof ShapedType ? [condition, result] : [result]),
};

/** `select(x == y, x, y)` is `y`, whichever way it goes. */
function selectsEqual(condition: Value, ifTrue: Value, ifFalse: Value): Value | undefined {
  const comparison = CmpI.producing(condition);
  if (!comparison || (comparison.predicate !== "eq" && comparison.predicate !== "ne")) return undefined;
  const { lhs, rhs, predicate } = comparison;
  const comparesThem = (lhs === ifTrue && rhs === ifFalse) || (lhs === ifFalse && rhs === ifTrue);
  return comparesThem ? (predicate === "eq" ? ifFalse : ifTrue) : undefined;
}

const T = typeVariable(AnyType);

export const Select = defineOp("arith.select", {
  summary: "Chooses between two values, as a whole or element by element.",
  operands: { condition: BoolLike, true_value: T, false_value: T },
  results: { result: T },
  traits: [Pure, Elementwise],
  format: "$condition `,` $true_value `,` $false_value attr-dict `:` custom<Types>(type($condition), type($result))",
  directives: { Types: selectTypes },
  verify({ condition, result: { type } }, op) {
    if (condition.type === i1 || (type instanceof ShapedType && condition.type === type.withElementType(i1))) return;
    throw op.error(`expects a condition that is i1 or has the shape of ${type}, got ${condition.type}`);
  },
  fold({ condition, true_value: ifTrue, false_value: ifFalse }, constant) {
    const operands = [condition, ifTrue, ifFalse].map(constant);
    const [chosen, first, second] = operands.map(integerOf);
    if (chosen !== undefined) return chosen ? ifTrue : ifFalse;
    if (ifTrue === ifFalse || PoisonAttr.is(operands[2])) return ifTrue;
    if (PoisonAttr.is(operands[1])) return ifFalse;
    if (condition.type === ifTrue.type && first === -1n && second === 0n) return condition;
    if (!operands.every((each) => each instanceof DenseElementsAttr && each.data.type === each.type.elementType)) {
      return selectsEqual(condition, ifTrue, ifFalse);
    }
    return foldElements(ifTrue.type, operands, (bit, x, y) => (bit.value ? x : y));
  },
});
