import { type Buffer, variablesOf } from "../model/expression.ts";
import type { Linear, Variable } from "../model/linear.ts";
import type { Statement } from "../model/statement.ts";
import { freeOf, type Header } from "../model/tree.ts";
import type { Graph } from "./graph.ts";

function constraintsOn({ constraints }: Statement, variable: Variable): Linear[] {
  return constraints.filter((each) => each.coefficient(variable) !== 0);
}

/** The bounds that a statement gives a counter, apart from those that involve loops which are not open. */
function rangeText(statement: Statement, variable: Variable, open: readonly Header[]): string {
  const inner = freeOf(statement, open).filter((other) => other !== variable);
  return constraintsOn(statement, variable)
    .filter((each) => inner.every((other) => each.coefficient(other) === 0))
    .map(({ key }) => key)
    .sort()
    .join();
}

/** The counters, other than those of the open loops, whose ranges depend on this one's value. */
export function coupledWith(statement: Statement, variable: Variable, open: readonly Header[]): Variable[] {
  const constraints = constraintsOn(statement, variable);
  return freeOf(statement, open).filter(
    (other) => other !== variable && constraints.some((each) => each.coefficient(other) !== 0),
  );
}

export function haveOneRange(statements: readonly Statement[], variable: Variable, open: readonly Header[]): boolean {
  return statements.length === 1 || new Set(statements.map((each) => rangeText(each, variable, open))).size === 1;
}

/** Whether each iteration of a loop around the statements takes the same way through the loops inside it. */
export function isUniform(statements: readonly Statement[], variable: Variable, open: readonly Header[]): boolean {
  return (
    statements.every((statement) => coupledWith(statement, variable, open).length === 0) &&
    haveOneRange(statements, variable, open)
  );
}

/** How many pieces of blocks stand beside another piece of their statement. One loop around both would undo the cut. */
export function rejoinedIn(statements: readonly Statement[]): number {
  const pieces = statements.filter(({ blocks }) => blocks.length > 0);
  return pieces.length - new Set(pieces.map(({ position }) => position)).size;
}

function buffersOf(statements: readonly Statement[]): Set<Buffer> {
  return new Set(statements.flatMap(({ references }) => references.map(({ buffer }) => buffer)));
}

/**
 * Adds to a hull the statements that share a temporary with it, or with `fuses` any buffer, as far as `accepts` takes the
 * larger hull.
 */
export function growCluster(
  graph: Graph,
  start: readonly Statement[],
  fuses: boolean,
  accepts: (hull: readonly Statement[], sharesTemporary: boolean) => boolean,
): readonly Statement[] {
  let cluster = start;
  let buffers = buffersOf(cluster);
  const tried = new Set(start);
  const shares = ({ references }: Statement, anyBuffer: boolean): boolean =>
    references.some(({ buffer }) => buffers.has(buffer) && (anyBuffer || !buffer.memref));
  for (;;) {
    const next = graph.statements.find((each) => !tried.has(each) && !cluster.includes(each) && shares(each, fuses));
    if (!next) return cluster;
    tried.add(next);
    const hull = graph.hull([...cluster, next]);
    if (!accepts(hull, shares(next, false))) continue;
    cluster = hull;
    buffers = buffersOf(cluster);
  }
}

/**
 * Whether the statements can be parted into these groups. A temporary that two groups use must be expanded into an
 * array, which may have no more dimensions than an array of the program has.
 */
export function canPart(groups: readonly (readonly Statement[])[], open: readonly Header[]): boolean {
  const used = groups.map(buffersOf);
  const all = groups.flat();
  const arrays = all.flatMap(({ references }) => references.filter(({ buffer }) => buffer.memref));
  const isTiled = (variable: Variable): boolean => open.some((loop) => loop.variable.tile?.of === variable);
  return all.every((statement) => {
    const { buffer, copy, subscripts } = statement.target;
    if (buffer.memref || used.filter((each) => each.has(buffer)).length < 2) return true;
    const grown = freeOf(statement, open).filter(
      (variable) => !isTiled(variable) && copy.some((form) => form.coefficient(variable) !== 0),
    );
    const holds = (array: (typeof arrays)[number]): boolean =>
      array.subscripts.length >= grown.length + subscripts.length &&
      grown.every((each) => variablesOf(array).has(each));
    return grown.length === 0 || arrays.some(holds);
  });
}
