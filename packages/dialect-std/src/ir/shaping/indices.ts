import {
  type Builder,
  constantIndex,
  count,
  DYNAMIC,
  IntegerAttr,
  indexType,
  isIntegerOrIndex,
  joinMixed,
  type MixedIndex,
  type Operation,
  type RankedType,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";

/** An index as a value: a number becomes a constant of `type`. */
export function indexValue(b: Builder, index: MixedIndex, type: Type = indexType): Value {
  if (typeof index !== "number") return index;
  if (!isIntegerOrIndex(type)) throw new TypeError(`${type} cannot hold the index ${index}`);
  return b.constant(IntegerAttr.get(type, index), type);
}

/** An index as a type states it: its number, or `DYNAMIC` for a value. */
export function staticIndex(index: MixedIndex): number {
  return typeof index === "number" ? index : DYNAMIC;
}

/** The number for an index that is a constant of at least `minimum`. Any other stays as it is. */
export function foldIndex(index: MixedIndex, minimum = -Infinity): MixedIndex {
  const known = constantIndex(index);
  return known !== undefined && known >= minimum ? known : index;
}

/** All sizes of a type, given the values for its dynamic ones. */
export function mixedSizes(type: RankedType, dynamicSizes: readonly Value[]): MixedIndex[] {
  return joinMixed(dynamicSizes, type.shape);
}

export function verifyIndices(op: Operation, { type }: Value<RankedType>, indices: readonly Value[]): void {
  if (indices.length === type.rank) return;
  throw op.error(`expects ${count(type.rank, "index", "indices")} for ${type}, got ${indices.length}`);
}

export function verifyDynamicSizes(op: Operation, type: RankedType, given: number): void {
  if (given === type.dynamicSizeCount) return;
  throw op.error(`expects ${count(type.dynamicSizeCount, "dynamic size")} for ${type}, got ${given}`);
}
