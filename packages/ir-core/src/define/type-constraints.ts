import {
  MemRefType,
  RankedType,
  ShapedType,
  TensorType,
  UnrankedMemRefType,
  UnrankedTensorType,
  VectorType,
} from "../builtin/shaped-types.ts";
import { Type } from "../builtin/type.ts";
import { ComplexType, FloatType, type IndexType, IntegerType, indexType } from "../builtin/types.ts";
import type { TypeClass } from "../ir/value.ts";

/** A set of types that an operand or a result may have. */
export interface TypeConstraint<T extends Type = Type> {
  /** Completes "must be ...". */
  readonly summary: string;
  is(type: Type): type is T;
}

/** A constraint, or the one type that is allowed. */
export type TypeSpec<T extends Type = Type> = T | TypeConstraint<T>;

export type TypeOf<Spec> = Spec extends Type ? Spec : Spec extends TypeConstraint<infer T> ? T : never;

export function typeConstraint<T extends Type = Type>(summary: string, is: (type: Type) => boolean): TypeConstraint<T> {
  return { summary, is: is as TypeConstraint<T>["is"] };
}

export function accepts(spec: TypeSpec, type: Type): boolean {
  return spec instanceof Type ? spec === type : spec.is(type);
}

export function summaryOf(spec: TypeSpec): string {
  return spec instanceof Type ? String(spec) : spec.summary;
}

/** One type that several fields share. A format spells it once, and builders infer results from it. */
export class TypeVariable<T extends Type = Type> implements TypeConstraint<T> {
  readonly summary: string;
  readonly is: (type: Type) => type is T;

  constructor(readonly constraint: TypeConstraint<T>) {
    this.summary = constraint.summary;
    this.is = constraint.is.bind(constraint) as TypeConstraint<T>["is"];
  }
}

export function typeVariable<T extends Type>(constraint: TypeConstraint<T>): TypeVariable<T> {
  return new TypeVariable(constraint);
}

/** A type that follows from a type variable. */
export class DerivedType<T extends Type = Type> implements TypeConstraint<T> {
  constructor(
    readonly variable: TypeVariable,
    readonly summary: string,
    readonly derive: (type: any) => T,
  ) {}

  is(_type: Type): _type is T {
    return true;
  }
}

/** The type variable that a field's type is, or follows from. */
export function variableOf(spec: TypeSpec): TypeVariable | undefined {
  return spec instanceof DerivedType ? spec.variable : spec instanceof TypeVariable ? spec : undefined;
}

/** `derivedType(M, "the memref's element type", (memref) => memref.elementType)` */
export function derivedType<From extends Type, T extends Type>(
  variable: TypeVariable<From>,
  summary: string,
  derive: (type: From) => T,
): TypeConstraint<T> {
  return new DerivedType(variable, summary, derive);
}

export function anyOf<const Specs extends readonly TypeSpec[]>(...specs: Specs): TypeConstraint<TypeOf<Specs[number]>> {
  return typeConstraint(specs.map(summaryOf).join(" or "), (type) => {
    for (const spec of specs) if (accepts(spec, type)) return true;
    return false;
  });
}

/** Narrows a constraint: `where(AnyVector, "a 1-D vector", (vector) => vector.rank === 1)`. */
export function where<T extends Type>(
  base: TypeConstraint<T>,
  summary: string,
  condition: (type: T) => boolean,
): TypeConstraint<T> {
  return typeConstraint(summary, (type) => base.is(type) && condition(type));
}

/** A shaped type with certain elements: `containerOf(AnyVector, AnyFloat)`. */
export function containerOf<T extends ShapedType>(container: TypeConstraint<T>, element: TypeSpec): TypeConstraint<T> {
  return where(container, `${container.summary} of ${summaryOf(element)}`, (type) =>
    accepts(element, type.elementType),
  );
}

/** A scalar, or a vector or tensor of such scalars. */
export function scalarOrContainer(element: TypeSpec): TypeConstraint {
  return typeConstraint(`${summaryOf(element)}, or a vector or tensor of such`, (type) => {
    const isContainer = type instanceof VectorType || type instanceof TensorType || type instanceof UnrankedTensorType;
    return accepts(element, isContainer ? type.elementType : type);
  });
}

function instances<T extends Type>(summary: string, kind: TypeClass<T>): TypeConstraint<T> {
  return typeConstraint(summary, (type) => kind[Symbol.hasInstance](type));
}

export const AnyType: TypeConstraint = typeConstraint("any type", () => true);
export const AnyInteger: TypeConstraint<IntegerType> = instances("an integer", IntegerType);
export const AnySignlessInteger: TypeConstraint<IntegerType> = where(
  AnyInteger,
  "a signless integer",
  (type) => type.signedness === "signless",
);
export const AnySignlessIntegerOrIndex: TypeConstraint<IntegerType | IndexType> = anyOf(AnySignlessInteger, indexType);
export const AnyFloat: TypeConstraint<FloatType> = instances("a float", FloatType);
export const AnyComplex: TypeConstraint<ComplexType> = instances("a complex number", ComplexType);
export const AnyShaped: TypeConstraint<ShapedType> = instances("a shaped type", ShapedType);
export const AnyRanked: TypeConstraint<RankedType> = instances("a ranked shaped type", RankedType);
export const AnyVector: TypeConstraint<VectorType> = instances("a vector", VectorType);
/** A ranked tensor. */
export const AnyTensor: TypeConstraint<TensorType> = instances("a ranked tensor", TensorType);
export const AnyUnrankedTensor: TypeConstraint<UnrankedTensorType> = instances(
  "an unranked tensor",
  UnrankedTensorType,
);
/** A ranked memref. */
export const AnyMemRef: TypeConstraint<MemRefType> = instances("a ranked memref", MemRefType);
export const AnyUnrankedMemRef: TypeConstraint<UnrankedMemRefType> = instances(
  "an unranked memref",
  UnrankedMemRefType,
);
