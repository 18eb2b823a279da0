import {
  AnyType,
  defineOp,
  hasParent,
  type Operation,
  Pure,
  type Region,
  type RegionEdge,
  ReturnLike,
  variadic,
} from "@terrace-ir/ir-core";

export const Yield = defineOp("scf.yield", {
  summary: "Ends a region, and passes values to the op around it.",
  operands: { results: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")],
  format: "attr-dict ($results^ `:` type($results))?",
});

/** The edges of a region that `op` runs at most once, and whose yields give its results. */
export function branchEdges(op: Operation, region: Region, isPossible?: RegionEdge["isPossible"]): RegionEdge[] {
  if (region.isEmpty) return [{ from: op, to: undefined, operands: [], inputs: op.results, isPossible }];
  const exits = region.blocks.map((block) => block.terminator).filter((terminator) => Yield.is(terminator));
  return [
    { from: op, to: region, operands: [], inputs: [], isPossible },
    ...exits.map((from) => ({ from, to: undefined, operands: from.operandUses, inputs: op.results })),
  ];
}
