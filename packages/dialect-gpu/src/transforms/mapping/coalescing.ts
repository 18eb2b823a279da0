import * as affine from "@terrace-ir/dialect-affine/affine";
import type { Access } from "@terrace-ir/dialect-affine/analysis";
import type { Value } from "@terrace-ir/ir-core";
import type { Axis } from "./nest.ts";

/** Whether an access moves by one element when a variable grows by one. */
export function hasUnitStride({ subscripts }: Pick<Access, "subscripts">, variable: Value): boolean {
  if (!subscripts) return false;
  const x = new affine.Inputs();
  const exprs = x.results(subscripts);
  const last = exprs.pop();
  if (!last || exprs.some((expr) => x.valuesIn(expr).includes(variable))) return false;
  const coefficient = affine.linearForm(last).terms.get(x.of(variable));
  return coefficient === 1n || coefficient === -1n;
}

/** The axes with the one for thread x last: that along which most accesses are neighbours, writes counting double. */
export function orderForThreads(axes: readonly Axis[], accesses: readonly Access[]): Axis[] {
  const score = ({ variable }: Axis): number =>
    accesses.reduce(
      (sum, access) => sum + (hasUnitStride(access, variable) ? (access.kind === "write" ? 2 : 1) : 0),
      0,
    );
  const best = axes.reduce((earlier, later) => (score(later) >= score(earlier) ? later : earlier));
  return [...axes.filter((axis) => axis !== best), best];
}
