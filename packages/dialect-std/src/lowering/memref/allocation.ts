import {
  type Builder,
  type ConversionPattern,
  collect,
  conversion,
  isElementsAttr,
  type MemRefType,
  type MixedIndex,
  type Operation,
  type OpView,
  symbolUses,
  toDenseElements,
  type Value,
} from "@terrace-ir/ir-core";
import { alignmentOf, callRuntime, sizeOf, targetFunctions } from "../../abi/index.ts";
import * as arith from "../../ir/arith/index.ts";
import * as cf from "../../ir/cf/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { foldIndex, IndexMath, indexValue, mixedSizes } from "../../ir/shaping/index.ts";
import { bufferExtents, newShape } from "./addresses.ts";
import { contiguous, describe, partsOf, pointersOf } from "./descriptor.ts";
import type { StackPlan } from "./stack.ts";

/** No buffer has this many bytes, and the product of two numbers up to it fits in 64 bits. */
const TOO_LARGE = 2 ** 32 - 1;
/** That of a vector register, so that buffers suit vector code. */
const LEAST_ALIGNMENT = 16;

/** The bytes of a buffer. The product saturates instead of wrapping, and a size that cannot be is a trap. */
function bufferBytes(b: Builder, type: MemRefType, shape: memref.StridedShape): MixedIndex {
  const math = new IndexMath(b);
  const saturate = (x: MixedIndex): MixedIndex => {
    if (typeof x === "number") return x < 0 ? TOO_LARGE : Math.min(x, TOO_LARGE);
    return foldIndex(arith.minui(b, x, math.value(TOO_LARGE)));
  };
  const factors = bufferExtents(b, type, shape);
  const bytes = factors.reduce(
    (product, each) => saturate(math.mul(product, saturate(each))),
    saturate(sizeOf(type.elementType)),
  );
  if (typeof bytes !== "number" || bytes === TOO_LARGE) {
    cf.assert(
      b,
      math.compare("ne", bytes, TOO_LARGE),
      `cannot allocate ${type}: a size is negative, or it takes 4 GiB or more`,
    );
  }
  return bytes === TOO_LARGE ? 0 : bytes;
}

function alignmentFor({ elementType }: MemRefType, requested = 1): number {
  return Math.max(requested, alignmentOf(elementType), LEAST_ALIGNMENT);
}

export function allocate(b: Builder, near: Operation, bytes: MixedIndex, alignment = LEAST_ALIGNMENT): Value {
  return callRuntime(b, near, targetFunctions.alloc, [indexValue(b, bytes), indexValue(b, alignment)])[0];
}

export function free(b: Builder, near: Operation, address: Value): void {
  callRuntime(b, near, targetFunctions.free, [address]);
}

function measure(
  b: Builder,
  { memref: { type }, dynamicSizes, symbolOperands, alignment }: OpView<typeof memref.Alloc>,
) {
  const sizes = mixedSizes(type, dynamicSizes).map((size) => foldIndex(size));
  const shape = newShape(b, type, sizes, symbolOperands);
  return { shape, bytes: bufferBytes(b, type, shape), alignment: alignmentFor(type, alignment) };
}

const realloc = conversion(memref.Realloc, ({ operation, source, dynamicResultSize, result, alignment }, b, c) => {
  const math = new IndexMath(b);
  const old = describe(c, source);
  const shape = contiguous(b, [dynamicResultSize ?? result.type.shape[0]]);
  const [allocated, aligned] = scf.ifThen(
    b,
    math.compare("ugt", shape.sizes[0], old.sizes[0]),
    (b) => {
      const grown = allocate(b, operation, bufferBytes(b, result.type, shape), alignmentFor(result.type, alignment));
      const kept = new IndexMath(b).mul(old.sizes[0], sizeOf(result.type.elementType));
      llvm.memcpy(b, grown, old.aligned, indexValue(b, kept));
      free(b, operation, old.allocated);
      return [grown, grown];
    },
    () => [old.allocated, old.aligned],
  );
  return [partsOf(b, { allocated, aligned }, shape)];
});

const allocaScope = conversion(memref.AllocaScope, ({ operation, bodyRegion }, b) => {
  const top = b.value(llvm.StackSave, {});
  const results = bodyRegion.entry.inlineBefore(operation);
  b.create(llvm.StackRestore, { ptr: top });
  operation.replaceWith(results);
  return true;
});

const global = conversion(
  memref.Global,
  ({ operation, sym_name: name, type, initial_value, constant, alignment }, b) => {
    if (!initial_value) return [];
    const value = isElementsAttr(initial_value) ? toDenseElements(initial_value) : undefined;
    if (isElementsAttr(initial_value) && !value)
      throw operation.error("has a value whose numbers the file does not hold");
    const { offset, strides } = type.strided ?? { offset: -1, strides: [] };
    if (
      offset < 0 ||
      (type.elementCount > 0 && strides.some((stride) => stride < 0)) ||
      (value && (offset > 0 || !memref.isContiguous(type)))
    ) {
      throw operation.error(`cannot be laid out as ${type}`);
    }
    const last = type.shape.reduce((sum, size, d) => sum + (size - 1) * strides[d], offset);
    const size = type.elementCount === 0 ? 0 : (last + 1) * sizeOf(type.elementType);
    if (size >= TOO_LARGE) throw operation.error(`takes ${size} bytes, but memory ends at 4 GiB`);
    llvm.global(b, { name, size, value, constant, alignment: alignmentFor(type, alignment) });
    return [];
  },
);

/** A global without a value is another module's, and a program is one module. */
export function refuseExternalGlobals(root: Operation): void {
  const names = new Set(collect(root, memref.Global).flatMap((each) => (each.initial_value ? [] : each.sym_name)));
  const use = names.size > 0 && symbolUses(root).find(({ reference }) => names.has(reference.root));
  if (use) throw use.user.error(`uses ${use.reference}, which is only declared; give it a value or '= uninitialized'`);
}

export function allocationPatterns(stack: StackPlan): ConversionPattern[] {
  return [
    conversion(memref.Alloc, (view, b) => {
      const { shape, bytes, alignment } = measure(b, view);
      const address = allocate(b, view.operation, bytes, alignment);
      return [partsOf(b, { allocated: address, aligned: address }, shape)];
    }),
    conversion(memref.Alloca, (view, b) => {
      const { shape, bytes, alignment } = measure(b, view);
      const aligned = stack.reserve(b, view.operation, bytes, alignment);
      return [partsOf(b, { allocated: llvm.nullPointer(b), aligned }, shape)];
    }),
    conversion(memref.Dealloc, ({ operation, memref }, b, c) => {
      free(b, operation, pointersOf(b, c, memref).allocated);
      return [];
    }),
    conversion(memref.GetGlobal, ({ name, result: { type } }, b) => {
      const pointers = { allocated: llvm.nullPointer(b), aligned: llvm.addressOf(b, name) };
      return [partsOf(b, pointers, newShape(b, type, type.shape, []))];
    }),
    realloc,
    allocaScope,
    global,
  ];
}
