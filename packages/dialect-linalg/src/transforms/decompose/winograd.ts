import { arith } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  AffineMap,
  affineDims,
  type Builder,
  DenseElementsAttr,
  FloatAttr,
  FloatType,
  type Operation,
  type Pattern,
  pattern,
  TensorType,
  type Value,
} from "@terrace-ir/ir-core";
import { winogradSizes } from "../../ir/linalg/aggregates.ts";
import * as linalg from "../../ir/linalg/index.ts";

// Toom-Cook: a correlation of `d` with `g` is `AT * ((G * g) .* (BT * d))`, for polynomials that are evaluated at a few
// points and at infinity. In two dimensions, each matrix is applied from both sides.

type Matrix = readonly (readonly number[])[];

const POINTS = [0, -1, 1, -2, 2];

function powers(point: number, length: number): number[] {
  return Array.from({ length }, (_, k) => point ** k);
}

/** The coefficients, lowest first, of the monic polynomial with these roots. */
function withRoots(roots: readonly number[], length: number): number[] {
  return roots.reduce((terms, root) => terms.map((term, k) => (terms[k - 1] ?? 0) - root * term), powers(0, length));
}

function matrices(variant: string): { G: Matrix; BT: Matrix; AT: Matrix } {
  const { m, r, alpha } = winogradSizes(variant);
  const points = POINTS.slice(0, alpha - 1);
  const others = (point: number): number[] => points.filter((each) => each !== point);
  const weight = (point: number): number => others(point).reduce((product, each) => product * (point - each), 1);
  const A = [...points.map((point) => powers(point, m)), powers(0, m).reverse()];
  return {
    G: [...points.map((point) => powers(point, r).map((x) => x / weight(point))), powers(0, r).reverse()],
    BT: [...points.map((point) => withRoots(others(point), alpha)), withRoots(points, alpha)],
    AT: A[0].map((_, i) => A.map((row) => row[i])),
  };
}

/** Adds `left[i, k] * right[j, l] * input[...]` to `init[...]`. The loops are `i, j, k, l` and then `more` others. */
function transform(
  b: Builder,
  op: Operation,
  sides: readonly Matrix[],
  [input, init]: readonly Value[],
  more: number,
  subscripts: (loops: readonly AffineExpr[]) => readonly (readonly AffineExpr[])[],
): Value {
  const type = init.as(TensorType).type.elementType;
  if (!(type instanceof FloatType)) throw op.error(`runs only on floats, not on ${type}`);
  const constants = sides.map((rows) => {
    const matrix = TensorType.get([rows.length, rows[0].length], type);
    const elements = rows.flat().map((x) => FloatAttr.get(type, x));
    return b.constant(DenseElementsAttr.get(matrix, elements), matrix);
  });
  const loops = affineDims(4 + more);
  const [i, j, k, l] = loops;
  const indexingMaps = [[i, k], [j, l], ...subscripts(loops)].map((each) => AffineMap.get(loops.length, 0, each));
  const iteratorTypes = loops.map((loop) => (loop === k || loop === l ? "reduction" : "parallel"));
  const nest = { inputs: [...constants, input], inits: [init], indexingMaps, iteratorTypes } as const;
  return linalg.generic(b, nest, (b, [left, right, x, sum]) => [
    arith.addf(b, sum, arith.mulf(b, arith.mulf(b, left, right), x)),
  ])[0];
}

/** A dimension whose tiles have one element is left as it is. */
function sidesFor(tiles: Value<TensorType>, matrix: Matrix): Matrix[] {
  return [0, 1].map((d) => (tiles.type.shape[d] === 1 ? [[1]] : matrix));
}

function zeroed(b: Builder, op: Operation, output: Value<TensorType>): Value {
  const { elementType } = output.type;
  if (!(elementType instanceof FloatType)) throw op.error(`runs only on floats, not on ${elementType}`);
  return linalg.fill(b, arith.constant(b, elementType, 0), output);
}

function tileSteps(tiles: Value<TensorType>, variant: string): number[] {
  return [0, 1].map((d) => (tiles.type.shape[d] === 1 ? 1 : winogradSizes(variant).m));
}

export const winogradDecompositions: readonly Pattern[] = [
  pattern(linalg.WinogradFilterTransform, ({ operation: op, filter, output, fmr }, b) =>
    transform(b, op, sidesFor(output, matrices(fmr).G), [filter, zeroed(b, op, output)], 2, ([i, j, k, l, c, f]) => [
      [f, k, l, c],
      [i, j, c, f],
    ]),
  ),
  pattern(linalg.WinogradInputTransform, ({ operation: op, input, output, fmr }, b) => {
    const [down, across] = tileSteps(output, fmr);
    const operands = [input, zeroed(b, op, output)];
    return transform(b, op, sidesFor(output, matrices(fmr).BT), operands, 4, ([i, j, k, l, y, x, n, c]) => [
      [n, y.mul(down).add(k), x.mul(across).add(l), c],
      [i, j, y, x, n, c],
    ]);
  }),
  pattern(linalg.WinogradOutputTransform, ({ operation: op, value, output, fmr }, b) => {
    const [down, across] = tileSteps(value, fmr);
    return transform(b, op, sidesFor(value, matrices(fmr).AT), [value, output], 4, ([i, j, k, l, y, x, n, f]) => [
      [k, l, y, x, n, f],
      [n, y.mul(down).add(i), x.mul(across).add(j), f],
    ]);
  }),
];
