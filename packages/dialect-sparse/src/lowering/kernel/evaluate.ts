import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import {
  capturedValues,
  collect,
  Mapping,
  type Operation,
  type Region,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import type { Kernel } from "../../analysis/kernel.ts";
import { isZeroConstant, sparsityOf } from "../../analysis/sparsity.ts";
import { negated, zero } from "../../ir/numbers.ts";
import { Binary, Reduce, Select, Unary } from "../../ir/semiring-ops.ts";
import type { Code, Condition } from "../emit/code.ts";

/** A scalar of a kernel at one point. Where it is not present, its value is zero. */
export interface Term {
  readonly value: Value;
  readonly present: Condition;
}

export function absent(c: Code, type: Type): Term {
  return { value: zero(c.b, type), present: false };
}

/** Evaluates the ops of a body. Presence that is known now selects the code, and any other becomes a branch. */
class Evaluator {
  private readonly terms = new Map<Value, Term>();

  constructor(
    private readonly c: Code,
    private readonly counter: (loop: number) => Value,
  ) {}

  define(value: Value, term: Term): void {
    this.terms.set(value, { ...term, present: this.c.known(term.present) });
  }

  of(value: Value): Term {
    return this.terms.get(value) ?? { value, present: !isZeroConstant(value) };
  }

  run(op: Operation, isAccumulation: boolean): void {
    const { c } = this;
    const operands = op.operands.map((operand) => this.of(operand));
    const term = this.semiring(op, operands, isAccumulation) ?? this.shortcut(op, operands);
    if (term) {
      this.define(op.results[0], term);
      return;
    }
    const present = this.presence(op, operands);
    if (present === false) for (const result of op.results) this.define(result, absent(c, result.type));
    else {
      const masks = sparsityOf(op) === "intersection";
      this.copy(op).forEach((value, i) => {
        const masked = masks && present !== true ? c.select(present, value, zero(c.b, value.type)) : value;
        this.define(op.results[i], { value: masked, present: isZeroConstant(op.results[i]) ? false : present });
      });
    }
  }

  private presence(op: Operation, operands: readonly Term[]): Condition {
    const flags = operands.map(({ present }) => present);
    const sparsity = sparsityOf(op);
    if (sparsity === "everywhere") return true;
    if (sparsity === "intersection") return this.c.and(...flags);
    return this.c.or(...(sparsity === "left" ? flags.slice(0, 1) : sparsity === "choice" ? flags.slice(1) : flags));
  }

  private shortcut(op: Operation, [x, y]: readonly Term[]): Term | undefined {
    const sparsity = sparsityOf(op);
    if ((sparsity === "sum" || sparsity === "difference") && y.present === false) return x;
    if (sparsity === "difference" && x.present === false) return { ...y, value: negated(this.c.b, y.value) };
    return sparsity === "sum" && x.present === false ? y : undefined;
  }

  private mappingFor(op: Operation): Mapping {
    const inputs = [...op.operands, ...capturedValues(op)];
    return new Mapping(
      inputs,
      inputs.map((input) => this.of(input).value),
    );
  }

  /** Clones an op, with the loops' counters for `linalg.index`. */
  private copy(op: Operation, mapping = this.mappingFor(op)): readonly Value[] {
    const own = linalg.Index.match(op);
    if (own) mapping.set(own.result, this.counter(own.dim));
    else {
      const counters = collect(op, linalg.Index).map(({ dim }) => this.counter(dim));
      const nested = collect(this.c.b.clone(op, mapping), linalg.Index);
      for (const [i, { operation }] of nested.entries()) operation.replaceWith([counters[i]]);
    }
    return mapping.getAll(op.results);
  }

  /** What a region of a semiring op yields. */
  private apply(region: Region, op: Operation, args: readonly Term[]): Value {
    const mapping = this.mappingFor(op);
    mapping.setAll(
      region.entry.arguments,
      args.map(({ value }) => value),
    );
    for (const inner of region.entry.withoutTerminator) this.copy(inner, mapping);
    return mapping.get(region.entry.terminator.operands[0]);
  }

  /** The value of the branch whose condition holds. At most one does; a branch without a value gives no entry. */
  private branches(type: Type, cases: readonly (readonly [Condition, (() => Value) | false])[]): Term {
    const { c } = this;
    const live = cases.flatMap(([condition, value]) => (value ? [{ condition, value }] : []));
    const value = live.reduce((fallback, each) => c.guarded(each.condition, each.value, fallback), zero(c.b, type));
    return { value, present: c.or(...live.map(({ condition }) => condition)) };
  }

  private semiring(op: Operation, [x, y]: readonly Term[], isAccumulation: boolean): Term | undefined {
    const { c } = this;
    const [unary, binary, reduce, select] = [Unary.match(op), Binary.match(op), Reduce.match(op), Select.match(op)];
    const via = (region: Region, ...args: Term[]): (() => Value) | false =>
      !region.isEmpty && (() => this.apply(region, op, args));
    const [type] = op.resultTypes;
    if (unary) {
      return this.branches(type, [
        [x.present, via(unary.presentRegion, x)],
        [c.not(x.present), via(unary.absentRegion)],
      ]);
    }
    if (select) {
      const keeps = c.guarded(x.present, () => this.apply(select.region, op, [x]), false);
      return { value: c.select(keeps, x.value, zero(c.b, type)), present: keeps };
    }
    if (!binary && !reduce) return undefined;
    const [overlap] = op.regions;
    const onlyLeft = binary
      ? binary.left_identity
        ? () => x.value
        : via(binary.leftRegion, x)
      : isAccumulation && (() => x.value);
    const onlyRight = binary
      ? binary.right_identity
        ? () => y.value
        : via(binary.rightRegion, y)
      : isAccumulation && (() => y.value);
    return this.branches(type, [
      [c.and(x.present, y.present), via(overlap, x, y)],
      [c.and(x.present, c.not(y.present)), onlyLeft],
      [c.and(c.not(x.present), y.present), onlyRight],
    ]);
  }
}

/** The output's new element at one point, which is present if it is to be written. */
export function evaluate(
  c: Code,
  { body, update }: Kernel,
  operands: readonly Term[],
  counter: (loop: number) => Value,
): Term {
  const evaluator = new Evaluator(c, counter);
  for (const [t, argument] of body.arguments.entries()) evaluator.define(argument, operands[t]);
  for (const op of body.withoutTerminator) evaluator.run(op, update.chain.has(op));
  const present = update.visitsAll || c.or(...update.triggers.map((trigger) => evaluator.of(trigger).present));
  return { value: evaluator.of(body.terminator.operands[0]).value, present };
}
