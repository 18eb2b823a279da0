import { arith } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  AffineMap,
  affineDim,
  constantIndex,
  indexType,
  type Operation,
  type Value,
} from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";
import { delinearizationMap, linearizationMap } from "../ir/index-maps.ts";

function over(operands: readonly Value[], result: AffineExpr): affine.ValueMap {
  return { map: AffineMap.get(operands.length, 0, [result]), operands };
}

function arithmeticMap(op: Operation): affine.ValueMap | undefined {
  const [x, y] = [affineDim(0), affineDim(1)];
  const { operands } = op;
  if (arith.AddI.is(op)) return over(operands, x.add(y));
  if (arith.SubI.is(op)) return over(operands, x.sub(y));
  if (operands.length !== 2) return undefined;
  const [left, right] = operands.map(constantIndex);
  if (arith.MulI.is(op) && left !== undefined) return over([operands[1]], x.mul(left));
  if (right === undefined) return undefined;
  if (arith.MulI.is(op)) return over([operands[0]], x.mul(right));
  if (arith.FloorDivSI.is(op) && right > 0) return over([operands[0]], x.floorDiv(right));
  return arith.CeilDivSI.is(op) && right > 0 ? over([operands[0]], x.ceilDiv(right)) : undefined;
}

function indexOpMap(value: Value): affine.ValueMap | undefined {
  const joined = affine.LinearizeIndex.producing(value);
  if (joined) return linearizationMap(joined);
  const split = affine.DelinearizeIndex.producing(value);
  if (!split) return undefined;
  const { map, operands } = delinearizationMap(split);
  return { map: map.withResults([map.results[value.index]]), operands };
}

/** `Inputs` that also see through affine `arith` ops, linearized indices, and sizes that are known. */
export class IndexInputs extends affine.Inputs {
  protected override definitionOf(value: Value): affine.ValueMap | undefined {
    const op = value.definingOp;
    if (!op || value.type !== indexType) return undefined;
    const size = affine.ShapedDim.match(op)?.size;
    if (typeof size === "number") return { map: AffineMap.constant(size), operands: [] };
    if (size) return over([size], affineDim(0));
    return super.definitionOf(value) ?? indexOpMap(value) ?? arithmeticMap(op);
  }
}
