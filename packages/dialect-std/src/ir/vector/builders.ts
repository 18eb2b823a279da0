import {
  type AffineMap,
  type Builder,
  type MixedIndex,
  RankedType,
  splitMixed,
  TensorType,
  TerraceError,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import type { CombiningKind } from "./attributes.ts";
import { Broadcast, Extract, FromElements, Insert } from "./element-ops.ts";
import { CreateMask } from "./mask-ops.ts";
import { Load, Store } from "./memory-ops.ts";
import { Print } from "./print-op.ts";
import { FMA, Reduction } from "./reduction-ops.ts";
import { dropDims, pickDims } from "./shapes.ts";
import { BitCast, ShapeCast, Shuffle, Transpose } from "./shuffle-ops.ts";
import { minorIdentity, TransferRead, TransferWrite } from "./transfer-ops.ts";

/** One index, or one for each of the first dimensions. */
export type Position = MixedIndex | readonly MixedIndex[];

function positionFields(position: Position): { dynamic_position: Value[]; static_position: number[] } {
  const [dynamic_position, static_position] = splitMixed<Value>([position].flat());
  return { dynamic_position, static_position };
}

export function broadcast(b: Builder, source: Value, type: Type): Value {
  return b.value(Broadcast, { source, vector: type });
}

export function extract(b: Builder, source: Value, position: Position): Value {
  const fields = positionFields(position);
  const result = dropDims(source.as(VectorType).type, (d) => d < fields.static_position.length);
  return b.value(Extract, { source, ...fields, result });
}

export function insert(b: Builder, valueToStore: Value, dest: Value, position: Position): Value {
  return b.value(Insert, { valueToStore, dest, ...positionFields(position) });
}

export function fromElements(b: Builder, elements: readonly Value[], type?: Type): Value {
  return b.value(FromElements, { elements, dest: type ?? VectorType.get([elements.length], elements[0].type) });
}

export function shuffle(b: Builder, v1: Value, v2: Value, mask: readonly number[]): Value {
  return b.value(Shuffle, { v1, v2, mask });
}

export function bitcast(b: Builder, source: Value, type: Type): Value {
  return b.value(BitCast, { source, result: type });
}

export function shapeCast(b: Builder, source: Value, type: Type): Value {
  return b.value(ShapeCast, { source, result: type });
}

export function transpose(b: Builder, vector: Value, permutation: readonly number[]): Value {
  return b.value(Transpose, { vector, permutation, result: pickDims(vector.as(VectorType).type, permutation) });
}

export function fma(b: Builder, lhs: Value, rhs: Value, acc: Value): Value {
  return b.value(FMA, { lhs, rhs, acc });
}

export function reduction(b: Builder, kind: CombiningKind, vector: Value, acc?: Value): Value {
  return b.value(Reduction, { kind, vector, acc });
}

export function createMask(b: Builder, type: Type, sizes: readonly Value[]): Value {
  return b.value(CreateMask, { operands: sizes, result: type });
}

export function load(b: Builder, type: Type, base: Value, indices: readonly Value[]): Value {
  return b.value(Load, { base, indices, result: type });
}

export function store(b: Builder, valueToStore: Value, base: Value, indices: readonly Value[]): void {
  b.create(Store, { valueToStore, base, indices });
}

export interface TransferOptions {
  /** The dimension of the base that each dimension of the vector runs along. The default is the last ones. */
  readonly map?: AffineMap;
  readonly mask?: Value;
  /** Whether the transfer is known to stay inside the base: along all dimensions, or along each. */
  readonly inBounds?: boolean | readonly boolean[];
}

function transferFields(b: Builder, base: Value, vector: VectorType, { map, mask, inBounds = false }: TransferOptions) {
  const permutation_map = map ?? minorIdentity(base.as(RankedType).type, vector);
  if (!permutation_map) throw new TerraceError(`a transfer between ${base.type} and ${vector} needs a map`, b.location);
  const in_bounds = typeof inBounds === "boolean" ? permutation_map.results.map(() => inBounds) : inBounds;
  return { base, permutation_map, mask, in_bounds };
}

export function transferRead(
  b: Builder,
  type: VectorType,
  base: Value,
  indices: readonly Value[],
  padding: Value,
  options: TransferOptions = {},
): Value {
  return b.value(TransferRead, { ...transferFields(b, base, type, options), indices, padding, vector: type });
}

/** Returns the new tensor, or nothing for a memref. */
export function transferWrite(
  b: Builder,
  valueToStore: Value,
  base: Value,
  indices: readonly Value[],
  options: TransferOptions = {},
): Value | undefined {
  const fields = transferFields(b, base, valueToStore.as(VectorType).type, options);
  const result = base.type instanceof TensorType ? base.type : undefined;
  return b.create(TransferWrite, { ...fields, valueToStore, indices, result }).result;
}

/** Prints a value and a line break, or a string as it is. */
export function print(b: Builder, subject: Value | string): void {
  b.create(Print, typeof subject === "string" ? { stringLiteral: subject } : { source: subject });
}
