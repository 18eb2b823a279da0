import { Random } from "./random.ts";

const SIDE = 64;
const MAX_DEPTH = 3;
/** The range of all bounds, and so of all counters. */
const [LOW, HIGH] = [-2, 5];

/** The values by name, and the buffer's elements by their position. */
type State = Map<string | number, bigint>;
type Action = (state: State) => void;

interface Scope {
  readonly values: string[];
  /** Values from `LOW` to `HIGH`. */
  readonly small: readonly string[];
  readonly conditions: string[];
  readonly depth: number;
}

const read = (state: State, key: string | number): bigint => state.get(key) ?? 0n;
const constant = (number: number): string => `%c${number}`;
const indices = (count: number): string => Array(count).fill("index").join(", ");
const bind = (names: readonly string[]): string => (names.length > 0 ? `${names.join(", ")} = ` : "");
const typed = (names: readonly string[]): string =>
  names.length > 0 ? ` ${names.join(", ")} : ${indices(names.length)}` : "";

function assign(state: State, names: readonly string[], from: readonly string[]): void {
  const values = from.map((name) => read(state, name));
  for (const [i, name] of names.entries()) state.set(name, values[i]);
}

/** Writes each statement, and returns what it does. */
class Writer {
  readonly lines: string[] = [];
  private named = 0;

  constructor(private readonly random: Random) {}

  block(scope: Scope, length: number): Action {
    const simple = [this.arithmetic, this.load, this.store];
    const kinds =
      scope.depth < MAX_DEPTH ? [...simple, this.forLoop, this.forLoop, this.whileLoop, this.branch] : simple;
    const actions = Array.from({ length }, () => this.random.pick(kinds).call(this, scope));
    return (state) => {
      for (const action of actions) action(state);
    };
  }

  private fresh(count: number): string[] {
    return Array.from({ length: count }, () => `%v${this.named++}`);
  }

  /** Recent values are likelier, so that results get used. */
  private some({ values }: Scope, count: number): string[] {
    return Array.from({ length: count }, () => this.random.pick(this.random.chance(0.7) ? values.slice(-4) : values));
  }

  private region(outer: Scope, args: readonly string[], counters: readonly string[], count: number) {
    const { values, small, conditions, depth } = outer;
    const scope = {
      values: [...values, ...counters, ...args],
      small: [...small, ...counters],
      conditions: [...conditions],
      depth: depth + 1,
    };
    return { run: this.block(scope, this.random.integer(0, 4)), yielded: this.some(scope, count) };
  }

  private arithmetic(scope: Scope): Action {
    const [[result], [x, y]] = [this.fresh(1), this.some(scope, 2)];
    const isSum = this.random.chance(0.6);
    this.lines.push(`${result} = arith.${isSum ? "addi" : "muli"} ${x}, ${y} : index`);
    scope.values.push(result);
    return (state) =>
      state.set(result, BigInt.asIntN(64, isSum ? read(state, x) + read(state, y) : read(state, x) * read(state, y)));
  }

  private element({ small }: Scope): [text: string, position: (state: State) => number] {
    const [row, column] = [0, 1].map(() => {
      const [scaled, sum, index] = this.fresh(3);
      const [x, y] = [small.slice(-2), small].map((choices) => this.random.pick(choices));
      const [factor, shift] = [this.random.integer(-1, 2), this.random.integer(9, 11)];
      this.lines.push(`${scaled} = arith.muli ${x}, ${constant(factor)} : index`);
      this.lines.push(
        `${sum} = arith.addi ${scaled}, ${y} : index`,
        `${index} = arith.addi ${sum}, ${constant(shift)} : index`,
      );
      return { index, at: (state: State) => Number(read(state, x)) * factor + Number(read(state, y)) + shift };
    });
    return [
      `%m[${row.index}, ${column.index}] : memref<?x?xindex>`,
      (state) => row.at(state) * SIDE + column.at(state),
    ];
  }

  private load(scope: Scope): Action {
    const [[result], [text, position]] = [this.fresh(1), this.element(scope)];
    this.lines.push(`${result} = memref.load ${text}`);
    scope.values.push(result);
    return (state) => state.set(result, read(state, position(state)));
  }

  private store(scope: Scope): Action {
    const [[value], [text, position]] = [this.some(scope, 1), this.element(scope)];
    this.lines.push(`memref.store ${value}, ${text}`);
    return (state) => state.set(position(state), read(state, value));
  }

  private range(scope: Scope) {
    const count = this.random.integer(0, 3);
    const [from, to] = [scope.small.slice(0, 4), scope.small].map((often) =>
      this.random.pick(this.random.chance(0.5) ? often : scope.small),
    );
    const [[counter], args, results] = [1, count, count].map((each) => this.fresh(each));
    return { from, to, step: this.random.integer(1, 3), counter, args, results, inits: this.some(scope, count) };
  }

  private loop(scope: Scope, range: ReturnType<Writer["range"]>, body: ReturnType<Writer["region"]>): Action {
    const { from, to, step, counter, args, results, inits } = range;
    scope.values.push(...results);
    return (state) => {
      assign(state, args, inits);
      for (let i = read(state, from); i < read(state, to); i += BigInt(step)) {
        state.set(counter, i);
        body.run(state);
        assign(state, args, body.yielded);
      }
      assign(state, results, args);
    };
  }

