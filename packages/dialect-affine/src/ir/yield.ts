import {
  AnyType,
  type Block,
  defineOp,
  hasParent,
  Pure,
  ReturnLike,
  sameItems,
  typesOf,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";

export const Yield = defineOp("affine.yield", {
  summary: "Ends the body of an affine loop or condition, and passes values to it.",
  operands: { operands: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent("affine.for", "affine.if", "affine.parallel")],
  format: "attr-dict ($operands^ `:` type($operands))?",
  verify({ operands }, op) {
    const expected = op.parentOp?.resultTypes ?? [];
    if (!sameItems(typesOf(operands), expected)) {
      throw op.error(`must yield (${expected.join(", ")}) like its parent, got (${typesOf(operands).join(", ")})`);
    }
  },
});

/** The values that the body of an affine op yields. */
export function yieldedBy(body: Block): Value[] {
  return body.terminator.operands;
}

/** Whether a body holds nothing but its terminator. */
export function isEmptyBody(body: Block): boolean {
  return body.first === body.last;
}
