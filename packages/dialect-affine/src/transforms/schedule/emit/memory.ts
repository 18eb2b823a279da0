import { arith, memref, vector } from "@terrace-ir/dialect-std";
import { type Builder, type Operation, type Type, type Value, VectorType } from "@terrace-ir/ir-core";
import { formsOf, restsOf, variablesOf } from "../model/expression.ts";
import type { Linear } from "../model/linear.ts";
import { directionAlong } from "../model/vectors.ts";
import { shifted } from "./counters.ts";
import { atLane, type Cell, type Frame, type Jam, vectorJam } from "./frame.ts";

/** Computes the parts of a cell's subscripts that are not linear. */
export type Rests = (cell: Cell) => readonly (Value | undefined)[];

function formsAt({ reference, offsets }: Cell): Linear[] {
  return formsOf(reference).map((form) => shifted(form, offsets));
}

/** A text that two cells of one frame share only if they are the same. */
export function cellKey(cell: Cell): string {
  return `${cell.reference.buffer.id}[${formsAt(cell).map(({ key }) => key)}]`;
}

export function cellType(frame: Frame, { reference }: Cell): Type {
  const jam = vectorJam(frame, variablesOf(reference));
  return jam ? VectorType.get([jam.lanes], reference.buffer.element) : reference.buffer.element;
}

/** A cell whose value a straight line of code has loaded or stored. */
interface Known {
  readonly cell: Cell;
  readonly value: Value;
  /** The ops that stored it, as long as nothing may have read what they wrote. */
  stores: readonly Operation[];
}

/** Loads and stores in one straight line of code. It loads no cell twice, and drops a store that a later one covers. */
export class Memory {
  private readonly known = new Map<string, Known>();

  constructor(
    private readonly frame: Frame,
    private readonly rests: Rests = () => [],
  ) {}

  /** The value of a cell: a vector if it moves along the vector loop. */
  read(cell: Cell): Value {
    const key = cellKey(cell);
    const isPlain = restsOf(cell.reference).length === 0;
    const found = isPlain ? (this.frame.registers.get(key) ?? this.known.get(key)?.value) : undefined;
    if (found) return found;
    this.observe(cell);
    const value = this.load(cell, vectorJam(this.frame, variablesOf(cell.reference)));
    if (isPlain) this.known.set(key, { cell, value, stores: [] });
    return value;
  }

  /** The element of one lane of a cell. */
  readLane(cell: Cell, jam: Jam, lane: number): Value {
    const whole = restsOf(cell.reference).length === 0 ? this.frame.registers.get(cellKey(cell)) : undefined;
    if (whole) return vector.extract(this.frame.b, whole, [lane]);
    this.observe(cell);
    return this.load({ ...cell, offsets: atLane(cell.offsets, jam, lane) }, undefined);
  }

  write(cell: Cell, value: Value): void {
    const key = cellKey(cell);
    const isPlain = restsOf(cell.reference).length === 0;
    if (isPlain && this.frame.registers.has(key)) {
      this.frame.registers.set(key, value);
      return;
    }
    const stores = this.store(cell, value, vectorJam(this.frame, variablesOf(cell.reference)));
    if (isPlain) for (const covered of this.known.get(key)?.stores ?? []) covered.erase();
    for (const [other, known] of this.known) if (this.mayOverlap(cell, known.cell)) this.known.delete(other);
    if (isPlain) this.known.set(key, { cell, value, stores });
  }

  private observe(cell: Cell): void {
    for (const known of this.known.values())
      if (known.stores.length > 0 && this.mayOverlap(cell, known.cell)) known.stores = [];
  }

