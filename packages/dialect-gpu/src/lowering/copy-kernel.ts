import { func, memref, scf } from "@terrace-ir/dialect-std";
import { Builder, collect, type FunctionModel, type Operation, type Value } from "@terrace-ir/ir-core";
import * as gpu from "../ir/index.ts";

/** A kernel may take in this many copies of device functions. */
const MAX_COPIES = 10_000;

/**
 * Builds a copy of a kernel's body. `share` allocates workgroup memory, and `calleeOf` gives the function to copy in
 * place of a call, or nothing to leave the call.
 */
export function copyKernel(
  b: Builder,
  kernel: FunctionModel,
  args: readonly Value[],
  share: (buffer: Value) => Value,
  calleeOf: (call: Operation, name: string) => FunctionModel | undefined,
): void {
  const calls: Operation[] = [];
  const copy = (at: Builder, { operation, body, type }: FunctionModel, values: readonly Value[]): readonly Value[] => {
    const buffers = gpu.attributionsOf(operation);
    const own = buffers.private.map((buffer) => memref.alloca(at, buffer.type));
    const executed = scf.executeCopy(at, body, [...values, ...buffers.workgroup.map(share), ...own], type.results);
    for (const call of collect(executed, func.Call)) calls.push(call.operation);
    return executed.results;
  };
  copy(b, kernel, args);
  for (const [count, call] of calls.entries()) {
    const callee = calleeOf(call, func.Call.view(call).callee);
    if (!callee) continue;
    if (count > MAX_COPIES)
      throw call.error(`is past the limit of ${MAX_COPIES} calls of device functions in a kernel`);
    call.replaceWith(copy(Builder.before(call), callee, call.operands));
  }
}
