import {
  ComplexType,
  FunctionType,
  indexType,
  isScalar,
  MemRefType,
  TerraceError,
  type Type,
  UnrankedMemRefType,
  VectorType,
} from "@terrace-ir/ir-core";
import { ArrayType, PointerType, ptr, StructType } from "../ir/llvm/types.ts";

function powerOfTwoFrom(size: number): number {
  return 2 ** Math.ceil(Math.log2(size));
}

export function alignUp(offset: number, alignment: number): number {
  return Math.ceil(offset / alignment) * alignment;
}

/**
 * The values that stand for one of this type after lowering, in order.
 *
 * - A ranked memref: the allocated pointer, the aligned pointer, the offset, each size and each stride, whether the
 *   type knows them or not. Element `[i, j]` is `offset + i * strides[0] + j * strides[1]` elements past the aligned
 *   pointer. The allocated pointer is what to free; it is null for memory that is not the heap's to free.
 * - An unranked memref: the rank, and the address of a ranked descriptor.
 * - A complex number: its real and imaginary parts.
 */
export function flatten(type: Type): Type[] {
  if (type instanceof MemRefType) return [ptr, ptr, ...Array<Type>(1 + 2 * type.rank).fill(indexType)];
  if (type instanceof UnrankedMemRefType) return [indexType, ptr];
  if (type instanceof ComplexType) return [type.elementType, type.elementType];
  if (type instanceof FunctionType)
    return [FunctionType.get(type.inputs.flatMap(flatten), type.results.flatMap(flatten))];
  return [type];
}

export interface StructLayout {
  readonly offsets: readonly number[];
  readonly size: number;
  readonly alignment: number;
}

/** Where members lie, as in C. A memref's descriptor in memory is `structLayout(flatten(type))`. */
export function structLayout(members: readonly Type[], packed = false): StructLayout {
  let end = 0;
  let alignment = 1;
  const offsets = members.map((member) => {
    const own = packed ? 1 : alignmentOf(member);
    const offset = alignUp(end, own);
    end = offset + sizeOf(member);
    alignment = Math.max(alignment, own);
    return offset;
  });
  return { offsets, size: alignUp(end, alignment), alignment };
}

function aggregateLayout(type: Type): StructLayout {
  if (StructType.is(type)) return structLayout(type.parameters.members, type.parameters.packed);
  const members = flatten(type);
  if (members[0] === type) throw new TerraceError(`a value of type ${type} cannot be kept in memory`);
  return structLayout(members);
}

/**
 * The distance in bytes between neighbouring elements of a type. A scalar takes a power of two of bytes, so `i1` takes
 * one and `i24` four. The last dimension of a vector is padded to a power of two.
 */
export function sizeOf(type: Type): number {
  if (isScalar(type)) return powerOfTwoFrom(Math.max(1, type.width / 8));
  if (PointerType.is(type) || type instanceof FunctionType) return 4;
  if (ArrayType.is(type)) return type.parameters.length * sizeOf(type.parameters.elementType);
  if (!(type instanceof VectorType)) return aggregateLayout(type).size;
  const row = type.shape.at(-1) ?? 1;
  return (type.elementCount / row) * powerOfTwoFrom(row) * sizeOf(type.elementType);
}

export function alignmentOf(type: Type): number {
  if (isScalar(type) || PointerType.is(type) || type instanceof FunctionType) return sizeOf(type);
  if (ArrayType.is(type)) return alignmentOf(type.parameters.elementType);
  if (type instanceof VectorType)
    return Math.min(16, powerOfTwoFrom(type.shape.at(-1) ?? 1) * sizeOf(type.elementType));
  return aggregateLayout(type).alignment;
}
