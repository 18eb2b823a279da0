import {
  type Builder,
  type ConversionPattern,
  conversion,
  DYNAMIC,
  MemRefType,
  type MixedIndex,
  type Operation,
  type Value,
} from "@terrace-ir/ir-core";
import { trap } from "../../abi/index.ts";
import * as arith from "../../ir/arith/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { IndexMath, indexValue, sliceOf } from "../../ir/shaping/index.ts";
import { type Descriptor, describe, StoredDescriptor } from "./descriptor.ts";

function trapIf(b: Builder, op: Operation, fails: Value, message: string, x: MixedIndex, y: MixedIndex): void {
  if (arith.constantInteger(fails) === 0n) return;
  scf.ifThen(b, fails, (b) => trap(b, op, `'${op.name}' op ${message}`, [indexValue(b, x), indexValue(b, y)]));
}

function checkIndex(b: Builder, op: Operation, index: MixedIndex, { sizes }: Descriptor, d: number, applies?: Value) {
  const isOutside = new IndexMath(b).compare("uge", index, sizes[d]);
  const message = `is out of bounds: index {0} in dimension ${d}, whose size is {1}`;
  trapIf(b, op, applies ? arith.andi(b, applies, isOutside) : isOutside, message, index, sizes[d]);
}

/** Traps unless an element, and the `length - 1` that follow it in the last dimension, lie inside a memref. */
export function checkAccess(
  b: Builder,
  op: Operation,
  target: Descriptor,
  indices: readonly Value[],
  length = 1,
): void {
  for (const [d, index] of indices.entries()) checkIndex(b, op, index, target, d);
  const d = indices.length - 1;
  if (length > 1 && d >= 0) checkIndex(b, op, new IndexMath(b).add(indices[d], length - 1), target, d);
}

function checkSizes(b: Builder, op: Operation, actual: readonly MixedIndex[], expected: readonly MixedIndex[]): void {
  for (const [d, size] of expected.entries()) {
    if (size === DYNAMIC) continue;
    const differs = new IndexMath(b).compare("ne", actual[d], size);
    trapIf(b, op, differs, `expects the size {1} in dimension ${d}, got {0}`, actual[d], size);
  }
}

/** These add tests before an op and then decline, so that the op's own pattern follows. */
export const shapeChecks: readonly ConversionPattern[] = [
  conversion(memref.SubView, (view, b, c) => {
    const math = new IndexMath(b);
    const source = describe(c, view.source);
    const { offsets, sizes, strides } = sliceOf(view);
    for (const [d, first] of offsets.entries()) {
      const last = math.add(first, math.mul(math.sub(sizes[d], 1), strides[d]));
      for (const index of [first, last])
        checkIndex(b, view.operation, index, source, d, math.compare("ne", sizes[d], 0));
    }
    return false;
  }),
  conversion(memref.Copy, ({ operation, source, target }, b, c) => {
    if (source.type instanceof MemRefType && target.type instanceof MemRefType) {
      checkSizes(b, operation, describe(c, target).sizes, describe(c, source).sizes);
    }
    return false;
  }),
  conversion(memref.Cast, ({ operation, source, dest: { type } }, b, c) => {
    if (!(type instanceof MemRefType)) return false;
    if (source.type instanceof MemRefType) checkSizes(b, operation, describe(c, source).sizes, type.shape);
    else {
      const { rank } = StoredDescriptor.of(c, source);
      trapIf(
        b,
        operation,
        new IndexMath(b).compare("ne", rank, type.rank),
        "expects the rank {1}, got {0}",
        rank,
        type.rank,
      );
    }
    return false;
  }),
];
