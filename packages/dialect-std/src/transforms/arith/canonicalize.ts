import {
  type Builder,
  ConstantLike,
  IntegerType,
  i1,
  type OpDefinition,
  type Pattern,
  pattern,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { invertPredicate } from "../../ir/arith/comparisons.ts";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";

type Operands = { readonly lhs: Value; readonly rhs: Value };

const isConstant = (value: Value): boolean => value.definingOp?.hasTrait(ConstantLike) ?? false;

/** `(x op c) op d` is `x op (c op d)`. Overflow flags do not survive it. */
export function mergeConstants(definition: OpDefinition<Operands, Operands>): Pattern {
  return pattern(definition, ({ lhs, rhs }, b) => {
    const inner = definition.producing(lhs);
    if (!inner || arith.constantInteger(rhs) === undefined || arith.constantInteger(inner.rhs) === undefined)
      return false;
    return b.value(definition, { lhs: inner.lhs, rhs: b.value(definition, { lhs: inner.rhs, rhs }) });
  });
}

/** A sum or difference with a constant, as `sign * term + offset`. */
function offsetForm(value: Value): { sign: bigint; term: Value; offset: bigint } | undefined {
  const op = arith.AddI.producing(value) ?? arith.SubI.producing(value);
  if (!op) return undefined;
  const sign = arith.AddI.is(op.operation) ? 1n : -1n;
  const [left, right] = [op.lhs, op.rhs].map(arith.constantInteger);
  if (right !== undefined) return { sign: 1n, term: op.lhs, offset: sign * right };
  return left === undefined ? undefined : { sign, term: op.rhs, offset: left };
}

function mergeOffsets({ result }: { readonly result: Value }, b: Builder): Value | undefined {
  const outer = offsetForm(result);
  const inner = outer && offsetForm(outer.term);
  if (!outer || !inner || !arith.splatAttr(result.type, 0)) return undefined;
  const offset = arith.constant(b, result.type, outer.sign * inner.offset + outer.offset);
  return outer.sign === inner.sign ? arith.addi(b, inner.term, offset) : arith.subi(b, offset, inner.term);
}

/** `x` where a value is `x op -1`. */
function withAllOnes(definition: OpDefinition<Operands, never>, value: Value): Value | undefined {
  const op = definition.producing(value);
  return op && arith.constantInteger(op.rhs) === -1n ? op.lhs : undefined;
}

const EXTENSIONS = [arith.ExtUI, arith.ExtSI];

/** The narrow operands, where both are widened alike from one type. */
function narrowOperands({ lhs, rhs }: Operands) {
  const extension = EXTENSIONS.find((each) => each.is(lhs.definingOp));
  const [left, right] = [extension?.producing(lhs)?.in, extension?.producing(rhs)?.in];
  return extension && left && right?.type === left.type ? { extension, lhs: left, rhs: right } : undefined;
}

const integerArithmetic = [
  pattern(arith.AddI, mergeOffsets),
  pattern(arith.SubI, mergeOffsets),
  ...[arith.MulI, arith.AndI, arith.OrI, arith.XOrI, arith.MaxSI, arith.MaxUI, arith.MinSI, arith.MinUI].map(
    mergeConstants,
  ),
  pattern(arith.AddI, ({ lhs, rhs }, b) => {
    const [left, right] = [withAllOnes(arith.MulI, lhs), withAllOnes(arith.MulI, rhs)];
    return right ? arith.subi(b, lhs, right) : left && arith.subi(b, rhs, left);
  }),
  ...[arith.AndI, arith.OrI, arith.XOrI].map((definition) =>
    pattern(definition, (op, b) => {
      const narrow = narrowOperands(op);
      return narrow && b.value(narrow.extension, { in: b.value(definition, narrow), out: op.result.type });
    }),
  ),
  pattern(arith.AddUIExtended, ({ lhs, rhs, sum, overflow }, b) => {
    if (overflow.isUsed) return false;
    sum.replaceAllUsesWith(arith.addi(b, lhs, rhs));
    return true;
  }),
  ...[arith.MulSIExtended, arith.MulUIExtended].map((definition) =>
    pattern(definition, ({ lhs, rhs, high }, b) => {
      const low = high.isUsed ? undefined : arith.muli(b, lhs, rhs);
      return low && [low, low];
    }),
  ),
];

const comparisons = [
  pattern(arith.CmpI, ({ predicate, lhs, rhs }, b) => {
    return isConstant(lhs) && !isConstant(rhs) && arith.cmpi(b, arith.swapPredicate(predicate), rhs, lhs);
  }),
  pattern(arith.CmpI, (op, b) => {
    const narrow = op.predicate === "eq" || op.predicate === "ne" ? narrowOperands(op) : undefined;
    return narrow && arith.cmpi(b, op.predicate, narrow.lhs, narrow.rhs);
  }),
  pattern(arith.CmpI, ({ predicate, lhs, rhs, result }) => {
    const source = (arith.ExtUI.producing(lhs) ?? arith.ExtSI.producing(lhs))?.in;
    return predicate === "ne" && source?.type === result.type && arith.constantInteger(rhs) === 0n && source;
  }),
  pattern(arith.XOrI, ({ result }, b) => {
    const negated = arith.CmpI.producing(withAllOnes(arith.XOrI, result));
    return negated && arith.cmpi(b, invertPredicate(negated.predicate), negated.lhs, negated.rhs);
  }),
];

const selections = [
  pattern(arith.Select, ({ condition, true_value, false_value }, b) => {
    const opposite = withAllOnes(arith.XOrI, condition);
    return opposite && arith.select(b, opposite, false_value, true_value);
  }),
  pattern(arith.Select, ({ condition, true_value, false_value }, b) => {
    const [first, second] = [true_value, false_value].map((arm) => arith.Select.producing(arm));
    if (first?.condition === condition) return arith.select(b, condition, first.true_value, false_value);
    return second?.condition === condition && arith.select(b, condition, true_value, second.false_value);
  }),
  pattern(arith.Select, ({ condition, true_value, false_value, result }, b) => {
    if (condition.type !== i1 || !result.is(IntegerType)) return false;
    const arms = [true_value, false_value].map((arm) => arith.constantInteger(arm) ?? 2n);
    const bits = arms.map((arm) => BigInt.asUintN(result.type.width, arm)).join();
    if (arms.includes(2n) || (bits !== "1,0" && bits !== "0,1")) return false;
    return arith.extui(b, bits === "1,0" ? condition : arith.not(b, condition), result.type);
  }),
];

type Cast = OpDefinition<{ readonly in: Value; readonly out: Value }, { readonly in: Value; readonly out?: Type }>;

/** `outer(inner(x))` is `merged(x)`. */
function chain(outer: Cast, inner: Cast, merged: Cast): Pattern {
  return pattern(outer, ({ in: middle, out }, b) => {
    const source = inner.producing(middle)?.in;
    return source && b.value(merged, { in: source, out: out.type });
  });
}

const casts = [
  ...[arith.ExtUI, arith.ExtSI, arith.ExtF, arith.TruncI, arith.Bitcast].map((cast) => chain(cast, cast, cast)),
  chain(arith.ExtSI, arith.ExtUI, arith.ExtUI),
  chain(arith.IndexCast, arith.ExtSI, arith.IndexCast),
  chain(arith.IndexCast, arith.ExtUI, arith.IndexCastUI),
  chain(arith.IndexCastUI, arith.ExtUI, arith.IndexCastUI),
  chain(arith.SIToFP, arith.ExtSI, arith.SIToFP),
  chain(arith.UIToFP, arith.ExtUI, arith.UIToFP),
  ...EXTENSIONS.map((extension) =>
    pattern(arith.TruncI, ({ in: middle, out }, b) => {
      const source = extension.producing(middle)?.in;
      const widens = source && widthOf(source.type) < widthOf(out.type);
      return widens ? b.value(extension, { in: source, out: out.type }) : source && arith.trunci(b, source, out.type);
    }),
  ),
];

const floatArithmetic = [arith.MulF, arith.DivF].map((definition) =>
  pattern(definition, ({ lhs, rhs, fastmath }, b) => {
    const [left, right] = [arith.NegF.producing(lhs), arith.NegF.producing(rhs)];
    return left && right && b.value(definition, { lhs: left.operand, rhs: right.operand, fastmath });
  }),
);

export const canonicalizations: readonly Pattern[] = [
  integerArithmetic,
  comparisons,
  selections,
  casts,
  floatArithmetic,
].flat();
