// The rules that are the same text in both languages.

import { arith } from "@terrace-ir/dialect-std";
import { f16, f64, IntegerType, type Operation, type Value } from "@terrace-ir/ir-core";
import type { KernelWriter } from "./kernel-writer.ts";
import type { Rule } from "./language.ts";

const typeOf = (op: Operation) => op.results[0].type;

/** The unsigned type that holds an op's result, also where that is an i1. */
function wordOf(op: Operation, w: KernelWriter): string {
  return w.widthOf(typeOf(op)) > 32 ? "u64" : "u32";
}

export const infix =
  (operator: string): Rule =>
  (op, w) =>
    op.operands.map((each) => w.value(each)).join(` ${operator} `);
export const call =
  (name: string): Rule =>
  (op, w) =>
    `${name}(${op.operands.map((each) => w.value(each)).join(", ")})`;

function unsigned(spell: (...operands: string[]) => string): Rule {
  return (op, w) => w.wrap(spell(...op.operands.map((each) => w.unsigned(each))), typeOf(op));
}

function signed(spell: (...operands: string[]) => string): Rule {
  return (op, w) => w.wrap(`${wordOf(op, w)}(${spell(...op.operands.map((each) => w.signed(each)))})`, typeOf(op));
}

function bitwise(operator: string, onBooleans: string): Rule {
  return (op, w) => infix(w.widthOf(typeOf(op)) === 1 ? onBooleans : operator)(op, w);
}

const zeroExtension: Rule = (op, w) => {
  const [value] = op.operands;
  const isSame = w.representation(value.type) === wordOf(op, w);
  const word = isSame ? w.value(value) : `${wordOf(op, w)}(${w.value(value)})`;
  return w.widthOf(typeOf(op)) < w.widthOf(value.type) ? w.wrap(word, typeOf(op)) : word;
};

const signExtension: Rule = (op, w) =>
  (w.widthOf(typeOf(op)) > w.widthOf(op.operand(0).type) ? signed((x) => x) : zeroExtension)(op, w);

const bitcast: Rule = (op, w) => {
  const [from, to] = [op.operand(0).type, typeOf(op)].map((type) => w.representation(type));
  return from === to ? w.value(op.operand(0)) : w.language.bitcast(w.value(op.operand(0)), to);
};

