import { arith } from "@terrace-ir/dialect-std";
import { AffineMap, affineConstant, affineDim, type Builder, type Value } from "@terrace-ir/ir-core";
import { expandMap } from "../../../lowering/expand-expr.ts";
import type { Bound, Domain } from "../model/domain.ts";
import type { Linear, Variable } from "../model/linear.ts";
import type { Limit } from "../plan/plan.ts";

/** For each jammed counter, how far one of the iterations that run together lies from the first. */
export type Offsets = ReadonlyMap<Variable, number>;

export function shifted(form: Linear, offsets: Offsets): Linear {
  let shift = 0;
  for (const [variable, offset] of offsets) shift += offset * form.coefficient(variable);
  return shift === 0 ? form : form.plus(shift);
}

/** The values of the counters of the loops around a place, and of the parameters. */
export class Counters {
  private readonly sums = new Map<string, Value>();

  constructor(
    private readonly b: Builder,
    private readonly values: ReadonlyMap<Variable, Value>,
    private readonly parameter: (variable: Variable) => Value,
  ) {}

  /** For a block that is nested here, in which a counter may have a new value. */
  inside(b: Builder, counter?: readonly [Variable, Value]): Counters {
    return new Counters(b, new Map(counter ? [...this.values, counter] : this.values), this.parameter);
  }

  /** The constant is added last, so that addresses which differ by one share the rest. */
  value(form: Linear): Value {
    const { b } = this;
    if (form.terms.size === 0) return arith.index(b, form.constant);
    const sum = this.sums.get(form.direction) ?? this.quotient(form.minus(form.constant), 1);
    this.sums.set(form.direction, sum);
    return form.constant === 0 ? sum : arith.addi(b, sum, arith.index(b, form.constant));
  }

  first(limit: Limit): Value {
    const round = ({ form, divisor }: Bound): Value => this.quotient(form.plus(divisor - 1), divisor);
    return this.pick(
      limit.map((bounds) => this.pick(bounds.map(round), arith.maxsi)),
      arith.minsi,
    );
  }

  /** The first value past an upper limit. */
  end(limit: Limit): Value {
    const round = ({ form, divisor }: Bound): Value => this.quotient(form.plus(divisor), divisor);
    return this.pick(
      limit.map((bounds) => this.pick(bounds.map(round), arith.minsi)),
      arith.maxsi,
    );
  }

  holds(conditions: Domain): Value {
    const { b } = this;
    return this.pick(
      conditions.map((each) => arith.cmpi(b, "sge", this.value(each), arith.index(b, 0))),
      arith.andi,
    );
  }

  private pick(values: readonly Value[], combine: (b: Builder, x: Value, y: Value) => Value): Value {
    return values.reduce((x, y) => combine(this.b, x, y));
  }

  private quotient(form: Linear, divisor: number): Value {
    const { variables, constant } = form;
    let sum = affineConstant(constant).add(0);
    for (const [i, variable] of variables.entries()) sum = sum.add(affineDim(i).mul(form.coefficient(variable)));
    const operands = variables.map((variable) => this.values.get(variable) ?? this.parameter(variable));
    return expandMap(this.b, { map: AffineMap.get(operands.length, 0, [sum.floorDiv(divisor)]), operands })[0];
  }
}
