import { type Domain, implies, isEmpty, project } from "../model/domain.ts";
import type { Edge } from "../model/edge.ts";
import { Linear, newVariable, tileConstraints, type Variable } from "../model/linear.ts";
import type { Statement } from "../model/statement.ts";
import { fixedOf, freeOf, type Header } from "../model/tree.ts";
import { coupledWith } from "./clusters.ts";

/** The same runs of some statements, cut into pieces or counted anew, so that other recipes fit them. */
export interface Reshaping {
  readonly statements: readonly Statement[];
  /** Loops over new counters, which go around all the statements in this order. */
  readonly loops: readonly Header[];
}

const TRIANGLE_BLOCK = 32;
const SKEW_BLOCK = 8;
const WAVEFRONT_BLOCK = { outer: 16, inner: 128 };
const MAX_SKEW = 4;

function cut(statement: Statement, constraints: Domain): Statement[] {
  let pieces = [statement];
  for (const constraint of constraints) {
    pieces = pieces.flatMap((piece) => {
      const halves = [constraint, constraint.negated()].filter((half) => !isEmpty([...piece.domain, half]));
      return halves.length < 2 ? piece : halves.map((half) => piece.where(half));
    });
  }
  return pieces;
}

function withTile(statement: Statement, tile: Variable, open: readonly Header[]): Statement {
  const free = freeOf(statement, open);
  const loops = [...statement.loops.filter((loop) => !free.includes(loop)), tile, ...free];
  return statement.with({ loops, domain: [...statement.domain, ...tileConstraints(tile)] });
}

/** Cuts off the iterations of other loops that all values of a counter in one of its tiles have. */
function cutAtEdges(statement: Statement, tile: Variable, others: readonly Variable[]): Statement[] {
  if (!tile.tile) return [statement];
  const { of, size } = tile.tile;
  const edges = others.flatMap((other) => {
    const keeps = (variable: Variable): boolean =>
      variable !== tile && (variable === other || !others.includes(variable));
    const own = statement.domain.filter((each) => each.coefficient(tile) === 0);
    return project(own, keeps)
      .domain.filter((each) => each.coefficient(of) !== 0 && each.coefficient(other) !== 0)
      .map((each) => {
        const sign = each.coefficient(of);
        const edge = each.substitute(new Map([[of, Linear.of(sign > 0 ? 0 : size - 1).plus(tile, size)]]));
        // Cuts next to the block's own edge are made there, which leaves fewer pieces and whole vectors.
        const isDiagonal = each.terms.size === 2 && Math.abs(sign) === 1 && each.coefficient(other) === -sign;
        const isImplied = !statement.constraints.some(({ key }) => key === each.key);
        const isNear = each.constant === 0 || (each.constant === -2 && isImplied);
        return isDiagonal && isNear ? edge.minus(each.constant + 1) : edge;
      });
  });
  return cut(statement, edges);
}

/**
 * Runs a counter in blocks. In a triangle, most of a block's work is then a rectangle that does not depend on the block's
 * own results:
 *
 * ```
 * for i, for j < i: S      for block: { for i in block, for j < block.start: S;  for i in block, for j in block.start..i: S }
 * ```
 */
export function block(
  statements: readonly Statement[],
  loop: Header,
  open: readonly Header[],
  size = TRIANGLE_BLOCK,
): Reshaping {
  const { variable } = loop;
  const tile = newVariable({ tile: { of: variable, size } });
  const pieces = statements.flatMap((statement) => {
    const others = freeOf(statement, open).filter((other) => other !== variable);
    return cutAtEdges(withTile(statement, tile, open), tile, others);
  });
  return { statements: pieces, loops: [{ ...loop, variable: tile }] };
}

export function isTriangular(statement: Statement, variable: Variable, open: readonly Header[]): boolean {
  const isBlocked = statement.loops.some(({ tile }) => tile?.of === variable);
  return !isBlocked && coupledWith(statement, variable, open).length > 0;
}

/**
 * For two loops that both carry dependences, counts the inner one as `inner + factor * outer`, so that iterations which
 * agree on that are independent. With `wavefront`, tiles run in diagonals, and those of one diagonal are independent.
 */
export function skew(
  statements: readonly Statement[],
  edges: readonly Edge[],
  loop: Header,
  inner: Variable,
  open: readonly Header[],
  wavefront: boolean,
): Reshaping | undefined {
  const [outer, fixed] = [loop.variable, fixedOf(open)];
  const carried = edges.filter((edge) => (edge.distance(outer, fixed)?.max ?? 0) > 0);
  const lag = Math.max(0, ...carried.map((edge) => -(edge.distance(inner, fixed)?.min ?? 0)));
  const isChained = edges.some((edge) => edge.isFlow && (edge.distance(inner, [...fixed, outer])?.max ?? 0) > 0);
  if (carried.length === 0 || !isChained || lag >= MAX_SKEW || outer.tile || inner.tile || inner.isSkewed)
    return undefined;
  const diagonal = newVariable({ isSkewed: true });
  const old = new Map([[inner, Linear.of(diagonal).plus(outer, -(lag + 1))]]);
  const skewed = statements.map((each) =>
    each.recounted(
      each.loops.map((counter) => (counter === inner ? diagonal : counter)),
      old,
    ),
  );
  const rows = block(skewed, loop, open, wavefront ? WAVEFRONT_BLOCK.outer : SKEW_BLOCK);
  if (!wavefront) return rows;

  // Within a row of tiles, the inner loop must run forward too.
  if (edges.some((edge) => (edge.distance(inner, [...fixed, outer])?.min ?? 0) < 0 || edge.commutes)) return undefined;
  const [{ variable: row }] = rows.loops;
  const column = newVariable({ tile: { of: diagonal, size: WAVEFRONT_BLOCK.inner } });
  const front = newVariable({ isFront: true });
  const tiled = rows.statements.map((each) => {
    const counters = each.loops.toSpliced(each.loops.indexOf(row), 0, front);
    return withTile(each, column, open).recounted(counters, new Map([[column, Linear.of(front).minus(row)]]));
  });
  return {
    statements: tiled,
    loops: [
      { ...loop, variable: front },
      { ...loop, variable: row, isParallel: true, hasRecurrence: false },
    ],
  };
}

/**
 * Where a loop passes over an element that all its iterations read, cuts it into the iterations before, at and after that
 * one. Then none of the three depends on itself.
 */
export function cutAtPivot(
  statements: readonly Statement[],
  leader: Statement,
  open: readonly Header[],
): Reshaping | undefined {
  const free = freeOf(leader, open);
  const { target } = leader;
  const gaps = leader.reads
    .filter(({ buffer }) => buffer === target.buffer)
    .flatMap((read) =>
      read.subscripts.flatMap(({ form, rest }, d) => {
        const gap = target.subscripts[d].form.minus(form);
        const moving = free.filter((variable) => gap.coefficient(variable) !== 0);
        const isStill = !rest && free.every((variable) => form.coefficient(variable) === 0);
        const isInside = !implies(leader.domain, gap) && !implies(leader.domain, gap.times(-1));
        return isStill && moving.length === 1 && isInside ? { gap, variable: moving[0] } : [];
      }),
    )
    .sort((a, b) => free.indexOf(b.variable) - free.indexOf(a.variable));
  const [pivot] = gaps;
  if (!pivot || !statements.every(({ loops }) => loops.includes(pivot.variable))) return undefined;
  return { statements: statements.flatMap((each) => cut(each, [pivot.gap.negated(), pivot.gap.minus(1)])), loops: [] };
}
