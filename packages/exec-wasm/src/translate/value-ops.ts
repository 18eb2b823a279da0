import { arith, llvm, ub } from "@terrace-ir/dialect-std";
import {
  type Attribute,
  DenseElementsAttr,
  FloatAttr,
  IntegerAttr,
  isElementsAttr,
  type Operation,
  toDenseElements,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import { type Code, site } from "../binary/code.ts";
import { type Frame, type Rules, rule } from "./frame.ts";
import { extractLane, fromLanes } from "./lanes.ts";
import { scalarConstant, scalarOf, vectorConstant, vectorOf, zeroOf } from "./representation.ts";
import { type ScalarRule, scalarRules } from "./scalar-rules.ts";
import { floatShapeOf, simdRules } from "./simd-rules.ts";

function constant(op: Operation, value: Attribute, frame: Frame): Code {
  const [result] = op.results;
  if (value instanceof IntegerAttr || value instanceof FloatAttr) {
    const bits = value instanceof FloatAttr ? value.bits : value.value;
    return frame.inline(result, scalarConstant(scalarOf(result.type), bits));
  }
  const elements = isElementsAttr(value) ? toDenseElements(value) : undefined;
  if (!(elements instanceof DenseElementsAttr)) throw op.error(`cannot run with the value ${value}`);
  const { data } = elements;
  // Unlike a scalar, a vector takes several instructions to make, so it is made once.
  return frame.define(
    result,
    vectorConstant(vectorOf(result.type), (lane) => data.bits(lane % data.length)),
  );
}

/** `x * y + z` or `z - x * y` on vectors as one instruction, where that is allowed and the engine has it. */
function fusedMultiplyAdd(op: Operation, frame: Frame): Code | undefined {
  if (!frame.module.options.fusesMultiplyAdd) return undefined;
  const { relaxed_madd, relaxed_nmadd } = floatShapeOf(vectorOf(op.results[0].type)).has;
  if (op.name === "math.fma") return relaxed_madd(...frame.readAll(op.operands));
  if (!arith.AddF.is(op) && !arith.SubF.is(op)) return undefined;
  const factorsOf = (value: Value): Code[] | undefined => {
    const product = arith.MulF.producing(value)?.operation;
    return product && product.block === op.block ? frame.readAll(product.operands) : undefined;
  };
  const [lhs, rhs] = op.operands;
  const [left, right] = [factorsOf(lhs), factorsOf(rhs)];
  if (right) return (arith.AddF.is(op) ? relaxed_madd : relaxed_nmadd)(...right, frame.read(lhs));
  return left && arith.AddF.is(op) ? relaxed_madd(...left, frame.read(rhs)) : undefined;
}

const MAY_TRAP = /^arith\.(div|rem)[su]i$/;

function elementwise(op: Operation, frame: Frame, scalarRule: ScalarRule): Code {
  const { operands } = op;
  const [result] = op.results;
  const source = operands[operands.length - 1].type;
  const codes = frame.readAll(operands);
  const onScalars = (scalars: readonly Code[]): Code =>
    scalarRule(scalars, scalarOf(source), scalarOf(result.type), op);
  if (!result.is(VectorType)) return frame.define(result, onScalars(codes));

  const to = vectorOf(result.type);
  const code =
    fusedMultiplyAdd(op, frame) ??
    simdRules[op.name]?.(codes, vectorOf(source), to, { op, read: frame.read }) ??
    fromLanes(to, (lane) => onScalars(operands.map(({ type }, i) => extractLane(codes[i], vectorOf(type), lane))));
  return frame.define(result, code);
}

export const valueRules: Rules = [
  ...Object.entries(scalarRules).map(([name, scalarRule]): Rules[number] => [
    name,
    MAY_TRAP.test(name)
      ? (op, frame) => [site(op.location), elementwise(op, frame, scalarRule)]
      : (op, frame) => elementwise(op, frame, scalarRule),
  ]),
  rule(arith.Constant, ({ operation, value }, frame) => constant(operation, value, frame)),
  rule(llvm.Constant, ({ operation, value }, frame) => constant(operation, value, frame)),
  rule(llvm.Zero, ({ res }, frame) => frame.inline(res, zeroOf(res.type))),
  rule(ub.Poison, ({ result }, frame) => frame.inline(result, zeroOf(result.type))),
];
