import { memref } from "@terrace-ir/dialect-std";
import { affineConstant, Builder, DYNAMIC, IntegerAttr, i64, MemRefType, type Value } from "@terrace-ir/ir-core";
import { elementBytes } from "../analysis/footprint.ts";
import * as affine from "../ir/index.ts";
import { splitLinear } from "./ranges.ts";

/**
 * The dimensions of a buffer in which each iteration of the loops around all its accesses keeps to a slice of its own.
 * Below a loop that has no such dimension, a slice may be read in a later run than it was written in.
 */
function slicedDimensions(buffer: Value, accesses: readonly affine.AffineAccess[]): Set<number> {
  const inputs = new affine.Inputs();
  const subscripts = accesses.map((access) => inputs.results(access.subscripts));
  const sliced = new Set<number>();
  for (let block = buffer.block; block; ) {
    const loop = affine.For.match(block.ancestorOf(accesses[0].operation));
    if (!loop || !accesses.every(({ operation }) => loop.operation.contains(operation))) break;
    const variable = affine.inductionVariable(loop);
    const dimension = subscripts[0].findIndex((subscript, d) => {
      const { coefficients, rest } = splitLinear(subscript, [inputs.of(variable)]) ?? {};
      const isOwn = rest && coefficients?.[0] && inputs.valuesIn(rest).every((value) => !loop.operation.defines(value));
      return isOwn && subscripts.every((other) => affine.constantDifference(other[d], subscript) === 0n);
    });
    if (dimension < 0) break;
    sliced.add(dimension);
    block = loop.region.entry;
  }
  return sliced;
}

/**
 * Shrinks a local buffer to the part that one iteration of the loops around its accesses uses. `spaceFor` may choose a
 * memory space from the new size in bytes.
 */
export function contractBuffer(buffer: Value, spaceFor: (bytes: number) => number | undefined): void {
  const allocation = memref.Alloc.producing(buffer) ?? memref.Alloca.producing(buffer);
  if (!allocation?.operation.block || allocation.memref.type.layout) return;
  const users = buffer.users.filter((user) => !memref.Dealloc.is(user));
  const accesses = users.flatMap((user) =>
    affine.Load.is(user) || affine.Store.is(user) ? (affine.MemoryAccess.match(user) ?? []) : [],
  );
  if (users.length === 0 || accesses.length < users.length || accesses.some(({ value }) => value === buffer)) return;
  const sliced = slicedDimensions(buffer, accesses);
  if (sliced.size === 0) return;

  const { shape, elementType, memorySpace } = allocation.memref.type;
  const dynamic = [...shape.keys()].filter((d) => shape[d] === DYNAMIC);
  const dynamicSizes = allocation.dynamicSizes.filter((_, i) => !sliced.has(dynamic[i]));
  const small = allocation.memref.type.withShape(shape.map((size, d) => (sliced.has(d) ? 1 : size)));
  const space = small.hasStaticShape ? spaceFor(small.elementCount * elementBytes(elementType)) : undefined;
  const type = MemRefType.get(small.shape, elementType, undefined, space ? IntegerAttr.get(i64, space) : memorySpace);
  const allocate = memref.Alloc.is(allocation.operation) ? memref.alloc : memref.alloca;
  const replacement = allocate(Builder.before(allocation.operation), type, dynamicSizes);
  for (const { subscripts, redirect } of accesses) {
    const results = subscripts.map.results.map((result, d) => (sliced.has(d) ? affineConstant(0) : result));
    redirect(replacement, affine.composed({ map: subscripts.map.withResults(results), operands: subscripts.operands }));
  }
  allocation.operation.replaceWith([replacement]);
}
