import { Random } from "./random.ts";
import {
  assignments,
  type Body,
  type Box,
  bind,
  boxText,
  type Datum,
  declared,
  type Environment,
  type Kind,
  LENGTHS,
  MAP,
  names,
  positions,
  read,
  readAll,
  type Shared,
  type Step,
  type TensorKind,
  TYPES,
  typed,
  types,
  type Variable,
} from "./tensor-values.ts";

// Each statement is made twice: as text, and as a step of an interpreter in which tensors are never changed.

/** The statements of one region. */
class Scope {
  readonly lines: string[] = [];
  private readonly steps: Step[] = [];
  private readonly random: Random;

  constructor(
    private readonly shared: Shared,
    private readonly visible: Variable[],
    private readonly depth: number,
  ) {
    this.random = shared.random;
  }

  get text(): string {
    return this.lines.join("\n");
  }

  run(values: Environment, printed: number[], results: readonly Variable[] = []): Datum[] {
    for (const step of this.steps) step(values, printed);
    return results.map((each) => read(values, each));
  }

  fresh<K extends Kind>(kind: K): Variable<K> {
    return { name: `%v${this.shared.names++}`, kind };
  }

  kinds(most: number): TensorKind[] {
    return Array.from({ length: this.random.integer(1, most) }, () => (this.random.chance(0.75) ? "whole" : "half"));
  }

  /** A visible value, more often a recent one. */
  pick(kind: Kind): Variable {
    const choices = this.visible.filter((each) => each.kind === kind);
    if (choices.length === 0 || this.random.chance(0.05)) return this.constant(kind);
    return this.random.pick(this.random.chance(0.6) ? choices.slice(-2) : choices);
  }

  /** Adds random statements. At the top of a function they may be spread over blocks. */
  fill(count: number): this {
    const simple = [this.insert, this.insert, this.slice, this.insertSlice, this.updateSlice, this.combine];
    const rare = [this.reverse, this.refill, this.select, this.throughMatrix, this.throughBuffer, this.print];
    const anew = [this.insertNew, this.concatenate];
    const nested = this.depth < 2 ? [this.forLoop, this.forLoop, this.whileLoop, this.branch, this.forall] : [];
    const jumps = this.depth === 0 ? [this.diamond, this.cycle] : [];
    const calls = this.shared.callees.length > 0 ? [this.call, this.call] : [];
    const all: (() => unknown)[] = [...simple, ...rare, ...anew, ...nested, ...jumps, ...calls];
    for (let i = 0; i < count; i++) this.random.pick(all).call(this);
    return this;
  }

  print(): void {
    const tensor = this.pick(this.kinds(1)[0]);
    const [vector, sum] = [this.fresh("number"), this.fresh("number")];
    const length = tensor.kind === "whole" ? 8 : 4;
    const [type, zero] = [`vector<${length}xi32>`, this.constant("index", 0)];
    const padding = this.pick("number").name;
    this.lines.push(
      `${vector.name} = vector.transfer_read ${tensor.name}[${zero.name}], ${padding} : ${types([tensor])}, ${type}`,
    );
    this.lines.push(
      `${sum.name} = arith.addi ${vector.name}, ${vector.name} : ${type}`,
      `vector.print ${sum.name} : ${type}`,
    );
    this.steps.push((values, printed) => printed.push(...read(values, tensor).map((x) => (2 * x) | 0)));
  }

  private define(
    kind: Kind,
    text: string,
    operands: readonly Variable[],
    compute: (...data: Datum[]) => Datum,
  ): Variable {
    const result = this.fresh(kind);
    this.add([result], text, (values) => [compute(...operands.map((each) => read(values, each)))]);
    return result;
  }

  private add(
    results: readonly Variable[],
    text: string,
    compute: (values: Environment, printed: number[]) => readonly Datum[],
  ): void {
    this.lines.push(`${names(results)} = ${text}`);
    this.jump(results, "", compute);
  }

  private jump(
    results: readonly Variable[],
    text: string,
    compute: (values: Environment, printed: number[]) => readonly Datum[],
  ): void {
    if (text) this.lines.push(text);
    this.steps.push((values, printed) => bind(values, results, compute(values, printed)));
    this.visible.push(...results);
  }

  private constant(kind: Kind, number = this.random.integer(0, kind === "flag" ? 1 : 3)): Variable {
    const data =
      kind === "whole" || kind === "half"
        ? Array.from({ length: LENGTHS[kind] }, () => this.random.integer(0, 99))
        : [number];
    const literal = data.length > 1 ? `dense<[${data.join(", ")}]>` : number;
    return this.define(kind, `arith.constant ${literal} : ${TYPES[kind]}`, [], () => data);
  }

