import { expandMap } from "@terrace-ir/dialect-affine/affine";
import { arith, cf, indexValue, scf } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  AffineMap,
  Block,
  Builder,
  constantIndex,
  constantOf,
  i1,
  indexType,
  type MixedIndex,
  type Operation,
  Region,
  type Type,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";

/** A truth that is known now, or the `i1` that tells it when the code runs. */
export type Condition = boolean | Value;

/** Assign to `value` anywhere. The loops and branches in between carry it. */
export interface Variable {
  value: Value;
}

/** One region of a loop op. */
export interface LoopBody {
  /** Of the arguments other than the carried values. */
  readonly types: readonly Type[];
  fill(args: readonly Value[]): void;
}

export interface LoopShape {
  readonly carriedFirst?: boolean;
  terminate(b: Builder, carried: readonly Value[]): void;
  create(inits: readonly Value[], regions: readonly Region[]): Operation;
}

interface Body {
  readonly block: Block;
  /** What each variable is on entry and on exit. */
  readonly before: readonly Value[];
  readonly after: readonly Value[];
}

function yieldValues(b: Builder, results: readonly Value[]): void {
  b.create(scf.Yield, { results });
}

/**
 * Writes structured control flow with mutable variables, and makes SSA of it as it goes: a variable that a body assigns
 * becomes an `iter_arg` or a result of the op around it. So no loop can lose a position, a count or a reduction value.
 */
export class Code {
  private readonly variables: Variable[] = [];

  /** `near` is any op of the module, for the declarations that the code needs. */
  constructor(
    public b: Builder,
    readonly near: Operation,
  ) {}

  static before(op: Operation): Code {
    return new Code(Builder.before(op), op);
  }

  /** A variable that lives to the end of the current body. */
  variable(initial: MixedIndex | boolean): Variable {
    const variable = { value: typeof initial === "boolean" ? this.flag(initial) : this.index(initial) };
    this.variables.push(variable);
    return variable;
  }

  /** Returns the loop. */
  for(from: MixedIndex, to: MixedIndex, body: (counter: Value) => void, step = 1): Operation {
    const [lowerBound, upperBound, stride] = [from, to, step].map((each) => this.index(each));
    const loop = this.loop([{ types: [indexType], fill: ([counter]) => body(counter) }], {
      terminate: yieldValues,
      create: (initArgs, [region]) =>
        this.b.create(scf.For, { lowerBound, upperBound, step: stride, initArgs, region, results: typesOf(initArgs) })
          .operation,
    });
    // A variable that the body only sets to a constant or counts up needs no loop, so a pass that only counts drops it.
    const { region, initArgs } = scf.For.view(loop);
    for (const variable of this.variables.filter(({ value }) => value.definingOp === loop)) {
      const { index, type } = variable.value;
      const next = region.entry.terminator.operands[index];
      const [constant, sum] = [constantOf(next), arith.AddI.producing(next)];
      const counts = sum?.lhs === region.entry.arguments[index + 1] && constantIndex(sum.rhs) === 1;
      if (constant) variable.value = this.select(this.lt(from, to), this.b.constant(constant, type), initArgs[index]);
      else if (counts && type === indexType && step === 1)
        variable.value = this.add(initArgs[index], this.max(this.sub(to, from), 0));
    }
    return loop;
  }

  /** The body may assign no variable from outside but that of the reduction. */
  parallel(from: MixedIndex, to: MixedIndex, body: (counter: Value) => void, reduction?: Reduction): void {
    const reductions = reduction ? [{ init: reduction.variable.value, combine: reduction.combine }] : [];
    const [result] = scf.parallelLoop(this.b, { from: [from], to: [to], reductions }, (b, [counter]) =>
      this.inside(b, () => {
        if (reduction) reduction.variable.value = reduction.identity;
        body(counter);
        return reduction ? [reduction.variable.value] : [];
      }),
    );
    if (reduction) reduction.variable.value = result;
  }

  /** `test` assigns no variable from outside. */
  while(test: () => Condition, body: () => void): void {
    const inits = this.values();
    let condition: Value | undefined;
    const tested = this.body({ types: [], fill: () => (condition = this.flag(test())) }, "last");
    const run = this.body({ types: [], fill: body }, "last");
    const carried = this.assigned([run]);
    const before = this.close(
      tested,
      carried,
      inits,
      (b, args) => condition && b.create(scf.Condition, { condition, args }),
    );
    const after = this.close(run, carried, inits, yieldValues);
    const initial = carried.map((v) => inits[v]);
    this.assign(
      carried,
      this.b.create(scf.While, { inits: initial, results: typesOf(initial), before, after }).results,
    );
  }

  if(condition: Condition, then: () => void, otherwise?: () => void): void {
    const known = this.known(condition);
    if (typeof known === "boolean") {
      (known ? then : otherwise)?.();
      return;
    }
    const bodies = [then, otherwise ?? (() => {})].map((fill) => this.body({ types: [], fill }, "none"));
    const carried = this.assigned(bodies);
    const [thenRegion, elseRegion] = bodies.map((body) => this.close(body, carried, body.before, yieldValues));
    const results = typesOf(thenRegion.entry.terminator.operands);
    if (!otherwise && carried.length === 0) elseRegion.entry.erase();
    this.assign(carried, this.b.create(scf.If, { condition: known, thenRegion, elseRegion, results }).results);
  }

  /** The value of `then` where the condition holds, and otherwise `fallback`. Only there does `then` run. */
  guarded(condition: Condition, then: () => Value, fallback: MixedIndex | boolean): Value {
    const result = this.variable(fallback);
    this.if(condition, () => {
      result.value = then();
    });
    this.variables.splice(this.variables.indexOf(result), 1);
    return result.value;
  }

