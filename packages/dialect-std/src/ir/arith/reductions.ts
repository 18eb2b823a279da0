import {
  type Builder,
  elementTypeOf,
  enumeration,
  FloatType,
  isIntegerOrIndex,
  isScalar,
  type OpDefinition,
  type Operation,
  type ScalarAttr,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { constant, scalarAttr } from "./constant.ts";
import { AddF, MaximumF, MaxNumF, MinimumF, MinNumF, MulF } from "./float-ops.ts";
import { AddI, AndI, MaxSI, MaxUI, MinSI, MinUI, MulI, OrI, XOrI } from "./integer-ops.ts";
import { leastSigned } from "./types.ts";

// biome-ignore format: in the order of their numbers
const ATOMIC_RMW_KINDS = [
  "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
  "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori",
] as const;

/** How an atomic update combines the old value with its operand. */
export type AtomicRMWKind = (typeof ATOMIC_RMW_KINDS)[number];
/** The attribute kind of an op's field that holds an `AtomicRMWKind`. */
export const AtomicRMWKind = enumeration(ATOMIC_RMW_KINDS);

/** The kinds that are commutative and have an identity. */
export type ReductionKind = Exclude<AtomicRMWKind, "assign">;

type Combiner = OpDefinition<unknown, { readonly lhs: Value; readonly rhs: Value }>;

const REDUCTIONS: Record<ReductionKind, readonly [Combiner, identity: (width: number) => number | bigint]> = {
  addf: [AddF, () => 0],
  mulf: [MulF, () => 1],
  maximumf: [MaximumF, () => -Infinity],
  minimumf: [MinimumF, () => Infinity],
  maxnumf: [MaxNumF, () => NaN],
  minnumf: [MinNumF, () => NaN],
  addi: [AddI, () => 0],
  muli: [MulI, () => 1],
  andi: [AndI, () => -1],
  ori: [OrI, () => 0],
  xori: [XOrI, () => 0],
  maxs: [MaxSI, leastSigned],
  mins: [MinSI, (width) => ~leastSigned(width)],
  maxu: [MaxUI, () => 0],
  minu: [MinUI, () => -1],
};

/** The op that combines two values of a reduction. */
export function combiningOp(kind: ReductionKind): Combiner {
  return REDUCTIONS[kind][0];
}

/** The reduction that an op is the combining op of. */
export function reductionKindOf(op: Operation | undefined): ReductionKind | undefined {
  return ATOMIC_RMW_KINDS.filter((kind) => kind !== "assign").find((kind) => combiningOp(kind).is(op));
}

/** Whether a kind can combine numbers of this type, or of its elements. */
export function kindAccepts(kind: AtomicRMWKind, type: Type): boolean {
  const element = elementTypeOf(type);
  return kind === "assign" || (kind.endsWith("f") ? element instanceof FloatType : isIntegerOrIndex(element));
}

/** The number that a reduction of nothing gives. As upstream has it, that of `addf` is +0. */
function identityAttr(kind: ReductionKind, type: Type): ScalarAttr {
  const element = elementTypeOf(type);
  if (!isScalar(element) || !kindAccepts(kind, element)) throw new TypeError(`'${kind}' does not combine ${type}`);
  return scalarAttr(element, REDUCTIONS[kind][1](element.width));
}

/** The constant that a reduction starts from, in every element of `type`. */
export function identity(b: Builder, kind: ReductionKind, type: Type): Value {
  return constant(b, type, identityAttr(kind, type));
}

/** One step of a reduction, or the new value of an atomic update. */
export function combine(b: Builder, kind: AtomicRMWKind, old: Value, operand: Value): Value {
  return kind === "assign" ? operand : b.value(combiningOp(kind), { lhs: old, rhs: operand });
}
