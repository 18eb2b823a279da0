import {
  type AffineMap,
  AffineMapValue,
  AffineVariable,
  type AttributeKind,
  type ConstantLookup,
  count,
  DenseI64Array,
  DYNAMIC,
  defineOp,
  Flag,
  type FoldResult,
  floorDiv,
  IntegerAttr,
  indexType,
  joinMixed,
  type MixedIndex,
  mixedIndices,
  type Operation,
  type OpParser,
  type OpPrinter,
  Pure,
  UnitAttr,
  type Value,
  variadic,
  verifyMixed,
  withDefault,
} from "@terrace-ir/ir-core";
import { parseValueMap, printValueMap, verifyInputCount } from "./operand-syntax.ts";
import { isValidDim, isValidSymbol } from "./scope.ts";
import type { ValueMap } from "./value-map.ts";

function constantsOf(indices: readonly MixedIndex[], constant: ConstantLookup): bigint[] | undefined {
  const values = indices.flatMap((index) => {
    if (typeof index === "number") return BigInt(index);
    const attribute = constant(index);
    return attribute instanceof IntegerAttr ? attribute.value : [];
  });
  return values.length === indices.length ? values : undefined;
}

/** Folds a map whose results `pick` reduces to one. */
function foldMap(
  map: AffineMap,
  operands: readonly Value[],
  constant: ConstantLookup,
  pick: (a: bigint, b: bigint) => bigint,
): FoldResult | undefined {
  const [first] = map.results;
  if (map.results.length === 1 && first instanceof AffineVariable) {
    return operands[first.position + (first.kind === "symbol" ? map.dimCount : 0)];
  }
  const inputs = constantsOf(operands, constant);
  const results = inputs && map.evaluate(inputs);
  return results && IntegerAttr.get(indexType, results.reduce(pick));
}

function printMapped(p: OpPrinter, op: Operation, mapped: ValueMap): string {
  return ` ${printValueMap(p, mapped)}${p.attributes(op, ["map"])}`;
}

export const Apply = defineOp("affine.apply", {
  summary: "Evaluates an affine map with one result.",
  operands: { mapOperands: variadic(indexType) },
  results: { result: indexType },
  attributes: { map: AffineMapValue },
  traits: [Pure],
  parse(p) {
    const { map, operands } = parseValueMap(p);
    return { map, mapOperands: operands, attributes: p.optionalAttributes() };
  },
  print: ({ operation, map, mapOperands }, p) => printMapped(p, operation, { map, operands: mapOperands }),
  verify({ map, mapOperands }, op): void {
    verifyInputCount(op, map, mapOperands);
    if (map.results.length !== 1) throw op.error(`expects a map with one result, got ${map.results.length}`);
    if (mapOperands.slice(map.dimCount).some((value) => !isValidSymbol(value) && isValidDim(value))) {
      throw op.error("cannot use a value that varies with an affine loop as a symbol; pass it as a dimension");
    }
  },
  fold: ({ map, mapOperands }, constant) => foldMap(map, mapOperands, constant, (only) => only),
});

function extremum(name: string, summary: string, pick: (a: bigint, b: bigint) => bigint) {
  return defineOp(name, {
    summary,
    operands: { operands: variadic(indexType) },
    results: { result: indexType },
    attributes: { map: AffineMapValue },
    traits: [Pure],
    parse: (p) => ({ ...parseValueMap(p), attributes: p.optionalAttributes() }),
    print: (view, p) => printMapped(p, view.operation, view),
    verify({ map, operands }, op) {
      verifyInputCount(op, map, operands);
      if (map.results.length === 0) throw op.error("expects a map with at least one result");
    },
    fold: ({ map, operands }, constant) => foldMap(map, operands, constant, pick),
  });
}

export const Min = extremum("affine.min", "The least result of an affine map.", (a, b) => (a < b ? a : b));
export const Max = extremum("affine.max", "The greatest result of an affine map.", (a, b) => (a > b ? a : b));

interface Basis {
  readonly dynamic_basis: readonly Value[];
  readonly static_basis: readonly number[];
}

