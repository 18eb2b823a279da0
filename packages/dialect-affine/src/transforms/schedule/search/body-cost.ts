import { DYNAMIC, indexType } from "@terrace-ir/ir-core";
import { type Buffer, type Expression, formsOf, partsOf, type Reference, variablesOf } from "../model/expression.ts";
import type { Variable } from "../model/linear.ts";
import type { Statement } from "../model/statement.ts";
import type { Header } from "../model/tree.ts";
import { bytesOf, directionAlong, stridesOf } from "../model/vectors.ts";
import { MACHINE, opCost } from "./machine.ts";

/** The time for one pass through a loop's own statements, with all data in the nearest cache. */
export interface BodyCost {
  /** If passes overlap freely. */
  readonly throughput: number;
  /** From one pass to the next, along what it must wait for. */
  readonly latency: number;
  /** To load, before the loop, what stays in registers. */
  readonly entry: number;
}

function isFar(reference: Reference, variable: Variable): boolean {
  const strides = stridesOf(reference);
  const far = MACHINE.farStride.bytes / bytesOf(reference.buffer.element);
  const jumps = (stride: number, d: number): boolean =>
    formsOf(reference)[d].coefficient(variable) !== 0 && (stride === DYNAMIC || Math.abs(stride) >= far);
  return !!reference.buffer.memref && strides.some(jumps);
}

/** Whether a step of a counter moves a reference to another line of about the same page. */
function isNear(reference: Reference, variable: Variable): boolean {
  const steps = stridesOf(reference).map((stride, d) => {
    const coefficient = formsOf(reference)[d].coefficient(variable);
    return coefficient && (stride === DYNAMIC ? Infinity : Math.abs(coefficient * stride));
  });
  const bytes = Math.max(0, ...steps) * bytesOf(reference.buffer.element);
  return !!reference.buffer.memref && bytes > MACHINE.lineBytes && bytes < MACHINE.nearRows.bytes;
}

/** Counts the instructions of one pass. */
class Tally {
  loads = 0;
  stores = 0;
  arithmetic = 0;
  divider = 0;
  stalls = 0;
  /** The values that stay in registers all through the loop. */
  held = 1;
  /** The values that are loaded and the places that are stored to, whatever the instructions that it takes. */
  readonly moved = { loads: 0, stores: 0 };
  addresses = 0;
  entry = 0;
  private readonly touched = new Set<string>();
  private readonly jams: readonly Header[];
  private readonly vector: Header | undefined;

  constructor(
    private readonly loop: Header,
    path: readonly Header[],
    private readonly inRegisters: ReadonlySet<Buffer>,
  ) {
    this.jams = path.filter(({ copies }) => copies > 1);
    this.vector = path.find(({ lanes }) => lanes > 1);
  }

  copiesOf(variables: ReadonlySet<Variable>): number {
    return this.jams.reduce((product, { variable, copies }) => product * (variables.has(variable) ? copies : 1), 1);
  }

  lanesOf(variables: ReadonlySet<Variable>): number {
    return this.vector && variables.has(this.vector.variable) ? this.vector.lanes : 1;
  }

  compute(part: Expression): void {
    const lanes = this.lanesOf(part.variables);
    const cost =
      part.kind === "op" ? opCost(part.op) : { instructions: 2, divider: 0, isLaneByLane: part.kind === "map" };
    const width = cost.isLaneByLane ? lanes : part.type === indexType ? Math.ceil(lanes / 2) : 1;
    this.arithmetic += this.copiesOf(part.variables) * width * cost.instructions;
    this.divider += this.copiesOf(part.variables) * width * cost.divider;
  }

  access(reference: Reference, kind: "loads" | "stores"): void {
    const variables = variablesOf(reference);
    const isInvariant = !variables.has(this.loop.variable);
    const isRegister = this.inRegisters.has(reference.buffer);
    if (isRegister && !isInvariant) return;
    const count = this.newAddresses(reference, isInvariant ? "" : kind);
    const direction = this.vector ? directionAlong(reference, this.vector.variable) : 0;
    const pieces = direction === 0 ? this.lanesOf(variables) : 1;
    if (isInvariant) {
      this.held += count;
      this.entry += isRegister ? 0 : count * pieces;
      return;
    }
    this[kind] += count * pieces;
    this.moved[kind] += count;
    this.arithmetic += count * (direction < 0 ? 1 : 2 * (pieces - 1));
    if (this.vector && direction === 0) this.addresses += count * pieces;
    if (count > 0 && isFar(reference, this.loop.variable))
      this.stalls += MACHINE.farStride.cost * this.rowsOf(reference);
    if (kind === "stores" && direction !== 0 && this.jams.some(({ variable }) => isNear(reference, variable)))
      this.stalls += MACHINE.nearRows.cost * count;
  }

