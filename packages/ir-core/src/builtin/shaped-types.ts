import { DialectAttribute, DialectType } from "../define/dialect-type.ts";
import { count, TerraceError } from "../diagnostics/diagnostic.ts";
import type { TextPrinter } from "../text/text-printer.ts";
import { AffineMapAttr } from "./affine-attributes.ts";
import type { Attribute } from "./attribute.ts";
import { DictionaryAttr, IntegerAttr, OpaqueAttr, StringAttr } from "./attributes.ts";
import { DYNAMIC, StridedLayoutAttr, type Strides, sizeText, stridesOf } from "./layout.ts";
import { Type } from "./type.ts";
import { ComplexType, isScalar, OpaqueType } from "./types.ts";
import { Uniquer } from "./uniquer.ts";

/** A vector, a tensor or a memref, with or without a rank. */
export abstract class ShapedType extends Type {
  protected constructor(readonly elementType: Type) {
    super();
  }

  /** The same container of another element type. */
  abstract withElementType(elementType: Type): ShapedType;
}

/** A shaped type with a known number of dimensions. A size that is not known is `DYNAMIC`. */
export abstract class RankedType extends ShapedType {
  protected constructor(
    readonly shape: readonly number[],
    elementType: Type,
  ) {
    super(elementType);
    if (shape.some((size) => size !== DYNAMIC && !(size >= 0 && Number.isInteger(size)))) {
      throw new TerraceError(`the sizes of a shape cannot be negative or fractional, got [${shape.map(sizeText)}]`);
    }
  }

  get rank(): number {
    return this.shape.length;
  }

  get hasStaticShape(): boolean {
    return !this.shape.includes(DYNAMIC);
  }

  get dynamicSizeCount(): number {
    return this.shape.filter((size) => size === DYNAMIC).length;
  }

  /** The number of elements, or `DYNAMIC`. */
  get elementCount(): number {
    return this.hasStaticShape ? this.shape.reduce((product, size) => product * size, 1) : DYNAMIC;
  }

  abstract override withElementType(elementType: Type): RankedType;
  abstract withShape(shape: readonly number[]): RankedType;
}

function shapeText(shape: readonly number[]): string {
  return shape.map((size) => `${sizeText(size)}x`).join("");
}

export class VectorType extends RankedType {
  private static readonly table = new Uniquer<VectorType>();

  private constructor(
    shape: readonly number[],
    elementType: Type,
    /** For each dimension, whether its size is a multiple that only the hardware knows. */
    readonly scalable: readonly boolean[],
  ) {
    super(shape, elementType);
    if (shape.some((size) => size <= 0)) throw new TerraceError("the sizes of a vector must be static and positive");
    if (!isScalar(elementType) && !(elementType instanceof DialectType && elementType.definition.spec.vectorElement)) {
      throw new TerraceError(`the elements of a vector are integers, indices or floats, not ${elementType}`);
    }
  }

  static get(shape: readonly number[], elementType: Type, scalable: readonly boolean[] = []): VectorType {
    const flags = shape.map((_, i) => scalable[i] ?? false);
    const key = `${shape} ${elementType.id} ${flags.includes(true) ? flags : ""}`;
    return VectorType.table.find(key) ?? VectorType.table.add(key, new VectorType([...shape], elementType, flags));
  }

  get isScalable(): boolean {
    return this.scalable.includes(true);
  }

  withElementType(elementType: Type): VectorType {
    return VectorType.get(this.shape, elementType, this.scalable);
  }

  withShape(shape: readonly number[]): VectorType {
    return VectorType.get(shape, this.elementType, shape.length === this.rank ? this.scalable : []);
  }

  print(p: TextPrinter): string {
    const sizes = this.shape.map((size, i) => (this.scalable[i] ? `[${sizeText(size)}]x` : `${sizeText(size)}x`));
    return `vector<${sizes.join("")}${p.type(this.elementType)}>`;
  }
}

function checkTensorElement(type: Type): void {
  const isBuiltinElement = isScalar(type) || type instanceof ComplexType || type instanceof VectorType;
  if (!isBuiltinElement && !(type instanceof OpaqueType || type instanceof DialectType)) {
    throw new TerraceError(`a tensor cannot hold elements of type ${type}`);
  }
}

/** A ranked tensor. */
export class TensorType extends RankedType {
  private static readonly table = new Uniquer<TensorType>();

  private constructor(
    shape: readonly number[],
    elementType: Type,
    readonly encoding: Attribute | undefined,
  ) {
    super(shape, elementType);
    checkTensorElement(elementType);
    if (encoding instanceof DialectAttribute) encoding.definition.spec.verifyEncoding?.(encoding.parameters, this);
  }

  static get(shape: readonly number[], elementType: Type, encoding?: Attribute): TensorType {
    const key = `${shape} ${elementType.id} ${encoding?.id}`;
    return TensorType.table.find(key) ?? TensorType.table.add(key, new TensorType([...shape], elementType, encoding));
  }

  withElementType(elementType: Type): TensorType {
    return TensorType.get(this.shape, elementType, this.encoding);
  }

  withShape(shape: readonly number[]): TensorType {
    return TensorType.get(shape, this.elementType, this.encoding);
  }

  print(p: TextPrinter): string {
    const element = p.type(this.elementType);
    return `tensor<${shapeText(this.shape)}${element}${this.encoding ? `, ${p.attribute(this.encoding)}` : ""}>`;
  }
}

export class UnrankedTensorType extends ShapedType {
  private static readonly table = new Uniquer<UnrankedTensorType>();

  static get(elementType: Type): UnrankedTensorType {
    checkTensorElement(elementType);
    const table = UnrankedTensorType.table;
    return table.find(elementType.id) ?? table.add(elementType.id, new UnrankedTensorType(elementType));
  }

