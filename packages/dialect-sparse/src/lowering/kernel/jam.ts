import { arith, memref, scf } from "@terrace-ir/dialect-std";
import { Builder, collect, FloatType, isPure, Mapping, type Operation, type OpView } from "@terrace-ir/ir-core";
import { inputsOf } from "../../analysis/sparsity.ts";

/** How many reductions run side by side, for as long as that many are left. */
const WIDTHS = [4, 2];

type Loop = OpView<typeof scf.For>;

/** The ops of the outer body that the inner loop needs, if all of that may run before the iterations that precede it end. */
function preludeOf(outer: Loop, inner: Loop): Operation[] | undefined {
  const body = outer.region.entry;
  const written = new Set(collect(outer.operation, memref.Store).map((store) => store.memref));
  const mayMove = (op: Operation): boolean =>
    isPure(op) || (memref.Load.is(op) && !written.has(memref.Load.view(op).memref));
  const needed = new Set(inputsOf(inner.operation));
  const prelude: Operation[] = [];
  for (let op = inner.operation.previous; op; op = op.previous) {
    if (!op.results.some((result) => needed.has(result))) continue;
    prelude.unshift(op);
    for (const input of inputsOf(op)) needed.add(input);
  }
  const isCarried = body.arguments.slice(1).some((argument) => needed.has(argument));
  const isRectangular = ![inner.lowerBound, inner.upperBound].some((bound) => outer.operation.defines(bound));
  return isRectangular && !isCarried && [...prelude, ...inner.region.entry.withoutTerminator].every(mayMove)
    ? prelude
    : undefined;
}

/**
 * For a dense innermost loop that reduces floats, of which each step waits for the one before: runs those of several
 * iterations of the loop around it in one (unroll and jam). Each keeps its order.
 *
 *     for (p of row) { s = 0; for (k < n) s += X[i, k] * Y[column[p], k]; append(s) }
 *
 *     for (p of row, by 2) { s = t = 0; for (k < n) { s += ...[p]...; t += ...[p + 1]... } append(s); append(t) }
 */
export function jamReductions(operation: Operation): void {
  const [inner, outer] = [scf.For.view(operation), scf.For.match(operation.parentOp)];
  const prelude = outer && inner.initArgs.some(({ type }) => type instanceof FloatType) && preludeOf(outer, inner);
  if (!outer || !prelude) return;
  const [body, step] = [outer.region.entry, inner.region.entry];
  const rest = body.withoutTerminator.filter((op) => op !== operation && !prelude.includes(op));
  const count = inner.initArgs.length;

  const b = Builder.before(outer.operation);
  for (const width of WIDTHS) {
    const { lowerBound: from, upperBound, initArgs: inits } = scf.For.view(outer.operation);
    const left = arith.maxsi(b, arith.subi(b, upperBound, from), arith.index(b, 0));
    const to = arith.addi(b, from, arith.andi(b, left, arith.index(b, -width)));
    const initArgs = scf.forLoop(b, { from, to, step: width, inits }, (b, first, carried) => {
      const copies = Array.from({ length: width }, (_, k) => {
        const mapping = new Mapping(body.arguments.slice(0, 1), [arith.addi(b, first, arith.index(b, k))]);
        for (const op of prelude) b.clone(op, mapping);
        return mapping;
      });
      const starts = copies.flatMap((mapping) => mapping.getAll(inner.initArgs));
      const sums = scf.forLoop(b, { from: inner.lowerBound, to: inner.upperBound, inits: starts }, (b, counter, all) =>
        copies.flatMap((mapping, k) => {
          mapping.setAll(step.arguments, [counter, ...all.slice(k * count, (k + 1) * count)]);
          return b.cloneBody(step, mapping);
        }),
      );
      return copies.reduce((values, mapping, k) => {
        mapping.setAll(body.arguments.slice(1), values);
        mapping.setAll(operation.results, sums.slice(k * count, (k + 1) * count));
        for (const op of rest) b.clone(op, mapping);
        return mapping.getAll(body.terminator.operands);
      }, carried);
    });
    scf.For.update(outer.operation, { lowerBound: to, initArgs });
  }
}