  /** A condition that no folding can decide. */
  private flag(): Variable {
    const [tensor, at] = [this.pick("whole"), this.pick("index")];
    const element = this.define(
      "number",
      `tensor.extract ${tensor.name}[${at.name}] : ${TYPES.whole}`,
      [tensor, at],
      (t, [i]) => [t[i]],
    );
    return this.define("flag", `arith.trunci ${element.name} : i32 to i1`, [element], ([x]) => [x & 1]);
  }

  private insert(tensor = this.pick(this.kinds(1)[0])): Variable {
    const [x, at] = [this.constant("number", this.random.integer(100, 999)), this.pick("index")];
    const text = `tensor.insert ${x.name} into ${tensor.name}[${at.name}] : ${types([tensor])}`;
    return this.define(tensor.kind, text, [tensor, x, at], (t, [value], [i]) => t.with(i, value));
  }

  private box(): Box {
    if (this.random.chance(0.4)) return { offset: this.pick("index"), stride: 1 };
    return this.random.pick([
      { offset: 0, stride: 1 },
      { offset: 4, stride: 1 },
      { offset: 1, stride: 2 },
    ]);
  }

  private slice(whole = this.pick("whole"), box = this.box()): Variable {
    const result = this.fresh("half");
    const text = `tensor.extract_slice ${whole.name}${boxText(box)} : ${TYPES.whole} to ${TYPES.half}`;
    this.add([result], text, (values) => [positions(box, values).map((i) => read(values, whole)[i])]);
    return result;
  }

  private insertSlice(half = this.pick("half"), whole = this.pick("whole"), box = this.box()): void {
    const text = `tensor.insert_slice ${half.name} into ${whole.name}${boxText(box)} : ${TYPES.half} into ${TYPES.whole}`;
    this.add([this.fresh("whole")], text, (values) => {
      const at = positions(box, values);
      return [read(values, whole).map((x, i) => read(values, half)[at.indexOf(i)] ?? x)];
    });
  }

  private updateSlice(): void {
    const [whole, box] = [this.pick("whole"), this.box()];
    const half = this.slice(whole, box);
    const updated = this.random.chance(0.5) ? this.insert(half) : this.combine(half);
    if (this.random.chance(0.3)) this.fill(1);
    this.insertSlice(updated, whole, box);
  }

  private generic(input: Variable, init: Variable, inputMap: string, body: string): string {
    return `linalg.generic {indexing_maps = [${inputMap}, ${MAP}], iterator_types = ["parallel"]}
      ins(${typed([input])}) outs(${typed([init])}) { ^bb0(%in: i32, %out: i32): ${body} } -> ${types([init])}`;
  }

  private combine(init = this.pick(this.kinds(1)[0])): Variable {
    const input = this.pick(init.kind);
    const body = "%twice = arith.addi %in, %in : i32  %sum = arith.addi %twice, %out : i32  linalg.yield %sum : i32";
    const compute = (a: Datum, b: Datum): Datum => a.map((x, i) => (2 * x + b[i]) | 0);
    return this.define(init.kind, this.generic(input, init, MAP, body), [input, init], compute);
  }

  /** A half that starts as `tensor.empty`. */
  private mirror(input = this.random.chance(0.5) ? this.slice() : this.pick("half")): Variable {
    const room = this.fresh("half");
    this.lines.push(`${room.name} = tensor.empty() : ${TYPES.half}`);
    const text = this.generic(input, room, "affine_map<(i) -> (3 - i)>", "linalg.yield %in : i32");
    const mirrored = this.define("half", text, [input], (t) => t.toReversed());
    return this.random.chance(0.3) ? this.insert(mirrored) : mirrored;
  }

  private insertNew(): void {
    const half = this.mirror();
    if (this.random.chance(0.4)) this.insert(this.pick("whole"));
    this.insertSlice(half);
  }

  private concatenate(): void {
    const halves = [this.mirror(), this.mirror()];
    if (this.random.chance(0.5)) halves.reverse();
    const text = `tensor.concat dim(0) ${names(halves)} : (${types(halves)}) -> ${TYPES.whole}`;
    this.define("whole", text, halves, (a, b) => [...a, ...b]);
  }

  private reverse(): void {
    const [input, init] = [this.pick("whole"), this.pick("whole")];
    const text = this.generic(input, init, "affine_map<(i) -> (7 - i)>", "linalg.yield %in : i32");
    this.define("whole", text, [input], (t) => t.toReversed());
  }

  private refill(): void {
    const [x, init] = [this.pick("number"), this.pick(this.kinds(1)[0])];
    const text = `linalg.fill ins(${typed([x])}) outs(${typed([init])}) -> ${types([init])}`;
    this.define(init.kind, text, [x, init], ([value], t) => t.map(() => value));
  }

