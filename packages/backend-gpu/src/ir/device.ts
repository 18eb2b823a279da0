// The ops that stand between the gpu dialect and source text. A kernel's buffers are flat arrays, named by number.

import { arith } from "@terrace-ir/dialect-std";
import {
  AnyMemRef,
  AnyType,
  type Builder,
  collect,
  type Dialect,
  defineDialect,
  defineOp,
  I32,
  i1,
  i32,
  indexType,
  NoMemoryEffects,
  type Operation,
  Pure,
  reads,
  type Type,
  typeVariable,
  type Value,
  variadic,
  writes,
} from "@terrace-ir/ir-core";

const T = typeVariable(AnyType);
/** The number of a buffer, and a position in it that counts elements of the type that is accessed. */
const place = { buffer: indexType, position: indexType };

export const Parameter = defineOp("device.parameter", {
  summary: "One of the numbers that the launch passes.",
  attributes: { index: I32 },
  results: { result: AnyType },
  traits: [Pure],
});

export const View = defineOp("device.view", {
  summary: "A memref made of a buffer's number, the position of its aligned pointer, its offset, sizes and strides.",
  operands: { parts: variadic(indexType) },
  results: { result: AnyMemRef },
  traits: [Pure],
});

export const Load = defineOp("device.load", {
  summary: "Reads neighbouring elements.",
  operands: place,
  results: { values: variadic(AnyType) },
  effects: () => [reads()],
});

export const Store = defineOp("device.store", {
  summary: "Writes neighbouring elements.",
  operands: { ...place, values: variadic(AnyType) },
  effects: () => [writes()],
});

export const Atomic = defineOp("device.atomic", {
  summary: "Combines an element with a value in one step, and gives the old element.",
  operands: { ...place, value: T },
  results: { old: T },
  attributes: { kind: arith.AtomicRMWKind },
  effects: () => [reads(), writes()],
});

export const Update = defineOp("device.update", {
  summary: "Replaces an element in one step with what the body makes of it, and gives the old element.",
  operands: place,
  results: { old: AnyType },
  regions: { body: "single-block" },
  effects: () => [reads(), writes()],
});

export const CompareExchange = defineOp("device.compare_exchange", {
  summary: "Writes an element if it has the expected value. It may fail even so.",
  operands: { ...place, expected: T, value: T },
  results: { old: T, success: i1 },
  effects: () => [reads(), writes()],
});

export const Exchange = defineOp("device.exchange", {
  summary: "Reads a value from a lane of the subgroup. `lanes` has a bit for each lane that takes part.",
  operands: { value: T, source: i32, lanes: i32 },
  results: { result: T },
  traits: [NoMemoryEffects],
});

export const ActiveLanes = defineOp("device.active_lanes", {
  summary: "A bit for each lane of the subgroup that runs this op together with this one.",
  results: { lanes: i32 },
  effects: () => [reads(), writes()],
});

export const Agree = defineOp("device.agree", {
  summary: "Gives all invocations of the workgroup the first one's value, so that a compiler knows it to be uniform.",
  operands: { value: T },
  results: { result: T },
  effects: () => [reads(), writes()],
});

export const Launch = defineOp("device.launch", {
  summary: "Runs a compiled kernel on buffers of the host. `sizes` are the grid, the workgroup and its dynamic memory.",
  operands: { sizes: variadic(indexType), buffers: variadic(AnyMemRef), words: variadic(AnyType) },
  attributes: { kernel: I32 },
});

export const dialect: Dialect = defineDialect({
  name: "device",
  summary: "Kernels on their way to WGSL and CUDA C.",
  ops: [Parameter, View, Load, Store, Atomic, Update, CompareExchange, Exchange, ActiveLanes, Agree, Launch],
});

export interface Place {
  readonly buffer: Value;
  readonly position: Value;
}

export function load(b: Builder, { buffer, position }: Place, type: Type): Value {
  return b.create(Load, { buffer, position, values: [type] }).values[0];
}

/** An op that reads or writes a buffer. */
export interface Access extends Place {
  readonly operation: Operation;
  readonly type: Type;
  readonly isWrite: boolean;
  readonly isAtomic: boolean;
}

export const Access = {
  match(operation: Operation | undefined): Access | undefined {
    const isAtomic = [Atomic, Update, CompareExchange].some((kind) => kind.is(operation));
    if (!operation || !(isAtomic || Load.is(operation) || Store.is(operation))) return undefined;
    const [buffer, position, stored] = operation.operands;
    const { type } = operation.results[0] ?? stored;
    return { operation, buffer, position, type, isWrite: !Load.is(operation), isAtomic };
  },
};

/** The number of the buffer, once each access has been given one. */
export function bufferNumber({ buffer }: Place): number {
  return Number(arith.constantInteger(buffer));
}

export function accessesByBuffer(kernel: Operation): Map<number, Access[]> {
  const groups = new Map<number, Access[]>();
  for (const access of collect(kernel, Access)) {
    const number = bufferNumber(access);
    if (!groups.get(number)?.push(access)) groups.set(number, [access]);
  }
  return groups;
}
