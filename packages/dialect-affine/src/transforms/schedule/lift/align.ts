import type { Buffer, Reference } from "../model/expression.ts";
import { Linear, type Variable } from "../model/linear.ts";
import type { Statement } from "../model/statement.ts";

/** The counter that a subscript is, but for a constant. */
function counterOf({ subscripts }: Reference, dimension: number): Variable | undefined {
  const { form, rest } = subscripts[dimension];
  const [variable] = form.variables;
  return !rest && form.terms.size === 1 && form.coefficient(variable) === 1 && !variable.parameter
    ? variable
    : undefined;
}

/**
 * Gives one counter to loops that walk the same dimension of a buffer between the same bounds. Statements that share a
 * counter can be fused on it; whether they are is the search's decision.
 */
export function alignLoops(statements: readonly Statement[]): Statement[] {
  const renamed = new Map<Variable, Variable>();
  const renaming = (): Map<Variable, Linear> => new Map([...renamed].map(([from, to]) => [from, Linear.of(to)]));
  const current = (variable: Variable): Variable => renamed.get(variable) ?? variable;
  const boundsText = (variable: Variable, as: Variable): string | undefined => {
    const owner = statements.find(({ loops }) => loops.includes(variable));
    const inner = owner?.loops.slice(owner.loops.indexOf(variable) + 1) ?? [];
    const names = renaming().set(variable, Linear.of(as));
    return owner?.domain
      .filter((each) => each.coefficient(variable) !== 0 && inner.every((other) => each.coefficient(other) === 0))
      .map((each) => each.substitute(names).key)
      .sort()
      .join();
  };
  const join = (kept: Variable, gone: Variable): void => {
    const hasBoth = ({ loops }: Statement): boolean => [kept, gone].every((each) => loops.map(current).includes(each));
    if (kept === gone || statements.some(hasBoth) || boundsText(kept, kept) !== boundsText(gone, kept)) return;
    for (const [from, to] of renamed) if (to === gone) renamed.set(from, kept);
    renamed.set(gone, kept);
  };

  const references = statements.flatMap((statement) => statement.references);
  const firsts = new Map<Buffer, (Variable | undefined)[]>();
  for (const reference of references.sort((a, b) => b.subscripts.length - a.subscripts.length)) {
    const counters = reference.subscripts.map((_, d) => counterOf(reference, d));
    const first = firsts.get(reference.buffer) ?? counters;
    firsts.set(reference.buffer, first);
    for (const [d, counter] of counters.entries()) {
      first[d] ??= counter;
      if (counter && first[d]) join(current(first[d]), current(counter));
    }
  }
  const names = renaming();
  return statements.map((statement) =>
    statement.loops.some((loop) => renamed.has(loop))
      ? statement.recounted(statement.loops.map(current), names)
      : statement,
  );
}
