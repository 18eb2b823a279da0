import { arith } from "@terrace-ir/dialect-std";
import {
  DictionaryAttr,
  FunctionLike,
  IntegerAttr,
  i32,
  type MemRefType,
  type Operation,
  type Value,
} from "@terrace-ir/ir-core";
import { type Attributions, attributionsAfter, workgroupCount } from "./attributions.ts";
import { Func, isKernel, KnownSize } from "./functions.ts";
import { idCount, Launch, launchSizes } from "./launch.ts";

/** The most invocations that a workgroup may have, as on CUDA devices. */
export const MAX_WORKGROUP_SIZE = 1024;
export const DEFAULT_SUBGROUP_SIZE = 32;
export const SUBGROUP_SIZES: readonly number[] = [4, 8, 16, 32, 64, 128];
/** The attribute of a kernel or a launch whose code is right for one size of subgroup only. */
export const SUBGROUP_SIZE = "gpu.subgroup_size";

/** The launch or the function whose body an op stands in. */
export function enclosingKernel(op: Operation): Operation | undefined {
  return op.closest((parent) => Launch.is(parent) || FunctionLike.match(parent) !== undefined);
}

/** Whether each invocation starts at this op's body: it is a launch or a kernel function. */
export function isEntryPoint(op: Operation): boolean {
  return Launch.is(op) || isKernel(op);
}

export function recordedSubgroupSize(kernel: Operation): number | undefined {
  const size = kernel.attribute(SUBGROUP_SIZE);
  return size instanceof IntegerAttr ? Number(size.value) : undefined;
}

export function recordSubgroupSize(kernel: Operation, size: number): void {
  kernel.setAttribute(SUBGROUP_SIZE, IntegerAttr.get(i32, size));
}

/** The numbers that values are, if all are constants that a size hint can hold. */
export function constantSizes(sizes: readonly Value[]): number[] | undefined {
  const numbers = sizes.map((size) => Number(arith.constantInteger(size) ?? Number.NaN));
  return numbers.length > 0 && numbers.every((size) => size > 0 && size < 2 ** 31) ? numbers : undefined;
}

/** The workgroup size of a launch or a function, where it is known. */
export function knownBlockSize(kernel: Operation): readonly number[] | undefined {
  const launch = Launch.match(kernel);
  if (launch) return constantSizes(launchSizes(launch).block);
  const hint = kernel.attribute("known_block_size") ?? kernel.attribute("gpu.known_block_size");
  return hint && KnownSize.is(hint) ? KnownSize.decode(hint) : undefined;
}

function leadingArguments(kernel: Operation): number {
  const launch = Launch.match(kernel);
  return launch ? idCount(launch) : (FunctionLike.match(kernel)?.type.inputs.length ?? 0);
}

/** The workgroup and private buffers of a launch or a function. */
export function attributionsOf(kernel: Operation): Attributions {
  return attributionsAfter(kernel, leadingArguments(kernel));
}

/** Gives a launch or a `gpu.func` one more buffer of workgroup memory. */
export function addWorkgroupBuffer(kernel: Operation, type: MemRefType): Value {
  const body = kernel.regions[0].entry;
  const { length } = attributionsOf(kernel).workgroup;
  const { name, value } = workgroupCount(length + 1);
  kernel.setAttribute(name, value);
  const attributes = Func.match(kernel)?.workgroup_attrib_attrs;
  if (attributes) Func.update(kernel, { workgroup_attrib_attrs: [...attributes, DictionaryAttr.get([])] });
  return body.insertArgument(leadingArguments(kernel) + length, type, kernel.location);
}