  /** Any loop op that runs one of its regions per iteration, and carries values as `scf.for` does. */
  loop(bodies: readonly LoopBody[], { carriedFirst, terminate, create }: LoopShape): Operation {
    const inits = this.values();
    const built = bodies.map((body) => this.body(body, carriedFirst ? "first" : "last"));
    const carried = this.assigned(built);
    const regions = built.map((body) => this.close(body, carried, inits, terminate));
    const op = create(
      carried.map((v) => inits[v]),
      regions,
    );
    this.assign(carried, op.results);
    return op;
  }

  private values(): Value[] {
    return this.variables.map(({ value }) => value);
  }

  private assign(which: readonly number[], values: readonly Value[]): void {
    for (const [i, v] of which.entries()) this.variables[v].value = values[i];
  }

  private assigned(bodies: readonly Body[]): number[] {
    return [...this.variables.keys()].filter((v) => bodies.some(({ before, after }) => before[v] !== after[v]));
  }

  private inside<T>(b: Builder, fill: () => T): T {
    const [outer, depth] = [this.b, this.variables.length];
    this.b = b;
    const result = fill();
    this.b = outer;
    this.variables.length = depth;
    return result;
  }

  /** A block with an argument for every variable, unless `carried` is "none". `close` drops those that stay the same. */
  private body({ types, fill }: LoopBody, carried: "first" | "last" | "none"): Body {
    const all = [...this.variables.keys()];
    const outside = this.values();
    const block = new Block([], this.b.location);
    const add = (list: readonly Type[]): Value[] => list.map((type) => block.addArgument(type, this.b.location));
    const leading = carried === "first" ? add(typesOf(outside)) : outside;
    const args = add(types);
    const before = carried === "last" ? add(typesOf(outside)) : leading;
    this.assign(all, before);
    this.inside(this.b.atEnd(block), () => fill(args));
    const after = this.values();
    this.assign(all, outside);
    return { block, before, after };
  }

  private close(
    { block, before, after }: Body,
    carried: readonly number[],
    inits: readonly Value[],
    terminate: LoopShape["terminate"],
  ): Region {
    terminate(
      this.b.atEnd(block),
      carried.map((v) => after[v]),
    );
    const constant = new Set(before.filter((value, v) => value.argumentOf === block && !carried.includes(v)));
    for (const [v, value] of before.entries()) if (constant.has(value)) value.replaceAllUsesWith(inits[v]);
    block.eraseArguments((argument) => constant.has(argument));
    return new Region([block]);
  }

  /** Ends the program with a message where the condition fails. */
  assert(condition: Condition, message: string): void {
    if (this.known(condition) !== true) cf.assert(this.b, this.flag(condition), message);
  }

  index(value: MixedIndex): Value {
    return indexValue(this.b, value);
  }

  flag(condition: Condition): Value {
    return typeof condition === "boolean" ? arith.constant(this.b, i1, condition) : condition;
  }

  known(condition: Condition): Condition {
    const constant = typeof condition === "boolean" ? undefined : arith.constantInteger(condition);
    return constant === undefined ? condition : constant !== 0n;
  }

  and(...conditions: readonly Condition[]): Condition {
    return this.connective(conditions, true, arith.andi);
  }

  or(...conditions: readonly Condition[]): Condition {
    return this.connective(conditions, false, arith.ori);
  }

  not(condition: Condition): Condition {
    return typeof condition === "boolean" ? !condition : arith.not(this.b, condition);
  }

  select(condition: Condition, ifTrue: MixedIndex, ifFalse: MixedIndex): Value {
    if (typeof condition === "boolean") return this.index(condition ? ifTrue : ifFalse);
    return arith.select(this.b, condition, this.index(ifTrue), this.index(ifFalse));
  }

  readonly add = this.binary(arith.addi);
  readonly sub = this.binary(arith.subi);
  readonly mul = this.binary(arith.muli);
  /** Of numbers that are not negative. */
  readonly div = this.binary(arith.divui);
  readonly rem = this.binary(arith.remui);
  readonly min = this.binary(arith.minsi);
  readonly max = this.binary(arith.maxsi);
  readonly lt = this.binary((b, x, y) => arith.cmpi(b, "slt", x, y));
  readonly le = this.binary((b, x, y) => arith.cmpi(b, "sle", x, y));
  readonly eq = this.binary((b, x, y) => arith.cmpi(b, "eq", x, y));
  readonly ne = this.binary((b, x, y) => arith.cmpi(b, "ne", x, y));

  /** The value of an expression without symbols. */
  affine(expr: AffineExpr, dims: readonly Value[]): Value {
    return expandMap(this.b, { map: AffineMap.get(dims.length, 0, [expr]), operands: dims })[0];
  }

  private binary(build: (b: Builder, x: Value, y: Value) => Value): (x: MixedIndex, y: MixedIndex) => Value {
    return (x, y) => build(this.b, this.index(x), this.index(y));
  }

  private connective(conditions: readonly Condition[], neutral: boolean, build: arith.BinaryBuilder): Condition {
    const all = conditions.map((each) => this.known(each));
    if (all.includes(!neutral)) return !neutral;
    const open = all.filter((each) => typeof each !== "boolean");
    return open.length === 0 ? neutral : open.reduce((x, y) => build(this.b, x, y));
  }
}

/** A variable that the iterations of a parallel loop combine into. */
export interface Reduction {
  readonly variable: Variable;
  readonly identity: Value;
  combine(b: Builder, x: Value, y: Value): Value;
}
