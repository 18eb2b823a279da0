import { llvm } from "@terrace-ir/dialect-std";
import { alignmentOf, sizeOf, structLayout } from "@terrace-ir/dialect-std/abi";
import type { OpView, Type, Use, Value } from "@terrace-ir/ir-core";
import { type Code, Local, select, site } from "../binary/code.ts";
import { i32, i64, memory } from "../binary/instructions.ts";
import { FIRST_ADDRESS } from "../runtime/memory-map.ts";
import { atomicLoad, atomicStore } from "./atomic-ops.ts";
import { type Address, type Frame, type Rules, rule } from "./frame.ts";
import { INT32, INT64, resized } from "./integers.ts";
import { load, store } from "./memory-access.ts";
import { scalarOf } from "./representation.ts";
import { loadIntoVector } from "./vector-ops.ts";

/** Wasm adds an offset without wrapping, so the base must not lie below zero. */
function isImmediate(offset: number): boolean {
  return offset >= 0 && offset <= FIRST_ADDRESS - 16;
}

function addressOf(pointer: Value, frame: Frame): Address {
  return frame.addresses.get(pointer) ?? { base: frame.read(pointer), offset: 0 };
}

function isAccessedThrough({ owner, index }: Use): boolean {
  return llvm.Load.is(owner) || (llvm.Store.is(owner) && index === 1);
}

/** The bytes that a `getelementptr` adds: a constant, and terms that are computed. */
function displacement(gep: OpView<typeof llvm.GEP>, frame: Frame): { constant: number; terms: Code[] } {
  const dynamic = gep.dynamicIndices.values();
  const terms: Code[] = [];
  let constant = 0;
  let type: Type = llvm.ArrayType.get({ length: 0, elementType: gep.elem_type });
  for (const index of gep.rawConstantIndices) {
    if (llvm.StructType.is(type) && type.parameters.members[index]) {
      constant += structLayout(type.parameters.members, type.parameters.packed).offsets[index];
      type = type.parameters.members[index];
      continue;
    }
    if (!llvm.ArrayType.is(type)) throw gep.operation.error(`has an index that names no member of ${type}`);
    type = type.parameters.elementType;
    const size = sizeOf(type);
    const value = index === llvm.DYNAMIC_INDEX ? dynamic.next().value : undefined;
    const count = value && resized(frame.read(value), scalarOf(value.type), INT32, "s");
    if (count) terms.push(size === 1 ? count : i32.mul(count, i32.const(size)));
    else constant += index * size;
  }
  return { constant, terms };
}

function elementPointer(gep: OpView<typeof llvm.GEP>, frame: Frame): Code {
  const { constant, terms } = displacement(gep, frame);
  const start = addressOf(gep.base, frame);
  const offset = start.offset + constant;
  const sum = terms.reduce((sum, term) => i32.add(sum, term), start.base);
  if (offset === 0 || !isImmediate(offset))
    return frame.define(gep.res, offset === 0 ? sum : i32.add(sum, i32.const(offset)));
  const held = terms.length > 0 ? new Local("i32") : undefined;
  const base = held ?? sum;
  frame.addresses.set(gep.res, { base, offset });
  const whole = gep.res.uses.every(isAccessedThrough) ? [] : frame.define(gep.res, i32.add(base, i32.const(offset)));
  return [held?.set(sum) ?? [], whole];
}

/** A length of over 32 bits must trap, not wrap. */
function byteCount(length: Value, frame: Frame): Code {
  const code = frame.read(length);
  if (scalarOf(length.type).valueType === "i32") return code;
  return select(i64.lt_u(code, i64.const(2 ** 32)), i32.wrap(code), i32.const(-1));
}

function copy({ dst, src, len, operation }: OpView<typeof llvm.Memcpy>, frame: Frame): Code {
  return [site(operation.location), memory.copy(frame.read(dst), frame.read(src), byteCount(len, frame))];
}

export const memoryRules: Rules = [
  rule(llvm.GEP, elementPointer),
  rule(llvm.Load, ({ addr, res, ordering, operation }, frame) => {
    const address = addressOf(addr, frame);
    const access = ordering === "not_atomic" ? load : atomicLoad;
    return [
      site(operation.location),
      loadIntoVector(res, address, frame) ?? frame.define(res, access(res.type, address)),
    ];
  }),
  rule(llvm.Store, ({ addr, value, ordering, operation }, frame) => [
    site(operation.location),
    (ordering === "not_atomic" ? store : atomicStore)(value.type, addressOf(addr, frame), frame.read(value)),
  ]),
  rule(llvm.Alloca, ({ arraySize, elem_type, alignment = 1, res, operation }, frame) => {
    const { stack } = frame.module;
    const count = resized(frame.read(arraySize), scalarOf(arraySize.type), INT64, "u");
    const aligned = Math.max(alignment, alignmentOf(elem_type));
    return [stack.reserve(count, sizeOf(elem_type), aligned, operation.location), frame.define(res, stack.pointer.get)];
  }),
  rule(llvm.StackSave, ({ res }, frame) => frame.define(res, frame.module.stack.pointer.get)),
  rule(llvm.StackRestore, ({ ptr }, frame) => frame.module.stack.pointer.set(frame.read(ptr))),
  rule(llvm.AddressOf, ({ global_name, res, operation }, frame) =>
    frame.inline(res, frame.module.addressOf(global_name, operation)),
  ),
  rule(llvm.Memcpy, copy),
  rule(llvm.Memmove, copy),
  rule(llvm.Memset, ({ dst, val, len, operation }, frame) => [
    site(operation.location),
    memory.fill(frame.read(dst), frame.read(val), byteCount(len, frame)),
  ]),
];
