import { arith, complex, math } from "@terrace-ir/dialect-std";
import {
  type AnyOpDefinition,
  type Builder,
  ComplexType,
  defineEnumAttribute,
  enumeration,
  FloatAttr,
  FloatType,
  IntegerType,
  i1,
  indexType,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";

// The bodies of named ops show in their generic form, so nothing here folds.

function emit(b: Builder, definition: AnyOpDefinition, operands: readonly Value[], type = operands[0].type): Value {
  return b.createFlat(definition, operands, [type]).results[0];
}

export function floatConstant(b: Builder, type: FloatType, value: number): Value {
  return b.create(arith.Constant, { value: FloatAttr.get(type, value) }).result;
}

export type Signedness = "cast_signed" | "cast_unsigned";

/** Converts a number to another type, as named ops convert their inputs to the type of their output. */
export function convert(b: Builder, x: Value, to: Type, signedness: Signedness = "cast_signed"): Value {
  const from = x.type;
  const by = (signed: AnyOpDefinition, unsigned = signed): Value =>
    emit(b, signedness === "cast_signed" ? signed : unsigned, [x], to);
  if (from === to) return x;
  if (to instanceof IntegerType) {
    if (from instanceof FloatType) return by(arith.FPToSI, arith.FPToUI);
    if (from === indexType) return by(arith.IndexCast);
    if (from instanceof IntegerType && from.width < to.width) return by(arith.ExtSI, arith.ExtUI);
    if (from instanceof IntegerType && from.width > to.width) return by(arith.TruncI);
  } else if (to instanceof FloatType) {
    if (from instanceof IntegerType) return by(arith.SIToFP, arith.UIToFP);
    if (from instanceof FloatType && from.width !== to.width)
      return by(from.width < to.width ? arith.ExtF : arith.TruncF);
  } else if (to instanceof ComplexType && to.elementType instanceof FloatType) {
    const part = to.elementType;
    const parts =
      from instanceof ComplexType
        ? [complex.Re, complex.Im].map((take) => emit(b, take, [x], from.elementType)).map((y) => convert(b, y, part))
        : [convert(b, x, part, signedness), floatConstant(b, part, 0)];
    return emit(b, complex.Create, parts, to);
  }
  throw new TerraceError(`a linalg op cannot convert elements of ${from} to ${to}`, b.location);
}

/** A function on elements, with as many operands as it declares parameters after the builder. */
export interface ScalarFunction {
  readonly arity: number;
  apply(b: Builder, ...args: Value[]): Value;
}

function unary(apply: (b: Builder, x: Value<FloatType>) => Value): ScalarFunction {
  return {
    arity: 1,
    apply(b, x) {
      if (x.is(FloatType)) return apply(b, x);
      throw new TerraceError(`this linalg op works on floats, not on ${x.type}`, b.location);
    },
  };
}

type Domain = "complex" | "float" | "integer" | "boolean";

function domainOf(type: Type): Domain | undefined {
  if (type instanceof IntegerType) return type === i1 ? "boolean" : "integer";
  return type instanceof FloatType ? "float" : type instanceof ComplexType ? "complex" : undefined;
}

function binary(ops: Partial<Record<Domain, AnyOpDefinition>>): ScalarFunction {
  return {
    arity: 2,
    apply(b, x, y) {
      const domain = domainOf(x.type);
      const definition = domain && x.type === y.type ? ops[domain] : undefined;
      if (definition) return emit(b, definition, [x, y]);
      const domains = Object.keys(ops).join(" or ");
      throw new TerraceError(`this linalg op needs one ${domains} type, got ${x.type} and ${y.type}`, b.location);
    },
  };
}

const floatOp = (definition: AnyOpDefinition): ScalarFunction => unary((b, x) => emit(b, definition, [x]));

export const UNARY_FUNCTIONS = {
  exp: floatOp(math.Exp),
  log: floatOp(math.Log),
  abs: floatOp(math.AbsF),
  ceil: floatOp(math.Ceil),
  floor: floatOp(math.Floor),
  negf: floatOp(arith.NegF),
  reciprocal: unary((b, x) => emit(b, arith.DivF, [floatConstant(b, x.type, 1), x])),
  round: floatOp(math.Round),
  sqrt: floatOp(math.Sqrt),
  rsqrt: floatOp(math.Rsqrt),
  square: unary((b, x) => emit(b, arith.MulF, [x, x])),
  tanh: floatOp(math.Tanh),
  erf: floatOp(math.Erf),
};

export const BINARY_FUNCTIONS = {
  add: binary({ complex: complex.Add, float: arith.AddF, integer: arith.AddI, boolean: arith.OrI }),
  sub: binary({ complex: complex.Sub, float: arith.SubF, integer: arith.SubI }),
  mul: binary({ complex: complex.Mul, float: arith.MulF, integer: arith.MulI, boolean: arith.AndI }),
  div: binary({ complex: complex.Div, float: arith.DivF, integer: arith.DivSI }),
  div_unsigned: binary({ integer: arith.DivUI }),
  max_signed: binary({ float: arith.MaximumF, integer: arith.MaxSI, boolean: arith.MaxSI }),
  min_signed: binary({ float: arith.MinimumF, integer: arith.MinSI, boolean: arith.MinSI }),
  max_unsigned: binary({ integer: arith.MaxUI }),
  min_unsigned: binary({ integer: arith.MinUI }),
  powf: binary({ float: math.PowF }),
};

const select: ScalarFunction = { arity: 3, apply: (b, test, x, y) => emit(b, arith.Select, [test, x, y], x.type) };

export const FUNCTIONS = { ...UNARY_FUNCTIONS, ...BINARY_FUNCTIONS, select };

function namesOf<Name extends string>(table: Record<Name, ScalarFunction>): Name[] {
  return Object.keys(table).filter((name): name is Name => name in table);
}

export const ElementwiseKind = defineEnumAttribute("linalg.elementwise_kind", {
  summary: "The function that `linalg.elementwise` applies.",
  values: enumeration(namesOf(FUNCTIONS)),
});
export const UnaryFn = defineEnumAttribute("linalg.unary_fn", {
  summary: "A function of one element.",
  values: enumeration(namesOf(UNARY_FUNCTIONS)),
});
export const BinaryFn = defineEnumAttribute("linalg.binary_fn", {
  summary: "A function of two elements.",
  values: enumeration(namesOf(BINARY_FUNCTIONS)),
});
export const TernaryFn = defineEnumAttribute("linalg.ternary_fn", {
  summary: "A function of three elements.",
  values: enumeration(["select"]),
});
export const TypeFn = defineEnumAttribute("linalg.type_fn", {
  summary: "Whether integers count as signed when they are converted.",
  values: enumeration(["cast_signed", "cast_unsigned"]),
});
