import { arith, complex, func, llvm, math } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  type FloatType,
  IntegerType,
  i1,
  type Operation,
  type Type,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { acos, acosh, asin, atanh, integerPower, rotated } from "./complex-functions.ts";

type Expansion = (b: Builder, args: readonly Value[], result: Type) => Value;

const unary =
  (build: (b: Builder, x: Value) => Value): Expansion =>
  (b, [x]) =>
    build(b, x);

/** `x - floor(x / y) * y`, from the exact remainder. */
function modulo(b: Builder, [x, y]: readonly Value[]): Value {
  const [remainder, zero] = [arith.remf(b, x, y), arith.constant(b, x.type, 0)];
  const hasOtherSign = arith.xori(b, arith.cmpf(b, "olt", remainder, zero), arith.cmpf(b, "olt", y, zero));
  return arith.select(
    b,
    arith.andi(b, hasOtherSign, arith.cmpf(b, "one", remainder, zero)),
    arith.addf(b, remainder, y),
    remainder,
  );
}

/** The external functions that std has ops for, with the number of arguments that each takes. */
const EXPANSIONS: readonly (readonly [RegExp, number, Expansion])[] = [
  [/^cabsf?$/, 1, unary(complex.abs)],
  [/^csqrtf?$/, 1, unary(complex.sqrt)],
  [/^cexpf?$/, 1, unary(complex.exp)],
  [/^clogf?$/, 1, unary(complex.log)],
  [/^csinf?$/, 1, unary(complex.sin)],
  [/^ccosf?$/, 1, unary(complex.cos)],
  [/^ctanf?$/, 1, unary(complex.tan)],
  [/^ctanhf?$/, 1, unary(complex.tanh)],
  [/^csinhf?$/, 1, unary(rotated(complex.sin, true))],
  [/^ccoshf?$/, 1, unary(rotated(complex.cos, false))],
  [/^casinf?$/, 1, unary(asin)],
  [/^cacosf?$/, 1, unary(acos)],
  [/^catanf?$/, 1, unary(rotated(atanh, true))],
  [/^casinhf?$/, 1, unary(rotated(asin, true))],
  [/^cacoshf?$/, 1, unary(acosh)],
  [/^catanhf?$/, 1, unary(atanh)],
  [/^cpowf?$/, 2, (b, [x, y]) => complex.pow(b, x, y)],
  [/^__div[sd]c3$/, 4, (b, [p, q, r, s]) => complex.div(b, complex.create(b, p, q), complex.create(b, r, s))],
  [/^llvm\.trunc\./, 1, unary(math.trunc)],
  [/^llvm\.lround\./, 1, (b, [x], result) => arith.convert(b, math.round(b, x), result)],
  [/^_FortranAModReal[48]$/, 4, (b, [x, y]) => arith.remf(b, x, y)],
  [/^_FortranAModuloReal[48]$/, 4, modulo],
];

/** The test of `llvm.intr.is.fpclass`. Its bits are the two NaNs, then the classes from -Inf up to +Inf. */
function isOfClass(b: Builder, x: Value<FloatType>, classes: number): Value {
  const bits = arith.bitcast(b, x, IntegerType.get(x.type.width));
  const isNegative = arith.cmpi(b, "slt", bits, arith.constant(b, bits.type, 0));
  const [isZero, isNormal, isUnordered] = [
    arith.cmpf(b, "oeq", x, arith.constant(b, x.type, 0)),
    math.isnormal(b, x),
    math.isnan(b, x),
  ];
  const isSubnormal = arith.andi(b, math.isfinite(b, x), arith.not(b, arith.ori(b, isZero, isNormal)));
  const magnitudes = [math.isinf(b, x), isNormal, isSubnormal, isZero];
  const tests = [
    isUnordered,
    isUnordered,
    ...magnitudes.map((test) => arith.andi(b, test, isNegative)),
    ...magnitudes.toReversed().map((test) => arith.andi(b, test, arith.not(b, isNegative))),
  ];
  return tests
    .filter((_, bit) => (classes >> bit) & 1)
    .reduce((any, test) => arith.ori(b, any, test), arith.constant(b, i1, 0));
}

/** Replaces calls of the C library and LLVM's intrinsics with the std ops that do the same. */
export function expandLibraryCalls(module: Operation): void {
  const defined = new Set(collect(module, func.Func).flatMap(({ sym_name, body }) => (body.isEmpty ? [] : sym_name)));
  walk(module, (op) => {
    const [call, test] = [fir.Call.match(op), llvm.IsFPClass.match(op)];
    if (test) op.replaceWith([isOfClass(Builder.before(op), test.in, test.bit)]);
    else if (llvm.Round.is(op)) op.replaceWith([math.round(Builder.before(op), op.operand(0))]);
    else if (complex.Powi.is(op)) op.replaceWith([integerPower(Builder.before(op), op.operand(0), op.operand(1))]);
    const name = call?.callee;
    if (!name || call.results.length !== 1 || defined.has(name)) return;
    const expand = EXPANSIONS.find(([names, count]) => count === call.args.length && names.test(name))?.[2];
    if (expand) op.replaceWith([expand(Builder.before(op), call.args, call.results[0].type)]);
  });
}
