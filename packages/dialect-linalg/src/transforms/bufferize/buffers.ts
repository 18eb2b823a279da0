import { IndexMath, memref, scf } from "@terrace-ir/dialect-std";
import {
  type Builder,
  DYNAMIC,
  indexType,
  MemRefType,
  type MixedIndex,
  type ShapedType,
  StridedLayoutAttr,
  sameItems,
  type Type,
  UnrankedMemRefType,
  type Value,
} from "@terrace-ir/ir-core";
import { bufferType } from "../../ir/bufferization/index.ts";
import { dynamicSizes } from "../../ir/tensor/index.ts";

/** The memref of a shaped type that any layout can be cast to. */
export function stridedBufferType(type: ShapedType): MemRefType | UnrankedMemRefType {
  const plain = bufferType(type);
  if (!(plain instanceof MemRefType)) return plain;
  return plain.withLayout(StridedLayoutAttr.get(Array<number>(plain.rank).fill(DYNAMIC), DYNAMIC));
}

/** The buffer as it was before any cast. */
export function uncast(buffer: Value): Value {
  for (let cast = memref.Cast.producing(buffer); cast; cast = memref.Cast.producing(buffer)) buffer = cast.source;
  return buffer;
}

/** A new contiguous buffer of the same shape. */
export function allocateLike(b: Builder, buffer: Value): Value {
  const type = bufferType(buffer.is(MemRefType) ? buffer.type : buffer.as(UnrankedMemRefType).type);
  const ranked = buffer.is(MemRefType) ? buffer : uncast(buffer);
  if (ranked.is(MemRefType)) {
    const fresh = memref.alloc(b, bufferType(ranked.type), dynamicSizes(b, ranked.type, memref.sizes(b, ranked)));
    return memref.cast(b, fresh, type);
  }
  const rank = b.value(memref.Rank, { memref: buffer });
  const shape = memref.alloc(b, MemRefType.get([DYNAMIC], indexType), [rank]);
  const inits = [new IndexMath(b).value(1)];
  const [length] = scf.forLoop(b, { from: 0, to: rank, inits }, (b, d, [product]) => {
    const size = memref.dim(b, buffer, d);
    memref.store(b, size, shape, [d]);
    return [new IndexMath(b).value(new IndexMath(b).mul(product, size))];
  });
  const source = memref.alloc(b, MemRefType.get([DYNAMIC], type.elementType), [length]);
  return b.create(memref.Reshape, { source, shape, result: type }).result;
}

/** A new contiguous buffer with the same contents. */
export function copyOf(b: Builder, buffer: Value): Value {
  const copy = allocateLike(b, buffer);
  memref.copy(b, buffer, copy);
  return copy;
}

/** Whether every buffer of one type has the layout that another states. */
function hasLayout(from: Type, to: Type): boolean {
  if (!(to instanceof MemRefType)) return true;
  if (!(from instanceof MemRefType)) return to === stridedBufferType(to);
  const [given, wanted] = [from.strided, to.strided];
  if (from.layout === to.layout || !given || !wanted) return from.layout === to.layout;
  if (!to.layout) return given.offset === 0 && memref.isContiguous(from) && memref.canCast(from, to);
  const stated = [given.offset, ...given.strides];
  return [wanted.offset, ...wanted.strides].every((each, i) => each === DYNAMIC || each === stated[i]);
}

/** The buffer as a type of a compatible shape, if that needs no copy. */
export function viewAs(b: Builder, buffer: Value, type: Type): Value | undefined {
  const source = [buffer, uncast(buffer)].find((each) => hasLayout(each.type, type));
  return source && memref.cast(b, source, type);
}

/** The buffer as a type of a compatible shape, or a copy where the layout differs. */
export function conform(b: Builder, buffer: Value, type: Type): Value {
  const view = viewAs(b, buffer, type);
  if (view) return view;
  const { shape, layout } =
    buffer.is(MemRefType) && type instanceof MemRefType ? type : { shape: [], layout: undefined };
  if (!layout) return memref.cast(b, copyOf(b, buffer), type);
  const sizes: MixedIndex[] = memref.sizes(b, buffer);
  const copy = memref.alloc(b, type, dynamicSizes(b, { shape }, sizes));
  memref.copy(b, buffer, copy);
  return copy;
}

/** The buffer with the shape that a tensor type states, in the layout that it has. */
export function withShapeOf(b: Builder, buffer: Value, tensor: ShapedType): Value {
  const type = bufferType(tensor);
  if (!(type instanceof MemRefType)) return memref.cast(b, buffer, type);
  const source = buffer.is(MemRefType) ? buffer : uncast(buffer);
  if (!source.is(MemRefType) || source.type.rank !== type.rank) return memref.cast(b, buffer, stridedBufferType(type));
  if (sameItems(source.type.shape, type.shape)) return source;
  return memref.cast(
    b,
    source,
    MemRefType.get(type.shape, type.elementType, source.type.layout, source.type.memorySpace),
  );
}

/** The most exact type that buffers of one shape can all be cast to. */
export function commonType([first, ...others]: readonly Value[]): Type {
  if (!first.is(MemRefType) || others.every(({ type }) => type === first.type)) return first.type;
  const layouts = [first, ...others].map((each) => each.as(MemRefType).type.strided);
  const common = (pick: (layout: { offset: number; strides: readonly number[] }) => number): number => {
    const [value, ...rest] = layouts.map((layout) => (layout ? pick(layout) : DYNAMIC));
    return rest.every((each) => each === value) ? value : DYNAMIC;
  };
  const strides = first.type.shape.map((_, d) => common((layout) => layout.strides[d]));
  const offset = common((layout) => layout.offset);
  return first.type.withLayout(StridedLayoutAttr.get(strides, offset));
}
