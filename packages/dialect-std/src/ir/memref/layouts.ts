import {
  addSizes,
  DYNAMIC,
  haveCompatibleShapes,
  MemRefType,
  multiplySizes,
  StridedLayoutAttr,
  type Strides,
  sameItems,
  TerraceError,
} from "@terrace-ir/ir-core";
import { collapsedShape, keptDimensions, type Reassociation, type Slice } from "../shaping/index.ts";
import { staticSlice } from "../shaping/slices.ts";
import { type AnyMemRefType, hasIdentityLayout } from "./constraints.ts";

/** The strides and offset of a type that must have them. */
export function stridesOf(type: MemRefType): Strides {
  const { strided } = type;
  if (!strided) throw new TerraceError(`expected a strided memref, got ${type}`);
  return strided;
}

/** A type of the elements and memory space of `like`, with a strided layout. */
export function stridedType(like: AnyMemRefType, shape: readonly number[], { strides, offset }: Strides): MemRefType {
  return MemRefType.get(shape, like.elementType, StridedLayoutAttr.get(strides, offset), like.memorySpace);
}

/** Whether two types state the same, however their layouts are spelled. */
export function isEquivalent(a: MemRefType, b: MemRefType): boolean {
  const [first, second] = [a.strided, b.strided];
  if (!first || !second) return a === b;
  const sameLayout = first.offset === second.offset && sameItems(first.strides, second.strides);
  return sameLayout && a.withLayout(undefined) === b.withLayout(undefined);
}

/** Whether the elements are known to lie one after another in row-major order, at any offset. */
export function isContiguous(type: MemRefType): boolean {
  if (!type.layout) return true;
  const strides = type.strided?.strides;
  let expected = 1;
  for (let d = type.rank - 1; strides && d >= 0; d--) {
    if (type.shape[d] !== 1 && (expected === DYNAMIC || strides[d] !== expected)) return false;
    expected = multiplySizes(expected, type.shape[d]);
  }
  return strides !== undefined;
}

/** The type of a subview that keeps the dimensions `kept`, or all. */
export function subViewType(source: MemRefType, slice: Slice, kept?: readonly number[]): MemRefType {
  const { offsets, sizes, strides } = staticSlice(slice);
  const base = stridesOf(source);
  const dimensions = kept ?? [...sizes.keys()];
  return stridedType(
    source,
    dimensions.map((d) => sizes[d]),
    {
      offset: offsets.reduce((sum, offset, d) => addSizes(sum, multiplySizes(offset, base.strides[d])), base.offset),
      strides: dimensions.map((d) => multiplySizes(strides[d], base.strides[d])),
    },
  );
}

/** The dimensions of `full` that `reduced` keeps, by their sizes and strides. Of equal ones it keeps the last. */
export function keptStridedDimensions(full: MemRefType, reduced: MemRefType): number[] | undefined {
  const [from, to] = [full, reduced].map((type) => type.strided?.strides.toReversed());
  const kept =
    from && to && keptDimensions(full.shape.toReversed(), reduced.shape.toReversed(), (i, j) => from[i] === to[j]);
  return kept?.map((d) => full.rank - 1 - d).reverse();
}

export function expandedType(source: MemRefType, groups: Reassociation, shape: readonly number[]): MemRefType {
  if (hasIdentityLayout(source)) return source.withShape(shape);
  const base = stridesOf(source);
  const strides = shape.map(() => 1);
  for (const [g, group] of groups.entries()) {
    let stride = base.strides[g];
    for (const d of group.toReversed()) {
      strides[d] = stride;
      stride = multiplySizes(stride, shape[d]);
    }
  }
  return stridedType(source, shape, { strides, offset: base.offset });
}

/** Nothing where a group is known not to be contiguous or, with `proved`, is not known to be. */
export function collapsedType(source: MemRefType, groups: Reassociation, proved = false): MemRefType | undefined {
  const shape = collapsedShape(source.shape, groups);
  if (hasIdentityLayout(source)) return source.withShape(shape);
  const base = stridesOf(source);
  const strides: number[] = [];
  for (const group of groups) {
    const last = group.findLast((d) => source.shape[d] !== 1) ?? group[0];
    // A dynamic size may be 1, and the stride of such a dimension means nothing.
    let stride = source.shape[last] === DYNAMIC && last !== group[0] ? DYNAMIC : base.strides[last];
    strides.push(stride);
    for (const d of group.slice(1).reverse()) {
      stride = multiplySizes(stride, source.shape[d]);
      const isKnown = stride !== DYNAMIC && base.strides[d - 1] !== DYNAMIC;
      if (isKnown ? source.shape[d - 1] !== 1 && stride !== base.strides[d - 1] : proved) return undefined;
    }
  }
  return stridedType(source, shape, { strides, offset: base.offset });
}

/** Dimension `d` of the result is dimension `permutation[d]` of the source. */
export function transposedType(source: MemRefType, permutation: readonly number[]): MemRefType {
  const { strides, offset } = stridesOf(source);
  const shape = permutation.map((d) => source.shape[d]);
  return stridedType(source, shape, { strides: permutation.map((d) => strides[d]), offset });
}

/** Whether `memref.cast` can go from one type to the other. */
export function canCast(from: AnyMemRefType, to: AnyMemRefType): boolean {
  if (from.elementType !== to.elementType || from.memorySpace !== to.memorySpace) return false;
  if (!(from instanceof MemRefType && to instanceof MemRefType)) return from !== to;
  if (!haveCompatibleShapes(from, to)) return false;
  if (from.layout === to.layout) return true;
  const [a, b] = [from.strided, to.strided];
  if (!a || !b) return false;
  const agree = (x: number, y: number): boolean => x === y || x === DYNAMIC || y === DYNAMIC;
  return agree(a.offset, b.offset) && a.strides.every((stride, d) => agree(stride, b.strides[d]));
}
