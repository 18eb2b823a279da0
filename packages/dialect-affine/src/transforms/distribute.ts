import { Builder, collect, isPure, Mapping, type Operation } from "@terrace-ir/ir-core";
import type { Legality } from "../analysis/legality.ts";
import { withProducers } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";

/**
 * Replaces a loop with one for each group of the ops of its body, and returns them. Pure ops are copied to the groups that
 * need them. `Legality.distribute` tells whether it keeps the results.
 */
export function distribute(loop: affine.ForOp, groups: readonly (readonly Operation[])[]): affine.ForOp[] {
  const { operation } = loop;
  const body = loop.region.entry;
  const listed = new Set(groups.flat());
  const missing = body.withoutTerminator.find((op) => !listed.has(op) && !isPure(op));
  if (missing) throw missing.error("has effects, so it must be in a group of the loop that is distributed");
  if (loop.inits.length > 0) throw operation.error("carries values, so it cannot be distributed");
  const loops = groups.map((group) =>
    affine.createFor(Builder.before(operation), affine.rangeOf(loop), (b, variable) => {
      const mapping = new Mapping(body.arguments, [variable]);
      for (const op of [...withProducers(group)].sort((x, y) => (x.isBefore(y) ? -1 : 1))) b.clone(op, mapping);
    }),
  );
  operation.erase();
  return loops;
}

/** Ordering statements asks about each pair of them. */
const MAX_STATEMENTS = 32;
const MAX_BODY_OPS = 2000;

/** The ops with effects in a loop's body, joined where one takes a value from another. */
function statementsOf(loop: affine.ForOp): Operation[][] {
  let statements: Operation[][] = [];
  for (const op of loop.region.entry.withoutTerminator.filter((each) => !isPure(each))) {
    const needed = withProducers([op]);
    const joined = statements.filter((statement) => statement.some((each) => needed.has(each)));
    statements = [...statements.filter((statement) => !joined.includes(statement)), [...joined.flat(), op]];
  }
  return statements;
}

/** The most groups that a loop can be distributed over: the cycles of dependences among its statements, in order. */
export function finestGroups(loop: affine.ForOp, legality: Legality): Operation[][] {
  const ops = loop.region.entry.withoutTerminator;
  const statements = ops.length <= MAX_BODY_OPS ? statementsOf(loop) : [ops];
  if (statements.length > MAX_STATEMENTS) return [ops];
  const precedes = statements.map((a) => statements.map((b) => a === b || !!legality.distribute(loop, [b, a])));
  for (const via of statements.keys()) {
    for (const row of precedes) if (row[via]) for (const to of row.keys()) row[to] ||= precedes[via][to];
  }
  const groups: Operation[][] = [];
  const left = new Set(statements.keys());
  while (left.size > 0) {
    const open = [...left];
    const [head] = open.filter((i) => open.every((j) => !precedes[j][i] || precedes[i][j]));
    const cycle = open.filter((i) => precedes[i][head] && precedes[head][i]);
    for (const i of cycle) left.delete(i);
    groups.push(cycle.flatMap((i) => statements[i]));
  }
  return groups;
}

export const loopDistribute = defineLoopPass({
  name: "affine-loop-distribute",
  summary: "Splits each loop into as many loops as the dependences among its statements allow.",
  run(root, _, legality) {
    for (const loop of collect(root, affine.For).reverse()) {
      const groups = loop.inits.length === 0 ? finestGroups(loop, legality) : [];
      if (groups.length > 1) distribute(loop, groups);
    }
  },
});
