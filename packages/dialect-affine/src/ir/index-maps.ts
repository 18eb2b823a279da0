import {
  type AffineExpr,
  AffineMap,
  affineConstant,
  affineDim,
  affineDims,
  affineSymbol,
  type MixedIndex,
  type OpView,
  type Value,
} from "@terrace-ir/ir-core";
import { type DelinearizeIndex, innerBasis, type LinearizeIndex } from "./index-ops.ts";
import type { ValueMap } from "./value-map.ts";

function basisExprs(sizes: readonly MixedIndex[]): { exprs: AffineExpr[]; symbols: Value[] } {
  const symbols: Value[] = [];
  const exprs = sizes.map((size) =>
    typeof size === "number" ? affineConstant(size) : affineSymbol(symbols.push(size) - 1),
  );
  return { exprs, symbols };
}

/** The results of an `affine.delinearize_index` as a map. */
export function delinearizationMap(view: OpView<typeof DelinearizeIndex>): ValueMap {
  const { exprs, symbols } = basisExprs(innerBasis(view, view.multi_index.length));
  const indices: AffineExpr[] = [affineDim(0)];
  for (const size of exprs.reverse()) indices.splice(0, 1, indices[0].floorDiv(size), indices[0].mod(size));
  const map = AffineMap.get(1, symbols.length, indices.slice(0, view.multi_index.length));
  return { map, operands: [view.linear_index, ...symbols] };
}

/** The result of an `affine.linearize_index` as a map. */
export function linearizationMap(view: OpView<typeof LinearizeIndex>): ValueMap {
  const { multi_index } = view;
  const { exprs, symbols } = basisExprs(innerBasis(view, multi_index.length));
  const [first = affineConstant(0), ...rest] = affineDims(multi_index.length);
  const linear = rest.reduce((outer, index, i) => outer.mul(exprs[i]).add(index), first);
  return { map: AffineMap.get(multi_index.length, symbols.length, [linear]), operands: [...multi_index, ...symbols] };
}
