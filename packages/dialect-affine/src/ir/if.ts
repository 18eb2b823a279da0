import {
  AnyType,
  defineOp,
  IntegerSetValue,
  indexType,
  NoRegionArguments,
  type OpView,
  parseValue,
  RecursiveEffects,
  RecursivelySpeculatable,
  Region,
  RegionBranchLike,
  type RegionEdge,
  variadic,
} from "@terrace-ir/ir-core";
import { parseInputs, printInputs, verifyAffineOperands, verifyInputCount } from "./operand-syntax.ts";
import type { ValueSet } from "./value-map.ts";
import { Yield } from "./yield.ts";

export const If = defineOp("affine.if", {
  summary: "Runs one region when its operands lie in an integer set, and the other when they do not.",
  operands: { operands: variadic(indexType) },
  results: { results: variadic(AnyType) },
  attributes: { condition: IntegerSetValue },
  regions: { thenRegion: "single-block", elseRegion: "at-most-one-block" },
  traits: [RecursiveEffects, RecursivelySpeculatable, NoRegionArguments],
  implicitTerminator: () => Yield,
  parse(p) {
    const condition = parseValue(IntegerSetValue, p);
    const operands = parseInputs(p, condition);
    const results = p.optionalArrow();
    const thenRegion = p.body();
    const elseRegion = p.eat("else") ? p.body() : new Region();
    return { condition, operands, results, thenRegion, elseRegion, attributes: p.optionalAttributes() };
  },
  print({ operation, condition, operands, thenRegion, elseRegion }, p) {
    const body = (region: Region): string => p.region(region, { showEmptyTerminator: false });
    return (
      ` ${p.attribute(IntegerSetValue.encode(condition))}${printInputs(p, condition, operands)}` +
      `${p.optionalArrow(operation.resultTypes)} ${body(thenRegion)}` +
      `${elseRegion.isEmpty ? "" : ` else ${body(elseRegion)}`}${p.attributes(operation, ["condition"])}`
    );
  },
  verify({ condition, operands, results, elseRegion }, op): void {
    verifyInputCount(op, condition, operands);
    verifyAffineOperands(op, condition.dimCount, operands);
    if (results.length > 0 && elseRegion.isEmpty) throw op.error("has results, so it needs an 'else' region");
  },
  interfaces: (implement) => [
    implement(RegionBranchLike, ({ operation, results }) => ({
      edges: operation.regions.flatMap((region): RegionEdge[] => {
        if (region.isEmpty) return [{ from: operation, to: undefined, operands: [], inputs: [] }];
        const { terminator } = region.entry;
        return [
          { from: operation, to: region, operands: [], inputs: [] },
          { from: terminator, to: undefined, operands: terminator.operandUses, inputs: results },
        ];
      }),
    })),
  ],
});

/** The view of an `affine.if`. */
export type IfOp = OpView<typeof If>;

export function conditionOf({ condition, operands }: IfOp): ValueSet {
  return { set: condition, operands };
}
