import {
  AnyMemRef,
  AnyUnrankedMemRef,
  anyOf,
  confined,
  I64,
  type MemRefType,
  type Operation,
  optional,
  StridedLayoutAttr,
  type UnrankedMemRefType,
  type Value,
  where,
} from "@terrace-ir/ir-core";

export type AnyMemRefType = MemRefType | UnrankedMemRefType;

/** Whether the layout is the identity map, which `strided<[1]>` is too. */
export function hasIdentityLayout({ layout }: MemRefType): boolean {
  return !layout || layout === StridedLayoutAttr.get([1]);
}

export const RankedOrUnranked = anyOf(AnyMemRef, AnyUnrankedMemRef);
export const StridedMemRef = where(AnyMemRef, "a strided memref", (type) => type.strided !== undefined);
export const ContiguousVector = where(
  AnyMemRef,
  "a 1-D memref with no layout",
  (type) => type.rank === 1 && hasIdentityLayout(type),
);

export function isPowerOfTwo(number: number): boolean {
  return number > 0 && 2 ** Math.round(Math.log2(number)) === number;
}

/** An optional alignment in bytes. */
export const Alignment = optional(confined(I64, "a power of two of type i64", isPowerOfTwo));

export function verifySameSpace(op: Operation, from: AnyMemRefType, to: AnyMemRefType): void {
  if (from.memorySpace !== to.memorySpace) throw op.error(`cannot change the memory space, from ${from} to ${to}`);
}

export function verifySameElements(op: Operation, from: AnyMemRefType, to: AnyMemRefType): void {
  if (from.elementType !== to.elementType) throw op.error(`expects one element type, got ${from} and ${to}`);
}

/** Whether a value is a memref, with or without a rank. */
export function isMemRef({ type }: Value): boolean {
  return RankedOrUnranked.is(type);
}