const COMPARISONS: Readonly<Record<string, string>> = { eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=" };

const compareIntegers: Rule = (op, w) => {
  const { predicate, lhs, rhs } = arith.CmpI.view(op);
  const spell = (value: Value): string => (predicate.startsWith("s") ? w.signed(value) : w.unsigned(value));
  return `${spell(lhs)} ${COMPARISONS[predicate.slice(-2)]} ${spell(rhs)}`;
};

const compareFloats: Rule = (op, w) => {
  const { predicate, lhs, rhs } = arith.CmpF.view(op);
  const [x, y] = [w.value(lhs), w.value(rhs)];
  const unordered = `is_nan(${x}) || is_nan(${y})`;
  const special = {
    true: "true",
    false: "false",
    uno: unordered,
    ord: `!(${unordered})`,
    one: `(${x} < ${y}) || (${x} > ${y})`,
  };
  const relation = `${x} ${COMPARISONS[predicate.slice(1)]} ${y}`;
  return (
    new Map(Object.entries(special)).get(predicate) ??
    (predicate.startsWith("u") ? `${unordered} || (${relation})` : relation)
  );
};

const convertFloat: Rule = (op, w) => {
  const [value] = op.operands;
  if (typeOf(op) === f16) return `${value.type === f64 ? "f64" : "f32"}_to_f16(${w.value(value)})`;
  return `${w.representation(typeOf(op))}(${value.type === f16 ? `f16_to_f32(${w.value(value)})` : w.value(value)})`;
};

function toInteger(isSigned: boolean): Rule {
  return (op, w) => {
    const [word, value] = [wordOf(op, w), w.value(op.operand(0))];
    return w.wrap(isSigned ? `${word}(${word.replace("u", "i")}(${value}))` : `${word}(${value})`, typeOf(op));
  };
}

/** Counts the bits of a word, given how many of them lie above the type's width. */
function counting(spell: (word: string, spare: number, width: number) => string): Rule {
  return (op, w) => {
    const width = w.widthOf(typeOf(op));
    return w.wrap(
      `${wordOf(op, w)}(${spell(w.unsigned(op.operand(0)), (width > 32 ? 64 : 32) - width, width)})`,
      typeOf(op),
    );
  };
}

export const commonRules: Readonly<Record<string, Rule | undefined>> = {
  "arith.addi": unsigned((x, y) => `${x} + ${y}`),
  "arith.subi": unsigned((x, y) => `${x} - ${y}`),
  "arith.muli": unsigned((x, y) => `${x} * ${y}`),
  "arith.divui": unsigned((x, y) => `${x} / ${y}`),
  "arith.remui": unsigned((x, y) => `${x} % ${y}`),
  "arith.shli": unsigned((x, y) => `${x} << ${y}`),
  "arith.shrui": unsigned((x, y) => `${x} >> ${y}`),
  "arith.minui": unsigned((x, y) => `min(${x}, ${y})`),
  "arith.maxui": unsigned((x, y) => `max(${x}, ${y})`),
  "arith.divsi": signed((x, y) => `${x} / ${y}`),
  "arith.remsi": signed((x, y) => `${x} % ${y}`),
  "arith.minsi": signed((x, y) => `min(${x}, ${y})`),
  "arith.maxsi": signed((x, y) => `max(${x}, ${y})`),
  "arith.shrsi": (op, w) => signed((x) => `${x} >> ${w.unsigned(op.operand(1))}`)(op, w),
  "arith.andi": bitwise("&", "&&"),
  "arith.ori": bitwise("|", "||"),
  "arith.xori": bitwise("^", "!="),
  "arith.cmpi": compareIntegers,
  "arith.extui": zeroExtension,
  "arith.trunci": zeroExtension,
  "arith.index_castui": zeroExtension,
  "arith.extsi": signExtension,
  "arith.index_cast": signExtension,
  "arith.bitcast": bitcast,
  "builtin.unrealized_conversion_cast": (op, w) => {
    const types = [...op.operands, ...op.results].map(({ type }) => type);
    if (
      types.length !== 2 ||
      !types.every((type) => type instanceof IntegerType) ||
      types[0].width !== types[1].width
    ) {
      throw op.error(`cannot be compiled for ${w.capabilities.name}`);
    }
    return w.value(op.operand(0));
  },
  "arith.select": (op, w) => w.language.select(w.value(op.operand(0)), w.value(op.operand(1)), w.value(op.operand(2))),
  "arith.addf": infix("+"),
  "arith.subf": infix("-"),
  "arith.mulf": infix("*"),
  "arith.divf": infix("/"),
  "arith.negf": (op, w) => `-${w.value(op.operand(0))}`,
  "arith.minimumf": call("minimum"),
  "arith.maximumf": call("maximum"),
  "arith.cmpf": compareFloats,
  "arith.extf": convertFloat,
  "arith.truncf": convertFloat,
  "arith.sitofp": (op, w) => `${w.representation(typeOf(op))}(${w.signed(op.operand(0))})`,
  "arith.uitofp": (op, w) => `${w.representation(typeOf(op))}(${w.unsigned(op.operand(0))})`,
  "arith.fptosi": toInteger(true),
  "arith.fptoui": toInteger(false),
  "math.absi": signed((x) => `abs(${x})`),
  "math.ctpop": counting((word) => `countOneBits(${word})`),
  "math.ctlz": counting((word, spare) => `countLeadingZeros(${word}) - ${spare}u`),
  "math.cttz": counting((word, _, width) => `min(countTrailingZeros(${word}), ${width}u)`),
};

/** The math ops that have a function of the same name in both languages. */
// biome-ignore format: by family
export const NAMED_FUNCTIONS: readonly string[] = [
  "sqrt", "ceil", "floor", "trunc", "fma", "copysign",
  "exp", "exp2", "expm1", "sinh", "cosh", "tanh",
  "log", "log2", "log10", "log1p", "asinh", "acosh", "atanh", "cbrt",
  "sin", "cos", "tan", "asin", "acos", "atan", "atan2",
  "erf", "erfc",
];