  private select(): void {
    const [kind] = this.kinds(1);
    const operands = [this.flag(), this.pick(kind), this.pick(kind)];
    this.define(kind, `arith.select ${names(operands)} : ${TYPES[kind]}`, operands, ([flag], a, b) => (flag ? a : b));
  }

  private throughMatrix(): void {
    const [half, x, one] = [this.pick("half"), this.pick("number"), this.constant("index", 1)];
    const [square, changed] = [this.fresh("half").name, this.fresh("half").name];
    this.lines.push(
      `${square} = tensor.expand_shape ${half.name} [[0, 1]] output_shape [2, 2] : ${TYPES.half} into tensor<2x2xi32>`,
      `${changed} = tensor.insert ${x.name} into ${square}[${one.name}, ${one.name}] : tensor<2x2xi32>`,
    );
    const text = `tensor.collapse_shape ${changed} [[0, 1]] : tensor<2x2xi32> into ${TYPES.half}`;
    this.define("half", text, [half, x], (t, [value]) => t.with(3, value));
  }

  private throughBuffer(): void {
    const [tensor, x, at] = [this.pick(this.kinds(1)[0]), this.pick("number"), this.pick("index")];
    const [buffer, type] = [this.fresh("half").name, types([tensor]).replace("tensor", "memref")];
    this.lines.push(
      `${buffer} = bufferization.to_buffer ${typed([tensor])} to ${type}`,
      `memref.store ${x.name}, ${buffer}[${at.name}] : ${type}`,
    );
    const text = `bufferization.to_tensor ${buffer} restrict writable : ${type} to ${types([tensor])}`;
    this.define(tensor.kind, text, [tensor, x, at], (t, [value], [i]) => t.with(i, value));
  }

  private call(): void {
    const { name, inputs, outputs, call } = this.random.pick(this.shared.callees);
    const [args, results] = [inputs.map((kind) => this.pick(kind)), outputs.map((kind) => this.fresh(kind))];
    const text = `func.call ${name}(${names(args)}) : (${types(args)}) -> (${types(results)})`;
    this.add(results, text, (values, printed) => call(readAll(values, args), printed));
  }

  /** A region with these arguments, and the values of some kinds that it ends with. */
  private region(args: readonly Variable[], kinds: readonly Kind[]): { text: string; yielded: Variable[]; run: Body } {
    const inner = new Scope(this.shared, [...this.visible, ...args], this.depth + 1).fill(this.random.integer(0, 3));
    const yielded = kinds.map((kind) => inner.pick(kind));
    const run: Body = (values, printed, data) => {
      bind(values, args, data);
      return inner.run(values, printed, yielded);
    };
    return { text: inner.text, yielded, run };
  }

  private loop() {
    const kinds = this.kinds(3);
    const inits = kinds.map((kind) => this.pick(kind));
    const [zero, one, trips] = [this.constant("index", 0).name, this.constant("index", 1).name, this.pick("index")];
    const counter = this.fresh("index");
    const [args, results] = [0, 1].map(() => kinds.map((kind) => this.fresh(kind)));
    const body = this.region([counter, ...args], kinds);
    const run = (values: Environment, printed: number[]): Datum[] => {
      let carried = readAll(values, inits);
      for (let i = 0; i < read(values, trips)[0]; i++) carried = body.run(values, printed, [[i], ...carried]);
      return carried;
    };
    return { inits, zero, one, trips: trips.name, counter, args, results, body, run };
  }

  private forLoop(): void {
    const { inits, zero, one, trips, counter, args, results, body, run } = this.loop();
    const head = `scf.for ${counter.name} = ${zero} to ${trips} step ${one} iter_args(${assignments(args, inits)})`;
    this.add(results, `${head} -> (${types(args)}) {\n${body.text}\nscf.yield ${typed(body.yielded)}\n}`, run);
  }

  private whileLoop(): void {
    const { inits, zero, one, trips, counter, args, results, body, run } = this.loop();
    const [i, goesOn, next, last] = [0, 1, 2, 3].map(() => this.fresh("index"));
    const tested = args.map(({ kind }) => this.fresh(kind));
    const signature = `(index, ${types(args)})`;
    this.lines.push(`${names([last, ...results])} = scf.while (${i.name} = ${zero}, ${assignments(tested, inits)}) : ${signature} -> ${signature} {
      ${goesOn.name} = arith.cmpi ult, ${i.name}, ${trips} : index
      scf.condition(${goesOn.name}) ${typed([i, ...tested])}
    } do {
    ^bb0(${declared([counter, ...args])}):\n${body.text}
      ${next.name} = arith.addi ${counter.name}, ${one} : index
      scf.yield ${typed([next, ...body.yielded])}
    }`);
    this.jump(results, "", run);
  }

