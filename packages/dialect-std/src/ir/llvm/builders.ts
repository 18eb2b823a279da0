import {
  type Attribute,
  type Builder,
  constantOf,
  IntegerAttr,
  i8,
  i64,
  type OpView,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as memory from "./memory-ops.ts";
import { ArrayType, ptr } from "./types.ts";
import { AddressOf, ExtractValue, Global, IntToPtr, PtrToInt, Zero } from "./value-ops.ts";

export function load(b: Builder, type: Type, address: Value): Value {
  return b.value(memory.Load, { addr: address, res: type });
}

export function store(b: Builder, value: Value, address: Value): void {
  b.create(memory.Store, { value, addr: address });
}

/** `base`, moved by `index` elements; by bytes, unless `element` says otherwise. */
export function gep(b: Builder, base: Value, index: Value | number, element: Type = i8): Value {
  const known = typeof index === "number" ? IntegerAttr.get(i64, index) : constantOf(index);
  const fixed = known instanceof IntegerAttr && Math.abs(Number(known.value)) < 2 ** 31 ? known.value : undefined;
  if (fixed !== undefined)
    return b.value(memory.GEP, { base, rawConstantIndices: [Number(fixed)], elem_type: element });
  const dynamicIndices = [typeof index === "number" ? b.constant(IntegerAttr.get(i64, index), i64) : index];
  return b.value(memory.GEP, { base, dynamicIndices, rawConstantIndices: [memory.DYNAMIC_INDEX], elem_type: element });
}

/** Reserves a number of bytes on the stack. */
export function alloca(b: Builder, bytes: Value, alignment = 16): Value {
  return b.value(memory.Alloca, { arraySize: bytes, elem_type: i8, alignment, res: ptr });
}

export function nullPointer(b: Builder): Value {
  return b.value(Zero, { res: ptr });
}

export function ptrtoint(b: Builder, address: Value, type: Type = i64): Value {
  return b.value(PtrToInt, { arg: address, res: type });
}

export function inttoptr(b: Builder, integer: Value): Value {
  return b.value(IntToPtr, { arg: integer, res: ptr });
}

export function addressOf(b: Builder, name: string): Value {
  return b.value(AddressOf, { global_name: name, res: ptr });
}

/** Returns what was in memory. */
export function atomicrmw(
  b: Builder,
  operator: OpView<typeof memory.AtomicRMW>["bin_op"],
  address: Value,
  value: Value,
): Value {
  return b.value(memory.AtomicRMW, { bin_op: operator, ptr: address, val: value, ordering: "seq_cst" });
}

export function cmpxchg(b: Builder, address: Value, expected: Value, value: Value): { old: Value; success: Value } {
  const orderings = { success_ordering: "seq_cst", failure_ordering: "seq_cst" } as const;
  const container = b.value(memory.AtomicCmpXchg, { ptr: address, cmp: expected, val: value, ...orderings });
  const [old, success] = [0, 1].map((index) => b.value(ExtractValue, { container, position: [index] }));
  return { old, success };
}

export function memcpy(b: Builder, to: Value, from: Value, bytes: Value): void {
  b.create(memory.Memcpy, { dst: to, src: from, len: bytes, isVolatile: false });
}

export function memmove(b: Builder, to: Value, from: Value, bytes: Value): void {
  b.create(memory.Memmove, { dst: to, src: from, len: bytes, isVolatile: false });
}

export function memset(b: Builder, to: Value, byte: Value, bytes: Value): void {
  b.create(memory.Memset, { dst: to, val: byte, len: bytes, isVolatile: false });
}

export interface GlobalOptions {
  readonly name: string;
  /** In bytes. */
  readonly size: number;
  readonly alignment?: number;
  readonly constant?: boolean;
  /** A string, a number, or elements, which lie as in a contiguous memref. Without one, the bytes start as zeros. */
  readonly value?: Attribute;
}

export function global(b: Builder, { name, size, ...rest }: GlobalOptions): OpView<typeof Global> {
  const global_type = ArrayType.get({ length: size, elementType: i8 });
  return b.create(Global, { sym_name: name, global_type, linkage: "private", ...rest });
}
