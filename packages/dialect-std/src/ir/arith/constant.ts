import {
  AnyType,
  AnyTypedAttribute,
  type Attribute,
  type Builder,
  ConstantLike,
  constantOf,
  DenseElementsAttr,
  defineOp,
  elementTypeOf,
  FloatAttr,
  FloatType,
  IntegerAttr,
  IntegerType,
  i1,
  indexType,
  isElementsAttr,
  isScalar,
  type RankedType,
  type ScalarAttr,
  type ScalarType,
  ShapedType,
  TensorType,
  TerraceError,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";

/** Why `arith.constant` cannot hold an attribute. */
function objection(value: Attribute): string | undefined {
  const { type } = value;
  if (type instanceof IntegerType && type.signedness !== "signless") return `expects a signless integer, got ${type}`;
  if (!(value instanceof IntegerAttr || value instanceof FloatAttr || isElementsAttr(value))) {
    return `expects an integer, a float or elements, got ${value}`;
  }
  if (type instanceof VectorType && type.isScalable && !(value instanceof DenseElementsAttr && value.isSplat)) {
    return "expects all elements of a scalable vector to be equal";
  }
  return undefined;
}

export const Constant = defineOp("arith.constant", {
  summary: "A constant number, vector or tensor.",
  attributes: { value: AnyTypedAttribute },
  results: { result: AnyType },
  traits: [ConstantLike],
  format: "attr-dict $value",
  inferResultTypes: ({ value }) => [value.type],
  resultNames({ value }) {
    if (!(value instanceof IntegerAttr)) return "cst";
    if (value.type === i1) return String(value.value !== 0n);
    return value.type === indexType ? `c${value.value}` : `c${value.value}_${value.type}`;
  },
  verify({ value }, op) {
    const message = objection(value);
    if (message) throw op.error(message);
  },
  fold: ({ value }) => value,
});

export function materializeConstant(b: Builder, value: Attribute, type: Type): Value | undefined {
  return value.type === type && !objection(value) && hasType(value) ? b.create(Constant, { value }).result : undefined;
}

function hasType(value: Attribute): value is Attribute & { type: Type } {
  return value.type !== undefined;
}

/** A number of a scalar type. Integers wrap, and floats round once. */
export function scalarAttr(type: ScalarType, value: number | bigint | boolean): ScalarAttr {
  if (!(type instanceof FloatType)) return IntegerAttr.get(type, BigInt(value));
  if (typeof value !== "bigint") return FloatAttr.get(type, Number(value));
  return FloatAttr.fromBits(type, type.format.fromRatio(value < 0n, value < 0n ? -value : value, 1n));
}

/** The constant of `type` whose every element is `value`. Nothing where the type has no dense constants. */
export function splatAttr(
  type: Type,
  value: number | bigint | boolean | ScalarAttr,
): ScalarAttr | DenseElementsAttr | undefined {
  const element = elementTypeOf(type);
  if (!isScalar(element)) return undefined;
  const scalar = typeof value === "object" ? value : scalarAttr(element, value);
  if (!(type instanceof ShapedType)) return scalar;
  return holdsConstants(type) ? DenseElementsAttr.get(type, [scalar]) : undefined;
}

export function holdsConstants(type: Type): type is RankedType {
  return type instanceof VectorType || (type instanceof TensorType && type.hasStaticShape && !type.encoding);
}

/** The number that a constant is, or that all its elements are. */
export function splatOf(attribute: Attribute | undefined): ScalarAttr | undefined {
  if (attribute instanceof IntegerAttr || attribute instanceof FloatAttr) return attribute;
  return attribute instanceof DenseElementsAttr ? attribute.splatValue : undefined;
}

/** The signed integer that a constant is, or that all its elements are. `true` is -1. */
export function integerOf(attribute: Attribute | undefined): bigint | undefined {
  const scalar = splatOf(attribute);
  return scalar instanceof IntegerAttr ? scalar.value : undefined;
}

/** The signed integer that a value is known to be, in every element. `true` is -1. */
export function constantInteger(value: Value): bigint | undefined {
  return integerOf(constantOf(value));
}

/** A number of `type`, or a vector or tensor filled with it. */
export function constant(b: Builder, type: Type, value: number | bigint | boolean | ScalarAttr): Value {
  const attribute = splatAttr(type, value);
  if (!attribute) throw new TerraceError(`'arith.constant' cannot make a number of type ${type}`, b.location);
  return b.create(Constant, { value: attribute }).result;
}

/** A constant of type `index`. */
export function index(b: Builder, value: number | bigint): Value {
  return constant(b, indexType, value);
}
