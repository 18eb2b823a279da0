import { arith, vector } from "@terrace-ir/dialect-std";
import { Mapping, type Value, VectorType } from "@terrace-ir/ir-core";
import { expandMax, expandMin } from "../../../lowering/expand-expr.ts";
import { type Expression, variablesOf } from "../model/expression.ts";
import type { Statement } from "../model/statement.ts";
import { type Offsets, shifted } from "./counters.ts";
import { atLane, type Cell, copiesOf, type Frame, type Jam, vectorJam } from "./frame.ts";
import { Memory } from "./memory.ts";

/** Emits statements that follow one another with no loop or guard between them. */
export class StatementEmitter {
  readonly memory: Memory;
  private readonly values = new Map<string, Value>();

  constructor(private readonly frame: Frame) {
    this.memory = new Memory(frame, ({ reference, offsets }: Cell) =>
      reference.subscripts.map(({ rest }) => rest && this.scalar(rest, offsets)),
    );
  }

  /** Runs a statement for all the iterations that are jammed. */
  statement({ target, value }: Statement): void {
    const jam = vectorJam(this.frame, variablesOf(target));
    // The copies that work on one element come together, so that its loads are used up before the next one's.
    const rank = ({ variable }: Jam): number => Number(!variablesOf(target).has(variable));
    for (const offsets of copiesOf(this.frame.jams.toSorted((x, y) => rank(x) - rank(y)))) {
      this.memory.write({ reference: target, offsets }, this.evaluate(value, offsets, jam));
    }
  }

  /** The value of an expression in one copy of the body: a vector if `jam` is given. */
  evaluate(part: Expression, offsets: Offsets, jam: Jam | undefined): Value {
    this.values.clear();
    return jam ? this.vector(part, offsets, jam) : this.scalar(part, offsets);
  }

  private remembered(key: string, compute: () => Value): Value {
    const value = this.values.get(key) ?? compute();
    this.values.set(key, value);
    return value;
  }

  /** `offsets` name one iteration, which may be any lane of a vector. */
  private scalar(part: Expression, offsets: Offsets): Value {
    const { b, counters } = this.frame;
    const jam = vectorJam(this.frame, part.variables);
    const lane = jam ? (offsets.get(jam.variable) ?? 0) % jam.lanes : 0;
    return this.remembered(`${part.id} ${lane}`, () => {
      if (part.kind === "outside") return part.value;
      if (part.kind === "index") return counters.value(shifted(part.form, offsets));
      if (part.kind === "load") {
        const { reference } = part;
        if (!jam) return this.memory.read({ reference, offsets });
        return this.memory.readLane({ reference, offsets: atLane(offsets, jam, -lane) }, jam, lane);
      }
      const operands = part.operands.map((operand) => this.scalar(operand, offsets));
      if (part.kind === "map") return (part.pick === "min" ? expandMin : expandMax)(b, { map: part.map, operands });
      return b.clone(part.op, new Mapping(part.inputs, operands)).results[part.result];
    });
  }

  private vector(part: Expression, offsets: Offsets, jam: Jam): Value {
    const { b } = this.frame;
    const type = VectorType.get([jam.lanes], part.type);
    const lanes = (element: (lane: number) => Value): Value =>
      vector.fromElements(
        b,
        Array.from({ length: jam.lanes }, (_, lane) => element(lane)),
      );
    return this.remembered(`${part.id} all`, () => {
      if (!part.variables.has(jam.variable)) return vector.broadcast(b, this.scalar(part, offsets), type);
      if (part.kind === "load") return this.memory.read({ reference: part.reference, offsets });
      if (part.kind === "index") {
        const steps = lanes((lane) => arith.index(b, lane * part.form.coefficient(jam.variable)));
        return arith.addi(b, vector.broadcast(b, this.scalar(part, offsets), type), steps);
      }
      if (part.kind !== "op") return lanes((lane) => this.scalar(part, atLane(offsets, jam, lane)));
      const inputs = new Mapping(
        part.inputs,
        part.operands.map((operand) => this.vector(operand, offsets, jam)),
      );
      const resultTypes = part.op.resultTypes.map((each) => VectorType.get([jam.lanes], each));
      const op = b
        .withLocation(part.op.location)
        .recreate(part.op, { operands: inputs.getAll(part.op.operands), resultTypes });
      return op.results[part.result];
    });
  }
}
