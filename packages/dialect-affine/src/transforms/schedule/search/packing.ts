import { project } from "../model/domain.ts";
import type { Edge } from "../model/edge.ts";
import { type Expression, formsOf, load, newTemporary, partsOf, Rewriter, variablesOf } from "../model/expression.ts";
import { Linear, tileConstraints, type Variable } from "../model/linear.ts";
import { Statement } from "../model/statement.ts";
import { freeOf, type Header, type Node } from "../model/tree.ts";

/** Statements that fill buffers with parts of another's value, and that one as it then reads them. */
export interface Packing {
  readonly fills: readonly Statement[];
  readonly packed: Statement;
}

/**
 * Takes from a statement the largest parts that `wants` takes and that some loop inside `open` repeats to no purpose. Each
 * is computed once into a buffer whose last dimension is `vector`. `edges` are the dependences inside `open`.
 */
export function pack(
  statement: Statement,
  open: readonly Header[],
  vector: Variable,
  edges: readonly Edge[],
  wants: (part: Expression) => boolean,
): Packing | undefined {
  const free = freeOf(statement, open);
  const outer = open.map(({ variable }) => variable);
  const changing = new Set(edges.flatMap(({ source, target }) => [source.reference, target.reference]));
  const ownOf = (part: Expression): Variable[] => free.filter((variable) => part.variables.has(variable));
  const isPackable = (part: Expression): boolean => {
    const own = ownOf(part);
    const reads = [...part.reads];
    const isCompact = reads.some(
      (read) =>
        own.every((variable) => variablesOf(read).has(variable)) &&
        formsOf(read).every((form) => own.filter((variable) => form.coefficient(variable) !== 0).length <= 1),
    );
    const isStable = reads.every((read) => read.buffer.memref && !changing.has(read));
    return own.length > 0 && own.length < free.length && isCompact && isStable && wants(part);
  };

  const parts = new Map<Expression, Expression>();
  const fills: Statement[] = [];
  for (const part of partsOf([statement.value], (each) => each.kind === "op" && !isPackable(each)).filter(isPackable)) {
    const loops = [...outer, ...ownOf(part).sort((a, b) => Number(a === vector) - Number(b === vector))];
    const whole = [...statement.constraints, ...outer.flatMap(tileConstraints)];
    const { domain, isExact } = project(whole, (variable) => !!variable.parameter || loops.includes(variable));
    if (!isExact) continue;
    const { location } = statement.target;
    const target = { buffer: newTemporary(part.type), copy: loops.map(Linear.of), subscripts: [], location };
    fills.push(new Statement({ target, value: part, loops, domain, nest: [], position: statement.position }));
    parts.set(part, load(target));
  }
  return fills.length > 0 ? { fills, packed: statement.rewritten(new Rewriter({ parts })) } : undefined;
}

export function replaceStatement(nodes: readonly Node[], old: Statement, by: Statement): Node[] {
  return nodes.map((node) =>
    node.kind === "loop" ? { ...node, body: replaceStatement(node.body, old, by) } : node === old ? by : node,
  );
}
