import {
  type AnyOpDefinition,
  applyPatterns,
  type Builder,
  ComplexType,
  type ConversionPattern,
  conversion,
  definePass,
  findOp,
  IntegerType,
  type Operation,
  type Pattern,
  pattern,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";
import * as complex from "../../ir/complex/index.ts";
import { type Mask, real, Term } from "../../ir/math/functions/formula.ts";
import { bitsOf } from "../arith/narrow-floats.ts";
import { Routines } from "../arith/routines.ts";
import { Emitter } from "../math/emitter.ts";
import * as formulas from "./formulas.ts";

type Formula = (e: Emitter, ...operands: formulas.Complex[]) => formulas.Complex | Term;

/** An integer operand stands for a real number. */
function emitFormula(b: Builder, formula: Formula, operands: readonly Value[]): Value {
  const part = operands[0].as(ComplexType).type.elementType;
  const e = new Emitter(b, part);
  const inputs = operands.map(
    (z): formulas.Complex =>
      z.is(ComplexType)
        ? [e.input(complex.re(b, z)), e.input(complex.im(b, z))]
        : [e.input(arith.sitofp(b, z, part)), real(0)],
  );
  const result = formula(e, ...inputs);
  return result instanceof Term ? e.emit(result) : complex.create(b, e.emit(result[0]), e.emit(result[1]));
}

const equal = ([a, b]: formulas.Complex, [c, d]: formulas.Complex): Mask => a.equals(c).and(b.equals(d));

const IN_PLACE: readonly (readonly [AnyOpDefinition, Formula])[] = [
  [complex.Add, (_, z, w) => formulas.add(z, w)],
  [complex.Sub, (_, z, w) => formulas.sub(z, w)],
  [complex.Mul, (_, z, w) => formulas.mul(z, w)],
  [complex.Neg, (_, z) => formulas.neg(z)],
  [complex.Conj, (_, z) => formulas.conj(z)],
  [complex.Equal, (_, z, w) => equal(z, w)],
  [complex.NotEqual, (_, z, w) => equal(z, w).not()],
  [complex.Abs, formulas.abs],
  [complex.Angle, formulas.angle],
];

const AS_ROUTINES: readonly (readonly [AnyOpDefinition, Formula])[] = [
  [complex.Div, (_, z, w) => formulas.div(z, w)],
  [complex.Sign, formulas.sign],
  [complex.Sqrt, formulas.sqrt],
  [complex.Rsqrt, formulas.rsqrt],
  [complex.Exp, formulas.exp],
  [complex.Expm1, formulas.expm1],
  [complex.Log, formulas.log],
  [complex.Log1p, formulas.log1p],
  [complex.Sin, formulas.sin],
  [complex.Cos, formulas.cos],
  [complex.Tan, formulas.tan],
  [complex.Tanh, formulas.tanh],
  [complex.Pow, formulas.pow],
  [complex.Powi, formulas.pow],
  [complex.Atan2, formulas.atan2],
];

const bitcast = pattern(complex.Bitcast, ({ operand, result: { type } }, b) => {
  if (operand.type === type) return operand;
  const whole = IntegerType.get(widthOf(type instanceof ComplexType ? operand.type : type));
  const half = arith.constant(b, whole, whole.width / 2);
  if (type instanceof ComplexType) {
    const bits = bitsOf(b, operand);
    const part = (word: Value): Value =>
      arith.bitcast(b, arith.trunci(b, word, IntegerType.get(whole.width / 2)), type.elementType);
    return complex.create(b, part(bits), part(arith.shrui(b, bits, half)));
  }
  const [low, high] = [complex.re, complex.im].map((part) => arith.extui(b, bitsOf(b, part(b, operand)), whole));
  return arith.bitcast(b, arith.ori(b, low, arith.shli(b, high, half)), type);
});

function arithmetic(routines: Routines): Pattern[] {
  const expand = (definition: AnyOpDefinition, rewrite: (op: Operation, b: Builder) => Value): Pattern =>
    pattern(definition, ({ operation }, b) => rewrite(operation, b));
  return [
    ...IN_PLACE.map(([definition, formula]) => expand(definition, (op, b) => emitFormula(b, formula, op.operands))),
    ...AS_ROUTINES.map(([definition, formula]) =>
      expand(definition, (op) => routines.call(op, (b, ...operands) => emitFormula(b, formula, operands))),
    ),
    bitcast,
  ];
}

/** For any conversion that makes a complex number its two parts. */
export const complexParts: readonly ConversionPattern[] = [
  conversion(complex.Create, (op, _, c) => c.types(op.complex.type).length === 2 && [[op.real, op.imaginary]]),
  conversion(complex.Re, (op, _, c) => c.types(op.complex.type).length === 2 && c.parts(op.complex)[0]),
  conversion(complex.Im, (op, _, c) => c.types(op.complex.type).length === 2 && c.parts(op.complex)[1]),
  conversion(complex.Constant, ({ value, complex: { type } }, b, c) => {
    return c.types(type).length === 2 && [value.elements.map((part) => b.constant(part, type.elementType))];
  }),
];

export const lowerComplex = definePass({
  name: "lower-complex",
  summary: "Does complex arithmetic on real and imaginary parts, leaving only `create`, `re`, `im` and constants.",
  run(op) {
    if (findOp(op, (each) => each.definition.dialect === "complex"))
      applyPatterns(op, arithmetic(new Routines()), { fold: false });
  },
});