/** The sizes of all but the outermost of `rank` indices. The size of the outermost is only a hint. */
export function innerBasis({ dynamic_basis, static_basis }: Basis, rank: number): MixedIndex[] {
  return joinMixed(dynamic_basis, static_basis).slice(static_basis.length - rank + 1);
}

function verifyBasis(op: Operation, { dynamic_basis, static_basis }: Basis, rank: number): void {
  if (rank !== static_basis.length && rank !== static_basis.length + 1) {
    const sizes = count(static_basis.length, "size");
    throw op.error(`expects one index for each of its ${sizes} and at most one more, got ${rank}`);
  }
  verifyMixed(op, "size", dynamic_basis, static_basis);
}

const basisList = mixedIndices("(", ")");

export const DelinearizeIndex = defineOp("affine.delinearize_index", {
  summary: "Splits a linear index into one index for each size of a basis.",
  operands: { linear_index: indexType, dynamic_basis: variadic(indexType) },
  results: { multi_index: variadic(indexType) },
  attributes: { static_basis: DenseI64Array },
  traits: [Pure],
  format: "$linear_index `into` custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)",
  directives: { Basis: basisList },
  verify(view, op) {
    verifyBasis(op, view, view.multi_index.length);
    if (view.static_basis.some((size) => size !== DYNAMIC && size <= 0)) throw op.error("expects positive sizes");
  },
  fold(view, constant) {
    const rank = view.multi_index.length;
    if (rank <= 1) return rank === 1 ? view.linear_index : undefined;
    const [linear, ...sizes] = constantsOf([view.linear_index, ...innerBasis(view, rank)], constant) ?? [];
    if (linear === undefined || sizes.some((size) => size <= 0n)) return undefined;
    const indices = [linear];
    for (const size of sizes.reverse()) {
      const outer = floorDiv(indices[0], size);
      indices.splice(0, 1, outer, indices[0] - outer * size);
    }
    return indices.map((index) => IntegerAttr.get(indexType, index));
  },
});

/** Upstream stores this flag as a property, which the generic form shows even when it is off. */
const StoredFlag: AttributeKind<boolean> = {
  summary: "a unit attribute or false",
  is: (attribute) => attribute instanceof UnitAttr || attribute === IntegerAttr.bool(false),
  decode: (attribute) => attribute instanceof UnitAttr,
  encode: (value) => Flag.of.encode(value),
};

export const LinearizeIndex = defineOp("affine.linearize_index", {
  summary: "Joins one index for each size of a basis into a linear index.",
  operands: { multi_index: variadic(indexType), dynamic_basis: variadic(indexType) },
  results: { linear_index: indexType },
  attributes: { static_basis: DenseI64Array, disjoint: withDefault(StoredFlag, false) },
  traits: [Pure],
  parse(p: OpParser) {
    const disjoint = p.eat("disjoint");
    const multi_index = p.resolveAll(p.operands("[", "]"), indexType);
    p.expect("by");
    const [sizes, static_basis] = basisList.parse(p);
    const attributes = p.optionalAttributes();
    const dynamic_basis = p.resolveAll(sizes, indexType);
    return { disjoint, multi_index, dynamic_basis, static_basis, attributes, linear_index: p.colonType() };
  },
  print: ({ operation, disjoint, multi_index, dynamic_basis, static_basis }, p) =>
    `${disjoint ? " disjoint" : ""} [${p.values(multi_index)}] by ${basisList.print(p, dynamic_basis, static_basis)}` +
    `${p.attributes(operation, ["static_basis", "disjoint"])} : index`,
  verify: (view, op) => verifyBasis(op, view, view.multi_index.length),
  fold(view, constant) {
    const { multi_index } = view;
    if (multi_index.length <= 1) return multi_index[0] ?? IntegerAttr.get(indexType, 0);
    const indices = constantsOf(multi_index, constant);
    const sizes = constantsOf(innerBasis(view, multi_index.length), constant);
    if (!indices || !sizes) return undefined;
    return IntegerAttr.get(
      indexType,
      indices.reduce((linear, index, i) => linear * sizes[i - 1] + index),
    );
  },
});
