import { arith, scf } from "@terrace-ir/dialect-std";
import { Builder, indexType, isIntegerOrIndex, type Operation, type Use, type Value, walk } from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";

/** How deep an expression is rebuilt. */
const MAX_DEPTH = 8;

const LINEAR = [
  [arith.AddI, arith.addi],
  [arith.SubI, arith.subi],
  [arith.MulI, arith.muli],
] as const;

/** Whether a conversion keeps its value. Flang narrows an `index` only where it is a counter or a size, which fits. */
function isExact({ type: from }: Value, { type: to }: Value): boolean {
  return (
    isIntegerOrIndex(from) && isIntegerOrIndex(to) && (from === indexType || (from.width > 1 && from.width <= to.width))
  );
}

/** An integer as an index, computed in `index` as far back as no overflow can tell the difference. */
function asIndex(b: Builder, value: Value, depth: number): Value {
  const op = depth < MAX_DEPTH ? value.definingOp : undefined;
  const source = fir.Convert.match(op)?.value;
  if (source && isExact(source, value)) return asIndex(b, source, depth + 1);
  const isWide = isIntegerOrIndex(value.type) && value.type.width === 64;
  for (const [definition, build] of LINEAR) {
    const view = definition.match(op);
    if (view && (isWide || view.overflowFlags.includes("nsw")))
      return build(b, asIndex(b, view.lhs, depth + 1), asIndex(b, view.rhs, depth + 1));
  }
  return arith.convert(b, value, indexType);
}

function indexUses(op: Operation): Use[] {
  if (fir.ArrayCoor.is(op)) return fir.ArrayCoor.uses(op, "indices");
  return scf.For.match(op)?.step.type === indexType ? op.operandUses.slice(0, 2) : [];
}

/** Rewrites subscripts and loop bounds in `index` arithmetic, where the dependence analysis sees that they are affine. */
export function widenSubscripts(root: Operation): void {
  walk(root, (op) => {
    for (const use of indexUses(op)) use.set(asIndex(Builder.before(op), use.value, 0));
  });
}