  private mayOverlap(a: Cell, b: Cell): boolean {
    const { buffer } = a.reference;
    if (!this.frame.mayAlias(buffer, b.reference.buffer)) return false;
    const isComparable = buffer === b.reference.buffer && !buffer.memref?.type.layout;
    if (!isComparable || [a, b].some(({ reference }) => restsOf(reference).length > 0)) return true;
    const jam = this.frame.jams.find(({ lanes }) => lanes > 1);
    const others = formsAt(b);
    return formsAt(a).every((form, d) => {
      const reach = jam ? Math.abs(form.coefficient(jam.variable)) * (jam.lanes - 1) : 0;
      return form.direction !== others[d].direction || Math.abs(form.constant - others[d].constant) <= reach;
    });
  }

  private load(cell: Cell, jam: Jam | undefined): Value {
    const b = this.builderAt(cell);
    if (!jam) return memref.load(b, ...this.address(cell));
    const direction = directionAlong(cell.reference, jam.variable);
    const lane = (i: number): Cell => ({ ...cell, offsets: atLane(cell.offsets, jam, i) });
    if (direction === 0)
      return vector.fromElements(
        b,
        Array.from({ length: jam.lanes }, (_, i) => this.load(lane(i), undefined)),
      );
    const loaded = vector.load(b, cellType(this.frame, cell), ...this.address(lane(direction > 0 ? 0 : jam.lanes - 1)));
    return direction > 0 ? loaded : reversed(b, loaded, jam);
  }

  private store(cell: Cell, value: Value, jam: Jam | undefined): Operation[] {
    const b = this.builderAt(cell);
    if (!jam) {
      const [base, indices] = this.address(cell);
      return [b.create(memref.Store, { value, memref: base, indices }).operation];
    }
    const direction = directionAlong(cell.reference, jam.variable);
    const lane = (i: number): Cell => ({ ...cell, offsets: atLane(cell.offsets, jam, i) });
    if (direction === 0) {
      // A subscript may be read from the memory that is stored to, so all are found before the first store.
      const places = Array.from({ length: jam.lanes }, (_, i) => this.address(lane(i)));
      return places.map(
        ([base, indices], i) =>
          b.create(memref.Store, { value: vector.extract(b, value, [i]), memref: base, indices }).operation,
      );
    }
    const [base, indices] = this.address(lane(direction > 0 ? 0 : jam.lanes - 1));
    return [
      b.create(vector.Store, { valueToStore: direction > 0 ? value : reversed(b, value, jam), base, indices })
        .operation,
    ];
  }

  private builderAt({ reference }: Cell): Builder {
    return this.frame.b.withLocation(reference.location);
  }

  private address(cell: Cell): [Value, Value[]] {
    const { b, counters, allocations, temporaries } = this.frame;
    const { reference, offsets } = cell;
    const { buffer, copy, subscripts } = reference;
    const rests = this.rests(cell);
    const indices = subscripts.map(({ form }, d) => {
      const [own, rest] = [shifted(form, offsets), rests[d]];
      if (!rest) return counters.value(own);
      return arith.addi(b, arith.addi(b, rest, counters.value(own.minus(own.constant))), arith.index(b, own.constant));
    });
    if (buffer.memref) return [buffer.memref, indices];
    const allocation = allocations.get(buffer);
    if (!allocation) throw new TypeError("a temporary is used outside its lifetime");
    const axes = (temporaries.get(buffer)?.axes ?? []).map((axis, i) => {
      const form = shifted(copy[axis.copy], offsets);
      if (axis.kind === "jammed") return arith.index(b, form.constant);
      if (axis.kind === "tile") return counters.value(form.minus(axis.start));
      const start = allocation.starts[i] ?? arith.index(b, 0);
      return arith.addi(
        b,
        arith.subi(b, counters.value(form.minus(form.constant)), start),
        arith.index(b, form.constant),
      );
    });
    return [allocation.memref, [...axes, ...indices]];
  }
}

function reversed(b: Builder, value: Value, { lanes }: Jam): Value {
  return vector.shuffle(
    b,
    value,
    value,
    Array.from({ length: lanes }, (_, i) => lanes - 1 - i),
  );
}
