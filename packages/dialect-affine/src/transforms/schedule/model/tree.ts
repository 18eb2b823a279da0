import { type Buffer, formsOf, type Reference } from "./expression.ts";
import type { Variable } from "./linear.ts";
import type { Statement } from "./statement.ts";

/**
 * How a loop runs. With more than one lane or copy it is jammed: `lanes * copies` of its iterations go through the loops
 * inside it together, and each statement is done for all of them before the next.
 */
export interface Header {
  readonly variable: Variable;
  /** How many iterations share a vector. */
  readonly lanes: number;
  /** How many vectors, or scalars, one pass through the body computes. */
  readonly copies: number;
  /** Whether dependences between its iterations are settled by it, so that the loops inside need not heed them. */
  readonly isFixed: boolean;
  /** Whether no dependence joins two of its iterations. */
  readonly isParallel: boolean;
  /** Whether an iteration reads what an earlier one wrote. */
  readonly hasRecurrence: boolean;
  /** Whether it holds a single statement. Only then may its lanes gather partial results of a reduction. */
  readonly hasOneStatement: boolean;
}

export interface Loop extends Header {
  readonly kind: "loop";
  readonly body: readonly Node[];
}

/** A schedule is a list of these. A statement runs at those points of the loops around it that lie in its domain. */
export type Node = Loop | Statement;

export function widthOf({ lanes, copies }: Pick<Header, "lanes" | "copies">): number {
  return lanes * copies;
}

export function isJammed(header: Header): boolean {
  return widthOf(header) > 1;
}

export function fixedOf(open: readonly Header[]): Variable[] {
  return open.filter(({ isFixed }) => isFixed).map(({ variable }) => variable);
}

/** The counters of a statement for which no loop has been opened. */
export function freeOf({ loops }: Statement, open: readonly Header[]): Variable[] {
  return loops.filter((loop) => !open.some(({ variable }) => variable === loop));
}

const statementLists = new WeakMap<Loop, readonly Statement[]>();

export function statementsIn(node: Node): readonly Statement[] {
  if (node.kind === "statement") return [node];
  const statements = statementLists.get(node) ?? node.body.flatMap(statementsIn);
  statementLists.set(node, statements);
  return statements;
}

/**
 * For each temporary, the outermost loops that stand around all its uses, as far as no copy of it is used in two of their
 * iterations. It needs room only for what one such iteration uses.
 */
export function lifetimes<L extends Header>(
  uses: Iterable<readonly [Reference, path: readonly L[]]>,
): Map<Buffer, readonly L[]> {
  const found = new Map<Buffer, readonly L[]>();
  const firsts = new Map<Buffer, Reference>();
  for (const [reference, path] of uses) {
    const { buffer, copy } = reference;
    if (buffer.memref) continue;
    const first = firsts.get(buffer) ?? reference;
    firsts.set(buffer, first);
    const shared = copy.filter((form, i) => form.key === first.copy[i].key);
    const picks = (variable: Variable | undefined): boolean =>
      !!variable && (shared.some((form) => form.coefficient(variable) !== 0) || picks(variable.tile?.of));
    const known = found.get(buffer) ?? path;
    const end = known.findIndex((loop, i) => loop !== path[i] || !picks(loop.variable));
    found.set(buffer, end < 0 ? known : known.slice(0, end));
  }
  return found;
}

/** Each reference in a schedule with the loops around it. */
export function* usesIn(nodes: readonly Node[], path: readonly Header[]): Generator<[Reference, readonly Header[]]> {
  for (const node of nodes) {
    if (node.kind === "loop") yield* usesIn(node.body, [...path, node]);
    else for (const reference of node.references) yield [reference, path];
  }
}

/** Whether a temporary with this lifetime holds one value for each iteration at a time, which needs no memory. */
export function fitsRegisters(reference: Reference, lifetime: readonly Header[]): boolean {
  const isOpen = (variable: Variable): boolean =>
    !!variable.parameter || lifetime.some((loop) => loop.variable === variable);
  return reference.subscripts.length === 0 && formsOf(reference).every((form) => form.variables.every(isOpen));
}