  /** How many lines the copies of a reference lie on. */
  private rowsOf(reference: Reference): number {
    const rows = new Set(formsOf(reference).flatMap((form, d, all) => (d < all.length - 1 ? form.variables : [])));
    return this.copiesOf(rows) * this.lanesOf(rows);
  }

  /** How many elements the copies of a reference touch that no reference before it has. */
  private newAddresses(reference: Reference, kind: string): number {
    const forms = formsOf(reference);
    const prefix = `${kind} ${reference.buffer.id} ${forms.map(({ direction }) => direction)}`;
    if (reference.subscripts.some(({ rest }) => rest)) return this.copiesOf(variablesOf(reference));
    let offsets = [forms.map(({ constant }) => constant)];
    for (const { variable, lanes, copies } of this.jams.filter((jam) => variablesOf(reference).has(jam.variable))) {
      offsets = offsets.flatMap((each) =>
        Array.from({ length: copies }, (_, c) => each.map((at, d) => at + c * lanes * forms[d].coefficient(variable))),
      );
    }
    const before = this.touched.size;
    for (const each of offsets) this.touched.add(`${prefix} ${each}`);
    return this.touched.size - before;
  }
}

/** The longest path from a load of what the loop writes to a statement's value. */
function recurrenceOf({ value }: Statement, written: ReadonlySet<Buffer>, start: (read: Reference) => number): number {
  const lengths = new Map<Expression, number>();
  for (const part of partsOf([value])) {
    const longest = Math.max(...part.operands.map((operand) => lengths.get(operand) ?? -Infinity));
    if (part.kind === "load" && written.has(part.reference.buffer)) lengths.set(part, start(part.reference));
    else lengths.set(part, longest + (part.kind === "op" ? opCost(part.op).latency : 1));
  }
  return Math.max(lengths.get(value) ?? 0, 0);
}

/** `path` ends in the loop. */
export function bodyCost(
  statements: readonly Statement[],
  path: readonly Header[],
  inRegisters: ReadonlySet<Buffer>,
): BodyCost {
  const loop = path[path.length - 1];
  const tally = new Tally(loop, path, inRegisters);
  const written = new Set(statements.map(({ target }) => target.buffer));
  const changes = ({ variables, reads }: Expression): boolean =>
    variables.has(loop.variable) || [...reads].some(({ buffer }) => written.has(buffer));
  const roots = statements.flatMap((statement) => statement.roots);
  for (const part of partsOf(roots, changes)) {
    if (part.kind === "load") tally.access(part.reference, "loads");
    else if (changes(part)) tally.compute(part);
    else tally.held += tally.copiesOf(part.variables);
  }
  for (const { target } of statements) tally.access(target, "stores");

  const { perCycle, registers, addressRegisters, spill, loopInstructions, forwarding } = MACHINE;
  const { stores, arithmetic, divider, stalls, entry } = tally;
  const { held, moved, addresses } = tally;
  const rows = path.reduce((product, { lanes, copies }) => product * (lanes > 1 ? 1 : copies), 1);
  const live = held + Math.min(moved.loads, moved.loads / Math.max(moved.stores, 1) + (rows > 1 ? 2 : 0));
  const loads = tally.loads + spill * Math.max(0, live - registers) + Math.max(0, addresses - addressRegisters);
  const issue = (loads + stores + arithmetic + loopInstructions) / perCycle.instructions;
  const ports = Math.max(loads / perCycle.loads, stores / perCycle.stores, arithmetic / perCycle.arithmetic, divider);
  const start = (read: Reference): number =>
    variablesOf(read).has(loop.variable) && !inRegisters.has(read.buffer) ? forwarding : 0;
  const chains = loop.hasRecurrence ? statements.map((statement) => recurrenceOf(statement, written, start)) : [];
  return {
    throughput: Math.max(issue, ports) + 0.2 * Math.min(issue, ports) + stalls,
    latency: Math.max(0, ...chains) * (loop.lanes > 1 ? 1 : loop.copies),
    entry,
  };
}
