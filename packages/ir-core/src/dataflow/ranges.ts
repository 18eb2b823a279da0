import { IntegerAttr } from "../builtin/attributes.ts";
import { isIntegerOrIndex } from "../builtin/types.ts";
import type { Operation } from "../ir/operation.ts";
import type { Value } from "../ir/value.ts";
import { constantOf } from "../rewrite/fold.ts";
import { ForwardAnalysis, type Lattice } from "./forward.ts";
import { InfersRanges, IntegerRange } from "./integer-range.ts";

const lattice: Lattice<IntegerRange | undefined> = {
  unknown: ({ type }) => IntegerRange.ofType(type),
  join: (a, b) => a && b && a.union(b),
  equals: (a, b) => a === b || (a !== undefined && b !== undefined && a.equals(b)),
  transfer(op, values, factOf) {
    const rangeOf = (operand: Value): IntegerRange => factOf(operand) ?? IntegerRange.full(64);
    return values.map((value) => {
      const full = IntegerRange.ofType(value.type);
      const constant = full && constantOf(value);
      if (constant instanceof IntegerAttr) return IntegerRange.between(full!.width, constant.value);
      return full && (InfersRanges.match(op)?.(value, rangeOf) ?? full);
    });
  },
  constant: (range, { type }) =>
    range?.constant !== undefined && isIntegerOrIndex(type) ? IntegerAttr.get(type, range.constant) : undefined,
};

/** The range of each integer under an op. Values of other types have none. */
export function integerRanges(root: Operation): ForwardAnalysis<IntegerRange | undefined> {
  return new ForwardAnalysis(root, lattice);
}
