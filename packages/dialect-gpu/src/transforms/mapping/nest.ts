import { expandMax, expandMin } from "@terrace-ir/dialect-affine";
import * as affine from "@terrace-ir/dialect-affine/affine";
import { arith, scf } from "@terrace-ir/dialect-std";
import { AffineVariable, type Block, Builder, i1, Mapping, type Operation, type Value } from "@terrace-ir/ir-core";

/** One parallel loop. Its values stand before the nest. */
export interface Axis {
  readonly variable: Value;
  readonly from: Value;
  readonly step: Value;
  /** The number of iterations, which is not negative. */
  readonly count: Value;
}

/** Parallel loops directly inside each other, as a box of iterations. */
export interface Nest {
  /** The outermost loop. */
  readonly operation: Operation;
  readonly axes: readonly Axis[];
  readonly body: Block;
  /** The loops whose bounds depend on outer ones, so that only a part of the box runs. */
  readonly dependent: readonly affine.ForOp[];
}

export function axisOf(b: Builder, variable: Value, from: Value, to: Value, step: Value): Axis {
  const length = arith.maxsi(b, arith.subi(b, to, from), arith.index(b, 0));
  return { variable, from, step, count: groupsOf(b, length, step) };
}

/** How many groups of `size` it takes to hold `count`. */
export function groupsOf(b: Builder, count: Value, size: Value | number): Value {
  const divisor = typeof size === "number" ? arith.index(b, size) : size;
  return arith.divui(b, arith.addi(b, count, arith.subi(b, divisor, arith.index(b, 1))), divisor);
}

/** The loop's variable in the iteration of this number. */
export function valueAt(b: Builder, { from, step }: Axis, iteration: Value): Value {
  return arith.addi(b, arith.muli(b, iteration, step), from);
}

export function lastIteration(b: Builder, { count }: Axis): Value {
  return arith.subi(b, count, arith.index(b, 1));
}

export function allOf(b: Builder, conditions: readonly Value[]): Value {
  return conditions.reduce((all, each) => arith.andi(b, all, each), arith.constant(b, i1, 1));
}

/** Builds `body` under a condition, or directly if that is known to hold. */
export function when(b: Builder, condition: Value, body: (b: Builder) => void): void {
  if (arith.constantInteger(condition)) body(b);
  else {
    scf.ifThen(b, condition, (inner) => {
      body(inner);
    });
  }
}

/** A device refuses an empty grid. */
export function unlessEmpty(b: Builder, axes: readonly Axis[], body: (b: Builder) => void): void {
  when(
    b,
    allOf(
      b,
      axes.map(({ count }) => arith.cmpi(b, "ne", count, arith.index(b, 0))),
    ),
    body,
  );
}

function boundsOf(loop: affine.ForOp): affine.ValueMap[] {
  return [affine.lowerBound(loop), affine.upperBound(loop)];
}

export function hasInvariantBounds(loop: affine.ForOp, root: Operation): boolean {
  return boundsOf(loop).every(({ operands }) => !operands.some((value) => root.defines(value)));
}

/** Whether a box can enclose a loop: its bounds are fixed, or linear in the variables of the loops `outer`. */
export function fitsInBox(loop: affine.ForOp, root: Operation, outer: readonly affine.ForOp[]): boolean {
  const variables = outer.map(affine.inductionVariable);
  const isLinear = ({ map, operands }: affine.ValueMap): boolean =>
    map.results.length === 1 &&
    [...affine.linearForm(map.results[0]).terms.keys()].every((term) => term instanceof AffineVariable) &&
    operands.every((value) => !root.defines(value) || variables.includes(value));
  return hasInvariantBounds(loop, root) || (loop.step === 1 && outer.length < 3 && boundsOf(loop).every(isLinear));
}

function evaluate(b: Builder, loop: affine.ForOp, mapping: Mapping): [from: Value, to: Value] {
  const [from, to] = boundsOf(loop).map(({ map, operands }) => ({ map, operands: mapping.getAll(operands) }));
  return [expandMax(b, from), expandMin(b, to)];
}

/** The box around loops that are nested perfectly and each fit in one. A linear bound is extreme at a corner. */
export function nestOfLoops(loops: readonly affine.ForOp[]): Nest {
  const [{ operation }] = loops;
  const b = Builder.before(operation);
  const dependent = loops.filter((loop) => !hasInvariantBounds(loop, operation));
  const axes: Axis[] = [];
  for (const loop of loops) {
    const corners = (dependent.includes(loop) ? axes : []).reduce<Value[][]>(
      (points, axis) =>
        points.flatMap((point) => [axis.from, valueAt(b, axis, lastIteration(b, axis))].map((end) => [...point, end])),
      [[]],
    );
    const ranges = corners.map((point) =>
      evaluate(
        b,
        loop,
        new Mapping(
          axes.slice(0, point.length).map(({ variable }) => variable),
          point,
        ),
      ),
    );
    const from = ranges.map(([start]) => start).reduce((x, y) => arith.minsi(b, x, y));
    const to = ranges.map(([, end]) => end).reduce((x, y) => arith.maxsi(b, x, y));
    axes.push(axisOf(b, affine.inductionVariable(loop), from, to, arith.index(b, loop.step)));
  }
  return { operation, axes, body: loops[loops.length - 1].region.entry, dependent };
}

/** The numbers of the iterations at one place of a row-major list of all. */
export function delinearize(b: Builder, axes: readonly Axis[], place: Value): Value[] {
  let rest = place;
  const iterations = axes.toReversed().map(({ count }, i) => {
    if (i === axes.length - 1) return rest;
    const iteration = arith.remui(b, rest, count);
    rest = arith.divui(b, rest, count);
    return iteration;
  });
  return iterations.reverse();
}

/** Maps the variables of some axes to their values in these iterations. */
export function bind(b: Builder, axes: readonly Axis[], iterations: readonly Value[]): Mapping {
  return new Mapping(
    axes.map(({ variable }) => variable),
    axes.map((axis, i) => valueAt(b, axis, iterations[i])),
  );
}

/** The conditions under which a point of the box is an iteration of the nest. */
export function insideConditions(b: Builder, { dependent }: Nest, mapping: Mapping): Value[] {
  return dependent.flatMap((loop) => {
    const [from, to] = evaluate(b, loop, mapping);
    const value = mapping.get(affine.inductionVariable(loop));
    return [arith.cmpi(b, "sge", value, from), arith.cmpi(b, "slt", value, to)];
  });
}
