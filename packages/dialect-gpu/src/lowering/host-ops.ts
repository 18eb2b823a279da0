import { memref, scf } from "@terrace-ir/dialect-std";
import {
  applyConversion,
  type ConversionPattern,
  conversion,
  findOp,
  type Operation,
  type Parts,
  type Value,
} from "@terrace-ir/ir-core";
import * as gpu from "../ir/index.ts";

/** Everything has ended when its op returns, so a token is made of nothing. */
export function withoutToken(op: Operation, results: readonly Value[] = []): Parts[] {
  return op.results.map((_, i) => results[i] ?? []);
}

const memoryPatterns: readonly ConversionPattern[] = [
  ...[gpu.Wait, gpu.HostRegister, gpu.HostUnregister, gpu.SetDefaultDevice].map((definition) =>
    conversion<{ operation: Operation }>(definition, ({ operation }) => withoutToken(operation)),
  ),
  conversion(gpu.Alloc, ({ operation, memref: { type }, dynamicSizes, symbolOperands }, b) =>
    withoutToken(operation, [b.value(memref.Alloc, { memref: type, dynamicSizes, symbolOperands })]),
  ),
  conversion(gpu.Dealloc, (op, b) => {
    memref.dealloc(b, op.memref);
    return withoutToken(op.operation);
  }),
  conversion(gpu.Memcpy, ({ operation, src, dst }, b) => {
    memref.copy(b, src, dst);
    return withoutToken(operation);
  }),
  conversion(gpu.Memset, ({ operation, dst, value }, b) => {
    const ranges = memref.sizes(b, dst).map((to) => ({ from: 0, to }));
    scf.loopNest(b, ranges, (inner, indices) => memref.store(inner, value, dst, indices));
    return withoutToken(operation);
  }),
];

export const isGpuOp = (op: Operation): boolean => op.definition.dialect === "gpu";

/**
 * Turns the host's side of the dialect into plain memrefs, in program order. `patterns` convert launches, and whatever
 * else the target runs. Returns the first op that nothing converted.
 */
export function lowerHostOps(root: Operation, patterns: readonly ConversionPattern[]): Operation | undefined {
  applyConversion(root, {
    convertType: (type) => (gpu.AsyncToken.is(type) ? [] : undefined),
    isLegal: (op) => (isGpuOp(op) ? false : undefined),
    patterns: [...patterns, ...memoryPatterns],
    partial: true,
  });
  root.setAttribute(gpu.CONTAINER, undefined);
  return findOp(root, isGpuOp);
}
