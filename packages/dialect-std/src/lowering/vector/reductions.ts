import {
  type Builder,
  type ConversionPattern,
  conversion,
  elementTypeOf,
  FloatType,
  type OpView,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as math from "../../ir/math/index.ts";
import { type CombiningKind, verifyKind } from "../../ir/vector/attributes.ts";
import { contractionDims, iterationSpace } from "../../ir/vector/contraction.ts";
import * as vector from "../../ir/vector/index.ts";
import { lanesOf } from "../../ir/vector/rearrangement.ts";
import { coordinatesOf, positionOf, range } from "../../ir/vector/shapes.ts";
import {
  choose,
  combineByHalves,
  elementsOf,
  elementTypeIn,
  type Lanes,
  repeated,
  scalar,
  toParts,
  zip,
  zipMany,
} from "./lanes.ts";
import { maskable } from "./masks.ts";
import { partType, rowOf } from "./parts.ts";

function arithKind(kind: CombiningKind, element: Type): arith.ReductionKind {
  if (kind === "add" || kind === "mul") return element instanceof FloatType ? `${kind}f` : `${kind}i`;
  const renamed = {
    minui: "minu",
    minsi: "mins",
    maxui: "maxu",
    maxsi: "maxs",
    and: "andi",
    or: "ori",
    xor: "xori",
  } as const;
  return kind === "minnumf" || kind === "maxnumf" || kind === "minimumf" || kind === "maximumf" ? kind : renamed[kind];
}

/** Combines two scalars or native vectors. Only scalars can have a sign. */
function combine(b: Builder, kind: CombiningKind, x: Value, y: Value): Value {
  const [lhs, rhs] = [x, y].map((value) => arith.reinterpret(b, value, arith.signless(value.type)));
  return arith.reinterpret(b, arith.combine(b, arithKind(kind, elementTypeOf(x.type)), lhs, rhs), x.type);
}

function combineLanes(b: Builder, kind: CombiningKind, row: number, first: Lanes, second: Lanes): Lanes {
  return zip(b, row, [first, second], (x, y) => combine(b, kind, x, y));
}

/** The number that changes nothing when it is combined. For a sum of floats that is -0. */
function neutral(b: Builder, kind: CombiningKind, element: Type): Value {
  const named = arithKind(kind, element);
  return arith.reinterpret(
    b,
    named === "addf" ? arith.constant(b, element, -0) : arith.identity(b, named, arith.signless(element)),
    element,
  );
}

/** Row-major positions in an iteration space. */
type Points = readonly number[];

/** The positions of the points whose other coordinates are 0, with the last of `dims` changing fastest. */
function pointsAlong(shape: readonly number[], dims: readonly number[]): number[] {
  return dims.reduce(
    (points, d) => {
      const stride = positionOf([...range(d).fill(0), 1], shape);
      return points.flatMap((point) => range(shape[d]).map((i) => point + i * stride));
    },
    [0],
  );
}

function pick(lanes: Lanes, points: Points): Lanes {
  return points.map((point) => lanes[point]);
}

interface Reduction {
  readonly kind: CombiningKind;
  readonly shape: readonly number[];
  /** The dimensions of the result. All others are reduced, in row-major order. */
  readonly kept: readonly number[];
  /** What some points contribute, computed by rows of a length. */
  terms(points: Points, row: number): Lanes;
  readonly start: Lanes | undefined;
  readonly mask: Lanes | undefined;
  readonly reassociate: boolean;
}

/** A reduction to one element has no independent sums to fill a register with, so it runs across the lanes. */
function reduceToOne(b: Builder, { kind, shape, terms, start, mask, reassociate }: Reduction): Lanes {
  const [points, row] = [pointsAlong(shape, range(shape.length)), shape.at(-1) ?? 1];
  let lanes = terms(points, row);
  const element = elementTypeIn(lanes);
  if (mask) lanes = choose(b, row, mask, lanes, repeated(neutral(b, kind, element), lanes.length));
  const step = (x: Value, y: Value): Value => combine(b, kind, x, y);
  const isOrdered = element instanceof FloatType && (kind === "add" || kind === "mul") && !reassociate;
  const values = isOrdered ? lanes.map((lane) => scalar(b, lane)) : [combineByHalves(b, lanes, step)];
  return lanesOf((start ? [scalar(b, start[0]), ...values] : values).reduce(step));
}

function reduce(b: Builder, reduction: Reduction): Lanes {
  const { kind, shape, kept, terms, start, mask } = reduction;
  const results = pointsAlong(shape, kept);
  if (results.length === 1 || !start) return reduceToOne(b, reduction);
  const row = shape[kept[kept.length - 1]];
  const reduced = range(shape.length).filter((d) => !kept.includes(d));
  return pointsAlong(shape, reduced).reduce((sums, offset) => {
    const points = results.map((point) => point + offset);
    const next = combineLanes(b, kind, row, sums, terms(points, row));
    return mask ? choose(b, row, pick(mask, points), next, sums) : next;
  }, start);
}

/**
 * Whether a contraction sums from 0 and adds the accumulator last. Upstream does so where taking off the batch
 * dimensions, then those of `lhs` and then those of `rhs` leaves the product of a matrix and a vector.
 */
function addsAccumulatorLast(view: OpView<typeof vector.Contraction>): boolean {
  const [left, right, kept] = contractionDims(view);
  const reduced = range(view.iterator_types.length).filter((d) => !kept.includes(d));
  const free = [...left.filter((d) => !right.includes(d)), ...right.filter((d) => !left.includes(d))];
  const last = free.findLast((d) => kept.includes(d));
  return reduced.length === 1 && last !== undefined && last < reduced[0];
}

function contractionPatterns(reassociate: boolean): ConversionPattern[] {
  return maskable(vector.Contraction, (view, b, c, { mask }) => {
    const { lhs, rhs, acc, kind } = view;
    const [{ shape }, dims, element] = [iterationSpace(view), contractionDims(view), elementTypeOf(acc.type)];
    const [left, right] = [lhs, rhs].map((operand, i) => {
      const lanes = elementsOf(c, operand);
      const convert = ([part]: Value[], length: number) => [
        arith.convert(b, part, partType(length, arith.signless(element))),
      ];
      const [widened] = zipMany(b, rowOf(operand.type), [lanes], [element], convert);
      const at = (coordinates: number[]) =>
        positionOf(
          dims[i].map((d) => coordinates[d]),
          operand.type.shape,
        );
      return (points: Points) => points.map((point) => widened[at(coordinatesOf(point, shape))]);
    });
    const terms = (points: Points, row: number): Lanes =>
      zip(b, row, [left(points), right(points)], (x, y) => {
        const product = combine(b, "mul", x, y);
        return arith.signless(element) === element ? product : arith.reinterpret(b, product, element);
      });
    const given = elementsOf(c, acc);
    const isLast = kind === "add" && element instanceof FloatType && !mask && !reassociate && addsAccumulatorLast(view);
    const start = isLast ? repeated(arith.constant(b, element, 0), given.length) : given;
    const sums = reduce(b, { kind, shape, kept: dims[2], terms, start, mask, reassociate });
    return [toParts(b, acc.type, isLast ? combineLanes(b, kind, rowOf(acc.type), sums, given) : sums)];
  });
}

const outerProductPatterns = maskable(
  vector.OuterProduct,
  ({ lhs, rhs, acc, kind, result: { type } }, b, c, { mask }) => {
    const [first, second, row] = [elementsOf(c, lhs), elementsOf(c, rhs), rowOf(type)];
    const left = first.flatMap((lane) => second.map(() => lane));
    const right = first.flatMap(() => second);
    if (!acc) return [toParts(b, type, combineLanes(b, "mul", row, left, right))];
    const given = elementsOf(c, acc);
    const isFused = kind === "add" && type.elementType instanceof FloatType;
    const lanes = zip(b, row, [left, right, given], (x, y, z) =>
      isFused ? math.fma(b, x, y, z) : combine(b, kind, combine(b, "mul", x, y), z),
    );
    return [toParts(b, type, mask ? choose(b, row, mask, lanes, given) : lanes)];
  },
);

const lowerScan = conversion(
  vector.Scan,
  ({ kind, source, initial_value: initial, reduction_dim, inclusive }, b, c) => {
    const { shape } = source.type;
    const others = range(shape.length).filter((d) => d !== reduction_dim);
    const plane = pointsAlong(shape, others);
    const slices = pointsAlong(shape, [reduction_dim]).map((offset) => plane.map((point) => point + offset));
    const lanes = elementsOf(c, source);
    const terms = slices.map((points) => pick(lanes, points));
    if (!inclusive) terms.unshift(elementsOf(c, initial));
    let running = terms[0];
    for (const [i, points] of slices.entries()) {
      if (i > 0) running = combineLanes(b, kind, rowOf(initial.type), running, terms[i]);
      for (const [j, point] of points.entries()) lanes[point] = running[j];
    }
    return [toParts(b, source.type, lanes), toParts(b, initial.type, running)];
  },
);

/** Floats are combined in upstream's order, unless the op's flags or `reassociate` free it. */
export function reductionPatterns(reassociate: boolean): ConversionPattern[] {
  return [
    ...maskable(vector.Reduction, ({ kind, vector: source, acc, fastmath, dest }, b, c, { mask }) => {
      const isFloatSum = kind === "add" && dest.type instanceof FloatType;
      const start = acc ?? (isFloatSum ? arith.constant(b, dest.type, 0) : undefined);
      const lanes = reduceToOne(b, {
        kind,
        shape: source.type.shape,
        kept: [],
        terms: () => elementsOf(c, source),
        start: start && lanesOf(start),
        mask,
        reassociate: reassociate || fastmath.includes("reassoc"),
      });
      return [toParts(b, dest.type, lanes)];
    }),
    ...maskable(vector.MultiDimReduction, ({ operation, kind, source, acc, reduction_dims }, b, c, { mask }) => {
      const { shape, elementType } = source.type;
      verifyKind(operation, kind, elementType);
      const [lanes, kept] = [elementsOf(c, source), range(shape.length).filter((d) => !reduction_dims.includes(d))];
      const terms = (points: Points): Lanes => pick(lanes, points);
      return [
        toParts(b, acc.type, reduce(b, { kind, shape, kept, terms, start: elementsOf(c, acc), mask, reassociate })),
      ];
    }),
    ...contractionPatterns(reassociate),
    ...outerProductPatterns,
    lowerScan,
  ];
}
