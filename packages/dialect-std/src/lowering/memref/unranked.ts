import {
  Builder,
  CallLike,
  type ConversionPattern,
  conversion,
  DYNAMIC,
  flattenOp,
  indexType,
  MemRefType,
  type MixedIndex,
  type Operation,
  UnrankedMemRefType,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as func from "../../ir/func/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { IndexMath, indexValue } from "../../ir/shaping/index.ts";
import { elementAddress } from "./addresses.ts";
import { allocate, free } from "./allocation.ts";
import {
  contiguous,
  type Descriptor,
  describe,
  loadParts,
  partsOf,
  pointersOf,
  StoredDescriptor,
  storeParts,
} from "./descriptor.ts";
import type { StackPlan } from "./stack.ts";

function isUnranked({ type }: Value): boolean {
  return type instanceof UnrankedMemRefType;
}

function loadSize(b: Builder, shape: Descriptor, dimension: MixedIndex): Value {
  return arith.convert(b, llvm.load(b, shape.type.elementType, elementAddress(b, shape, [dimension])), indexType);
}

/** A descriptor on the stack would end with its function, so a returned one is copied to the heap. */
const returned = conversion(func.Return, ({ operation, operands }, b, c) => {
  if (!operands.some(isUnranked)) return false;
  const parts = operands.flatMap((value) => {
    if (!isUnranked(value)) return c.parts(value);
    const { rank, address } = StoredDescriptor.of(c, value);
    const bytes = indexValue(b, StoredDescriptor.size(b, rank));
    const copy = allocate(b, operation, bytes);
    llvm.memcpy(b, copy, address, bytes);
    return [rank, copy];
  });
  operation.setOperands(parts);
  return true;
});

const CallsForUnranked = {
  match: (op: Operation | undefined) => (op?.results.some(isUnranked) && CallLike.match(op) ? op : undefined),
};

/** The ops that make or read the descriptor of an unranked memref, which lies on the stack. */
export function unrankedPatterns(stack: StackPlan): ConversionPattern[] {
  const reserve = (b: Builder, op: Operation, rank: MixedIndex): StoredDescriptor =>
    new StoredDescriptor(indexValue(b, rank), stack.reserve(b, op, StoredDescriptor.size(b, rank)));

  const cast = conversion(memref.Cast, ({ operation, source, dest }, b, c) => {
    if (!(source.type instanceof MemRefType)) return [loadParts(b, dest.type, StoredDescriptor.of(c, source).address)];
    const from = describe(c, source);
    if (!isUnranked(dest)) return [partsOf(b, from, from)];
    const stored = reserve(b, operation, from.type.rank);
    storeParts(b, partsOf(b, from, from), stored.address);
    return [stored.parts];
  });

  const reshape = conversion(memref.Reshape, ({ operation, source, shape, result: { type } }, b, c) => {
    const [pointers, extents] = [pointersOf(b, c, source), describe(c, shape)];
    if (type instanceof MemRefType) {
      const sizes = type.shape.map((size, d) => (size === DYNAMIC ? loadSize(b, extents, d) : size));
      return [partsOf(b, pointers, contiguous(b, sizes))];
    }
    const stored = reserve(b, operation, extents.sizes[0]);
    storeParts(b, partsOf(b, pointers, contiguous(b, [])), stored.address);
    scf.forLoop(b, { from: 0, to: stored.rank, inits: [indexValue(b, 1)] }, (b, step, [stride]) => {
      const math = new IndexMath(b);
      const d = math.sub(math.sub(stored.rank, 1), step);
      const size = loadSize(b, extents, d);
      llvm.store(b, size, stored.sizeAddress(b, d));
      llvm.store(b, stride, stored.strideAddress(b, d));
      return [arith.muli(b, stride, size)];
    });
    return [stored.parts];
  });

  const received = conversion(CallsForUnranked, (call, _, c) => {
    const types = call.resultTypes;
    const flat = flattenOp(call, c);
    const b = Builder.after(flat);
    for (const [i, [rank, address]] of c.group(types, flat.results).entries()) {
      if (!(types[i] instanceof UnrankedMemRefType)) continue;
      const own = reserve(b, call, rank);
      address.replaceAllUsesWith(own.address);
      llvm.memcpy(b, own.address, address, indexValue(b, StoredDescriptor.size(b, rank)));
      free(b, flat, address);
    }
    return true;
  });
  return [cast, reshape, returned, received];
}
