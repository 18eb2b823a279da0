import { indexValue } from "@terrace-ir/dialect-std";
import type { Builder, MixedIndex, Type, Value } from "@terrace-ir/ir-core";
import { ArrayCoor, BoxDims, Embox, Rebox, Shape } from "./box-ops.ts";
import { Alloca, Load, Store } from "./memory-ops.ts";
import { Call } from "./symbol-ops.ts";
import { box, ref, referent, ShapeType, scalarOf } from "./types.ts";
import { Absent, Convert } from "./value-ops.ts";

/** Reserves a variable of a type of constant size. */
export function alloca(b: Builder, type: Type): Value {
  return b.value(Alloca, { in_type: type });
}

export function load(b: Builder, address: Value): Value {
  return b.value(Load, { memref: address });
}

export function store(b: Builder, value: Value, address: Value): void {
  b.create(Store, { value, memref: address });
}

/** The value as another type, or itself if it has that type. */
export function convert(b: Builder, value: Value, type: Type): Value {
  return b.value(Convert, { value, res: type });
}

export function absent(b: Builder, type: Type): Value {
  return b.value(Absent, { intype: type });
}

export function shape(b: Builder, extents: readonly MixedIndex[]): Value {
  return b.value(Shape, {
    values: extents.map((extent) => indexValue(b, extent)),
    res: ShapeType.get({ rank: extents.length }),
  });
}

export interface BoxOptions {
  readonly shape?: Value;
  /** The type of the box. The default is a plain box of what the operand refers to. */
  readonly type?: Type;
}

export function embox(b: Builder, address: Value, { shape, type }: BoxOptions = {}): Value {
  return b.value(Embox, { memref: address, shape, res: type ?? box(referent(address.type)) });
}

export function rebox(b: Builder, source: Value, { shape, type }: BoxOptions = {}): Value {
  return b.value(Rebox, { box: source, shape, res: type ?? box(referent(source.type)) });
}

/** The extent of a box in a dimension that counts from zero. */
export function extent(b: Builder, source: Value, dimension: number): Value {
  return b.create(BoxDims, { val: source, dim: indexValue(b, dimension) }).extent;
}

/** The address of an element of a box, by subscripts that count from one. */
export function element(b: Builder, source: Value, indices: readonly Value[]): Value {
  return b.value(ArrayCoor, { memref: source, indices, res: ref(scalarOf(source.type)) });
}

export function call(
  b: Builder,
  callee: string,
  args: readonly Value[],
  results: readonly Type[] = [],
): readonly Value[] {
  return b.create(Call, { callee, args, results }).results;
}