  private cycle(): void {
    const { inits, zero, one, trips, counter, args, results, body, run } = this.loop();
    const [goesOn, next] = [this.fresh("flag"), this.fresh("index")];
    const label = `^${counter.name.slice(1)}`;
    const text = `cf.br ${label}(${zero}, ${names(inits)} : index, ${types(inits)})
    ${label}(${declared([counter, ...args])}):
      ${goesOn.name} = arith.cmpi ult, ${counter.name}, ${trips} : index
      cf.cond_br ${goesOn.name}, ${label}_body, ${label}_end(${typed(args)})
    ${label}_body:\n${body.text}
      ${next.name} = arith.addi ${counter.name}, ${one} : index
      cf.br ${label}(${typed([next, ...body.yielded])})
    ${label}_end(${declared(results)}):`;
    this.jump(results, text, run);
  }

  private choice() {
    const [kinds, flag] = [this.kinds(2), this.flag()];
    const sides = [this.region([], kinds), this.region([], kinds)];
    const run = (values: Environment, printed: number[]) => sides[1 - read(values, flag)[0]].run(values, printed, []);
    return { flag: flag.name, sides, results: kinds.map((kind) => this.fresh(kind)), run };
  }

  private branch(): void {
    const { flag, sides, results, run } = this.choice();
    const [then, otherwise] = sides.map(({ text, yielded }) => `{\n${text}\nscf.yield ${typed(yielded)}\n}`);
    this.add(results, `scf.if ${flag} -> (${types(results)}) ${then} else ${otherwise}`, run);
  }

  private diamond(): void {
    const { flag, sides, results, run } = this.choice();
    const label = `^${results[0].name.slice(1)}`;
    const blocks = sides.map(({ text, yielded }, i) => `${label}_${i}:\n${text}\ncf.br ${label}(${typed(yielded)})`);
    const text = [`cf.cond_br ${flag}, ${label}_0, ${label}_1`, ...blocks, `${label}(${declared(results)}):`];
    this.jump(results, text.join("\n"), run);
  }

  /** Updates the even and the odd elements in parallel. */
  private forall(): void {
    const [init, counter, shared] = [this.pick("whole"), this.fresh("index"), this.fresh("whole")];
    const box = { offset: counter, stride: 2 };
    const inner = new Scope(this.shared, [...this.visible], 2);
    const part = inner.combine(inner.insert(inner.slice(shared, box)));
    const text = `scf.forall (${counter.name}) in (2) shared_outs(${assignments([shared], [init])}) -> (${TYPES.whole}) {
      ${inner.text}
      scf.forall.in_parallel {
        tensor.parallel_insert_slice ${part.name} into ${shared.name}${boxText(box)} : ${TYPES.half} into ${TYPES.whole}
      }
    }`;
    this.add([this.fresh("whole")], text, (values, printed) => {
      const halves = [0, 1].map((i) => {
        bind(values, [counter, shared], [[i], read(values, init)]);
        return inner.run(values, printed, [part])[0];
      });
      return [read(values, init).map((_, i) => halves[i % 2][i >> 1])];
    });
  }
}

/** A random program on tensors, with slices, loops, branches and calls, and the numbers that its `@main` prints. */
export function tensorProgram(seed: number): { readonly source: string; readonly printed: readonly number[] } {
  const shared: Shared = { random: new Random(seed), callees: [], names: 0 };
  const functions = ["@first", "@second"].map((name) => {
    const outside = new Scope(shared, [], 0);
    const [inputs, outputs] = [outside.kinds(3), outside.kinds(2)];
    const args = inputs.map((kind) => outside.fresh(kind));
    const body = new Scope(shared, [...args], 0).fill(shared.random.integer(1, 4));
    const results = outputs.map((kind) => body.pick(kind));
    const call = (data: readonly Datum[], printed: number[]): Datum[] => {
      const values: Environment = new Map();
      bind(values, args, data);
      return body.run(values, printed, results);
    };
    shared.callees.push({ name, inputs, outputs, call });
    const head = `func.func ${shared.random.pick(["private ", ""])}${name}(${declared(args)}) -> (${types(results)})`;
    return `${head} {\n${body.text}\nreturn ${typed(results)}\n}`;
  });
  const main = new Scope(shared, [], 0).fill(12);
  for (let i = 0; i < 4; i++) main.print();
  const printed: number[] = [];
  main.run(new Map(), printed);
  return { source: [...functions, `func.func @main() {\n${main.text}\nreturn\n}`].join("\n"), printed };
}
