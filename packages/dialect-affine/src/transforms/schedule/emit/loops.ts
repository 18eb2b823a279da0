import { arith, scf, ub, vector } from "@terrace-ir/dialect-std";
import { type Builder, constantIndex, type Value, VectorType } from "@terrace-ir/ir-core";
import { type Reference, variablesOf } from "../model/expression.ts";
import type { Reduction } from "../model/reductions.ts";
import { widthOf } from "../model/tree.ts";
import { type Guard, type PlanNode, type PlannedLoop, placedIn } from "../plan/plan.ts";
import { type Cell, copiesOf, type Frame, type Jam, nested } from "./frame.ts";
import { cellKey, cellType, Memory } from "./memory.ts";
import { StatementEmitter } from "./statements.ts";
import { withTemporaries } from "./temporaries.ts";

interface Span {
  readonly from: Value;
  readonly to: Value;
  /** The number of iterations, where it is known. */
  readonly length: number | undefined;
}

function cellsOf(frame: Frame, references: readonly Reference[]): Map<string, Cell> {
  const cells = references.flatMap((reference) =>
    copiesOf(frame.jams.filter(({ variable }) => variablesOf(reference).has(variable))).map((offsets) => ({
      reference,
      offsets,
    })),
  );
  return new Map(cells.map((cell) => [cellKey(cell), cell]));
}

function isInRegisters({ temporaries }: Frame, { buffer }: Reference): boolean {
  return !buffer.memref && !temporaries.get(buffer)?.axes;
}

/** The cells that a node writes and that exist outside it. */
function writtenBy(frame: Frame, node: PlanNode): Map<string, Cell> {
  const targets = [...placedIn([node])].flatMap(([{ target }, inner]) =>
    inner.some(({ variable }) => variablesOf(target).has(variable)) ? [] : target,
  );
  return cellsOf(frame, targets);
}

/** Gives the temporaries that a node writes their registers, and returns the keys of all registers that it changes. */
function changedBy(frame: Frame, node: PlanNode): string[] {
  const { b, registers } = frame;
  const written = writtenBy(frame, node);
  for (const [key, cell] of written) {
    if (isInRegisters(frame, cell.reference) && !registers.has(key))
      registers.set(key, ub.poison(b, cellType(frame, cell)));
  }
  return [...written.keys()].filter((key) => registers.has(key));
}

function valuesOf({ registers }: Frame, keys: readonly string[]): Value[] {
  return keys.flatMap((key) => registers.get(key) ?? []);
}

function assign({ registers }: Frame, keys: readonly string[], values: readonly Value[]): void {
  for (const [i, key] of keys.entries()) registers.set(key, values[i]);
}

export function emitNodes(frame: Frame, nodes: readonly PlanNode[]): void {
  let line: StatementEmitter | undefined;
  for (const node of nodes) {
    const changed = changedBy(frame, node);
    if (node.kind === "statement") {
      line ??= new StatementEmitter(frame);
      line.statement(node);
      continue;
    }
    line = undefined;
    if (node.kind === "guard") emitGuard(frame, node, changed);
    else emitLoop(frame, node);
  }
}

function emitGuard(frame: Frame, { conditions, body }: Guard, changed: readonly string[]): void {
  const then = (b: Builder): Value[] => {
    const inner = nested(frame, b);
    emitNodes(inner, body);
    return valuesOf(inner, changed);
  };
  const otherwise = changed.length > 0 ? () => valuesOf(frame, changed) : undefined;
  assign(frame, changed, scf.ifThen(frame.b, frame.counters.holds(conditions), then, otherwise));
}

function lengthOf({ first, last }: PlannedLoop): number | undefined {
  const [starts, ends] = [first.flat(), last.flat()];
  if (starts.length > 1 || ends.length > 1 || starts[0].divisor > 1 || ends[0].divisor > 1) return undefined;
  const gap = ends[0].form.minus(starts[0].form);
  return gap.terms.size === 0 ? Math.max(gap.constant + 1, 0) : undefined;
}

/** A jammed loop runs as many whole groups as fit, then single vectors, then single iterations. */
function phasesOf({ variable, lanes, copies }: PlannedLoop): Jam[] {
  const phases = [{ variable, lanes, copies }];
  if (copies > 1) phases.push({ variable, lanes, copies: 1 });
  return lanes > 1 ? [...phases, { variable, lanes: 1, copies: 1 }] : phases;
}