  private forLoop(scope: Scope): Action {
    const range = this.range(scope);
    const { from, to, step, counter, args, results, inits } = range;
    const carried =
      args.length > 0
        ? `iter_args(${args.map((arg, i) => `${arg} = ${inits[i]}`).join(", ")}) -> (${indices(args.length)})`
        : "";
    this.lines.push(`${bind(results)}scf.for ${counter} = ${from} to ${to} step ${constant(step)} ${carried} {`);
    const body = this.region(scope, args, [counter], args.length);
    this.lines.push(`scf.yield${typed(body.yielded)}`, "}");
    return this.loop(scope, range, body);
  }

  private whileLoop(scope: Scope): Action {
    const range = this.range(scope);
    const { from, to, step, counter, args, results, inits } = range;
    const [[last, more, next], tested] = [this.fresh(3), this.fresh(args.length + 1)];
    const types = indices(tested.length);
    const entry = tested.map((name, i) => `${name} = ${[from, ...inits][i]}`).join(", ");
    this.lines.push(
      `${bind([last, ...results])}scf.while (${entry}) : (${types}) -> (${types}) {`,
      `${more} = arith.cmpi slt, ${tested[0]}, ${to} : index`,
      `scf.condition(${more})${typed(tested)}`,
      `} do { ^body(${[counter, ...args].map((name) => `${name}: index`).join(", ")}):`,
    );
    const body = this.region(scope, args, [counter], args.length);
    this.lines.push(
      `${next} = arith.addi ${counter}, ${constant(step)} : index`,
      `scf.yield${typed([next, ...body.yielded])}`,
      "}",
    );
    return this.loop(scope, range, body);
  }

  private branch(scope: Scope): Action {
    const [[tested], [x, y], results] = [this.fresh(1), this.some(scope, 2), this.fresh(this.random.integer(0, 2))];
    const condition = this.random.pick([...scope.conditions.slice(-1), tested]);
    scope.conditions.push(tested);
    this.lines.push(`${tested} = arith.cmpi slt, ${x}, ${y} : index`);
    this.lines.push(`${bind(results)}scf.if ${condition} -> (${indices(results.length)}) {`);
    const arms = ["} else {", "}"].map((closing) => {
      const arm = this.region(scope, [], [], results.length);
      this.lines.push(`scf.yield${typed(arm.yielded)}`, closing);
      return arm;
    });
    scope.values.push(...results);
    return (state) => {
      state.set(tested, BigInt(read(state, x) < read(state, y)));
      const arm = arms[read(state, condition) ? 0 : 1];
      arm.run(state);
      assign(state, results, arm.yielded);
    };
  }
}

/** A program of nested loops and branches over a buffer, and the numbers that it must print. */
export function controlFlowProgram(seed: number): { readonly source: string; readonly expected: readonly bigint[] } {
  const writer = new Writer(new Random(seed));
  const numbers = [LOW, -1, 0, 1, 2, 3, HIGH, 9, 10, 11, SIDE];
  const small = ["%low", constant(0), "%high", constant(HIGH), constant(1)];
  const scope = { values: [constant(3), ...small], small, conditions: [], depth: 0 };
  const state: State = new Map([
    ...numbers.map((n) => [constant(n), BigInt(n)] as const),
    ["%low", BigInt(LOW)],
    ["%high", BigInt(HIGH)],
  ]);
  for (let position = 0; position < SIDE * SIDE; position++) state.set(position, BigInt(position));
  writer.block(scope, 12)(state);
  let hash = 0n;
  for (let position = 0; position < SIDE * SIDE; position++)
    hash = BigInt.asUintN(64, hash * 11n + read(state, position));

  const constants = numbers.map((n) => `${constant(n)} = arith.constant ${n} : index`).join("\n");
  const source = `
    func.func @kernel(%m: memref<?x?xindex>, %low: index, %high: index) attributes {no_inline} {
      ${constants}
      ${writer.lines.join("\n")}
      ${scope.values.map((value) => `vector.print ${value} : index`).join("\n")}
      return
    }
    func.func @main() {
      ${constants}
      %count = arith.constant ${SIDE * SIDE} : index
      %m = memref.alloc(%c${SIDE}, %c${SIDE}) : memref<?x?xindex>
      %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xindex> into memref<?xindex>
      scf.for %i = %c0 to %count step %c1 {
        memref.store %i, %flat[%i] : memref<?xindex>
      }
      call @kernel(%m, ${constant(LOW)}, ${constant(HIGH)}) : (memref<?x?xindex>, index, index) -> ()
      %hash = scf.for %i = %c0 to %count step %c1 iter_args(%hash = %c0) -> index {
        %x = memref.load %flat[%i] : memref<?xindex>
        %scaled = arith.muli %hash, %c11 : index
        %next = arith.addi %scaled, %x : index
        scf.yield %next : index
      }
      vector.print %hash : index
      return
    }`;
  return { source, expected: [...scope.values.map((value) => BigInt.asUintN(64, read(state, value))), hash] };
}
