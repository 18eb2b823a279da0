import {
  AffineBinary,
  type AffineExpr,
  affineBinary,
  affineConstant,
  applyPatterns,
  collect,
  definePass,
  IntegerSet,
  type Operation,
} from "@terrace-ir/ir-core";
import { type Instance, iterationDomain } from "../analysis/domain.ts";
import { scaleForm } from "../analysis/presburger/index.ts";
import * as affine from "../ir/index.ts";
import { inlineBranch, mapPatterns } from "./canonicalize.ts";
import { tightened } from "./ranges.ts";

function isDivision(expr: AffineExpr): expr is AffineBinary {
  return expr instanceof AffineBinary && expr.kind !== "add" && expr.kind !== "mul";
}

/** A map without the quotients that are the same wherever `op` runs: for `0 <= i < 8`, `i mod 8` is `i`. */
function withoutFixedQuotients(mapped: affine.ValueMap, op: Operation): affine.ValueMap {
  const { map, operands } = mapped;
  if (!map.results.some((result) => result.some(isDivision))) return mapped;
  const domain = iterationDomain(op);
  const fixed = (expr: AffineExpr): AffineExpr | undefined => {
    const range = domain.set.range(domain.forms({ map: map.withResults([expr]), operands })[0]);
    return range && range.min === range.max ? affineConstant(range.min) : undefined;
  };
  const simplify = (expr: AffineExpr): AffineExpr => {
    if (!(expr instanceof AffineBinary)) return expr;
    const [lhs, rhs] = [simplify(expr.lhs), simplify(expr.rhs)];
    const plain = affineBinary(expr.kind, lhs, rhs);
    if (!isDivision(expr) || rhs.kind !== "constant" || rhs.value < 1n) return plain;
    if (expr.kind !== "mod") return fixed(plain) ?? plain;
    const quotient = fixed(lhs.floorDiv(rhs));
    return quotient ? lhs.sub(quotient.mul(rhs)) : plain;
  };
  return affine.composed({ map: map.withResults(map.results.map(simplify)), operands });
}

/** The constraints of a condition that its domain leaves open, or false if it can never hold there. */
function openConstraints(domain: Instance, { set, operands }: affine.ValueSet): IntegerSet | boolean {
  const forms = domain.forms({ map: set.map, operands });
  const known = domain.set;
  const open = set.constraints.filter(({ isEquality }, i) => {
    const isImplied = known.implies(forms[i]) && (!isEquality || known.implies(scaleForm(forms[i], -1)));
    if (isEquality) known.equal(forms[i]);
    else known.atLeast(forms[i]);
    return !isImplied;
  });
  return !known.isEmpty() && (open.length === 0 || IntegerSet.get(set.dimCount, set.symbolCount, open));
}

/** Simplifies bounds, conditions and subscripts by what the loops and conditions around them imply. */
function simplifyInContext(root: Operation): void {
  for (const { operation, memref, subscripts, redirect } of collect(root, affine.MemoryAccess)) {
    const simple = withoutFixedQuotients(subscripts, operation);
    if (!affine.sameValueMap(simple, subscripts)) redirect(memref, simple);
  }
  for (const { operation, map, mapOperands } of collect(root, affine.Apply)) {
    const simple = withoutFixedQuotients({ map, operands: mapOperands }, operation);
    if (simple.map !== map) affine.Apply.update(operation, { map: simple.map, mapOperands: simple.operands });
  }
  for (const loop of collect(root, affine.For)) {
    const { from, to } = affine.rangeOf(loop);
    const range = { from: tightened("max", from, loop.operation), to: tightened("min", to, loop.operation) };
    if (range.from.map !== from.map || range.to.map !== to.map) affine.setBounds(loop, range);
  }
  for (const branch of collect(root, affine.If).reverse()) {
    const { operation } = branch;
    const condition = openConstraints(iterationDomain(operation), affine.conditionOf(branch));
    if (typeof condition === "boolean") operation.replaceWith(inlineBranch(branch, condition));
    else if (condition !== branch.condition) affine.If.update(operation, { condition });
  }
}

export const simplifyStructures = definePass({
  name: "affine-simplify-structures",
  summary: "Simplifies the maps and sets of affine ops, using what the loops and conditions around them imply.",
  run(root) {
    applyPatterns(root, mapPatterns);
    simplifyInContext(root);
    applyPatterns(root, mapPatterns);
  },
});