function emitLoop(frame: Frame, loop: PlannedLoop): void {
  const { b, counters, registers } = frame;
  const kept = cellsOf(
    frame,
    loop.kept.filter((reference) => !isInRegisters(frame, reference)),
  );
  const before = new Memory(frame);
  for (const [key, cell] of kept) registers.set(key, before.read(cell));
  const changed = changedBy(frame, loop);

  let from = counters.first(loop.first);
  const last = counters.end(loop.last);
  const [start, stop] = [constantIndex(from), constantIndex(last)];
  let left = start === undefined || stop === undefined ? lengthOf(loop) : Math.max(stop - start, 0);
  const end = left === undefined && widthOf(loop) > 1 ? arith.maxsi(b, from, last) : last;
  for (const [i, jam] of phasesOf(loop).entries()) {
    const width = widthOf(jam);
    const length = left === undefined ? undefined : left - (left % width);
    if (length === 0) continue;
    const whole = (): Value =>
      length === undefined ? arith.andi(b, arith.subi(b, end, from), arith.index(b, -width)) : arith.index(b, length);
    const span = { from, to: width === 1 ? end : arith.addi(b, from, whole()), length };
    if (loop.reduction && jam.lanes > 1) emitReduction(frame, loop.reduction, span, jam);
    else if (loop.isThreaded && i === 0) emitThreaded(frame, loop, span, jam);
    else emitSerial(frame, loop, span, jam, changed);
    from = span.to;
    left = left === undefined ? undefined : left % width;
  }

  const results = [...kept].map(([key, cell]) => ({ key, cell, value: registers.get(key) }));
  for (const key of kept.keys()) registers.delete(key);
  const after = new Memory(frame);
  for (const { key, cell, value } of results) if (value && changed.includes(key)) after.write(cell, value);
}

function emitBody(frame: Frame, { isThreaded, variable, body }: PlannedLoop): void {
  if (isThreaded) withTemporaries(frame, variable, (inner) => emitNodes(inner, body));
  else emitNodes(frame, body);
}

function emitSerial(frame: Frame, loop: PlannedLoop, span: Span, jam: Jam, changed: readonly string[]): void {
  const pass = (b: Builder, counter: Value, carried: readonly Value[]): Value[] => {
    const inner = nested(frame, b, [loop.variable, counter], jam);
    assign(inner, changed, carried);
    emitBody(inner, loop);
    return valuesOf(inner, changed);
  };
  const [step, inits] = [widthOf(jam), valuesOf(frame, changed)];
  const results =
    span.length === step ? pass(frame.b, span.from, inits) : scf.forLoop(frame.b, { ...span, step, inits }, pass);
  assign(frame, changed, results);
}

function emitThreaded(frame: Frame, loop: PlannedLoop, { from, to }: Span, jam: Jam): void {
  scf.parallelLoop(frame.b, { from: [from], to: [to], step: [widthOf(jam)] }, (b, [counter]) => {
    emitBody(nested(frame, b, [loop.variable, counter], jam), loop);
  });
}

/** Each copy of the body gathers a vector of partial results, and those are combined into the target at the end. */
function emitReduction(
  frame: Frame,
  { kind, contribution, references: [target] }: Reduction,
  span: Span,
  jam: Jam,
): void {
  const { b } = frame;
  const copies = copiesOf([...frame.jams, jam]);
  const type = VectorType.get([jam.lanes], contribution.type);
  const inits = copies.map(() => arith.identity(b, kind, type));
  const partials = scf.forLoop(b, { ...span, step: widthOf(jam), inits }, (inner, value, carried) => {
    const line = new StatementEmitter(nested(frame, inner, [jam.variable, value], jam));
    return copies.map((offsets, i) =>
      arith.combine(inner, kind, carried[i], line.evaluate(contribution, offsets, jam)),
    );
  });
  const { memory } = new StatementEmitter(frame);
  for (const [i, offsets] of copies.entries()) {
    const cell = { reference: target, offsets };
    const lanes = Array.from({ length: jam.lanes }, (_, lane) => vector.extract(b, partials[i], [lane]));
    memory.write(
      cell,
      [memory.read(cell), ...lanes].reduce((x, y) => arith.combine(b, kind, x, y)),
    );
  }
}