  withElementType(elementType: Type): UnrankedTensorType {
    return UnrankedTensorType.get(elementType);
  }

  print(p: TextPrinter): string {
    return `tensor<*x${p.type(this.elementType)}>`;
  }
}

/** Whether a memref can hold elements of a type. */
export function isMemRefElement(type: Type): boolean {
  if (type instanceof DialectType) return type.definition.spec.memrefElement ?? false;
  return (
    isScalar(type) || [ComplexType, VectorType, MemRefType, UnrankedMemRefType].some((kind) => type instanceof kind)
  );
}

function checkMemRef(element: Type, memorySpace: Attribute | undefined): void {
  if (!isMemRefElement(element)) {
    throw new TerraceError(`a memref cannot hold elements of type ${element}`);
  }
  const spaces = [IntegerAttr, StringAttr, DictionaryAttr, DialectAttribute, OpaqueAttr];
  if (memorySpace && !spaces.some((kind) => memorySpace instanceof kind)) {
    throw new TerraceError(`${memorySpace} cannot be a memory space`);
  }
}

function withoutDefaultSpace(memorySpace: Attribute | undefined): Attribute | undefined {
  return memorySpace instanceof IntegerAttr && memorySpace.value === 0n ? undefined : memorySpace;
}

function spaceText(p: TextPrinter, memorySpace: Attribute | undefined): string {
  return memorySpace ? `, ${p.attribute(memorySpace, "default")}` : "";
}

export type MemRefLayout = StridedLayoutAttr | AffineMapAttr;

/** A ranked memref. */
export class MemRefType extends RankedType {
  private static readonly table = new Uniquer<MemRefType>();

  private constructor(
    shape: readonly number[],
    elementType: Type,
    /** Absent for the identity: contiguous, in row-major order. */
    readonly layout: MemRefLayout | undefined,
    readonly memorySpace: Attribute | undefined,
  ) {
    super(shape, elementType);
    checkMemRef(elementType, memorySpace);
    const rank = layout instanceof StridedLayoutAttr ? layout.strides.length : (layout?.map.dimCount ?? shape.length);
    if (rank !== shape.length) {
      throw new TerraceError(`a memref of rank ${shape.length} cannot have a layout of ${count(rank, "dimension")}`);
    }
  }

  static get(shape: readonly number[], elementType: Type, layout?: MemRefLayout, memorySpace?: Attribute): MemRefType {
    if (layout instanceof AffineMapAttr && layout.map.isIdentity && layout.map.dimCount === shape.length) {
      layout = undefined;
    }
    const space = withoutDefaultSpace(memorySpace);
    const key = `${shape} ${elementType.id} ${layout?.id ?? ""} ${space?.id ?? ""}`;
    const table = MemRefType.table;
    return table.find(key) ?? table.add(key, new MemRefType([...shape], elementType, layout, space));
  }

  /** The strides and offset, in elements, or nothing if the layout is not strided. */
  get strided(): Strides | undefined {
    return stridesOf(this.shape, this.layout);
  }

  withElementType(elementType: Type): MemRefType {
    return MemRefType.get(this.shape, elementType, this.layout, this.memorySpace);
  }

  /** A contiguous memref of another shape. */
  withShape(shape: readonly number[]): MemRefType {
    return MemRefType.get(shape, this.elementType, undefined, this.memorySpace);
  }

  withLayout(layout: MemRefLayout | undefined): MemRefType {
    return MemRefType.get(this.shape, this.elementType, layout, this.memorySpace);
  }

  print(p: TextPrinter): string {
    const element = p.type(this.elementType);
    const layout = this.layout ? `, ${p.attribute(this.layout)}` : "";
    return `memref<${shapeText(this.shape)}${element}${layout}${spaceText(p, this.memorySpace)}>`;
  }
}

export class UnrankedMemRefType extends ShapedType {
  private static readonly table = new Uniquer<UnrankedMemRefType>();

  private constructor(
    elementType: Type,
    readonly memorySpace: Attribute | undefined,
  ) {
    super(elementType);
    checkMemRef(elementType, memorySpace);
  }

  static get(elementType: Type, memorySpace?: Attribute): UnrankedMemRefType {
    const space = withoutDefaultSpace(memorySpace);
    const key = `${elementType.id} ${space?.id}`;
    const table = UnrankedMemRefType.table;
    return table.find(key) ?? table.add(key, new UnrankedMemRefType(elementType, space));
  }

  withElementType(elementType: Type): UnrankedMemRefType {
    return UnrankedMemRefType.get(elementType, this.memorySpace);
  }

  print(p: TextPrinter): string {
    return `memref<*x${p.type(this.elementType)}${spaceText(p, this.memorySpace)}>`;
  }
}

/** The element type of a shaped type; any other type is its own. */
export function elementTypeOf(type: Type): Type {
  return type instanceof ShapedType ? type.elementType : type;
}

/** `element` in the container that `like` has, if it has one: the type of a comparison of `like`s, for `i1`. */
export function shapedLike(like: Type, element: Type): Type {
  return like instanceof ShapedType ? like.withElementType(element) : element;
}

/** Whether two types could have one shape at run time. Two types without a shape do. */
export function haveCompatibleShapes(a: Type, b: Type): boolean {
  if (!(a instanceof ShapedType && b instanceof ShapedType))
    return !(a instanceof ShapedType || b instanceof ShapedType);
  if (!(a instanceof RankedType && b instanceof RankedType)) return true;
  return (
    a.rank === b.rank && a.shape.every((size, i) => size === b.shape[i] || size === DYNAMIC || b.shape[i] === DYNAMIC)
  );
}
