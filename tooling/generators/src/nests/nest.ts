import { Random } from "../random.ts";
import { argumentBuffers, type Buffer, type Element, LENGTH, randomView } from "./buffers.ts";
import { applied, constant, fitted, type Index, randomIndex, subscriptText, sum, times } from "./indices.ts";

/** A function of loop nests, and how it is to be called. */
export interface Nest {
  readonly seed: number;
  readonly element: Element;
  /** The text of `@nest<seed>`. */
  readonly text: string;
  /** The value of its last argument. */
  readonly size: number;
  /** The caller's buffer for each argument, by the name of the argument that usually gets it. */
  readonly passed: readonly string[];
}

interface Range {
  readonly text: string;
  readonly variable: Index;
}

const MAX_DEPTH = 3;

class NestWriter {
  readonly lines: string[] = [];
  readonly element: Element;
  readonly size: number;
  private readonly buffers: Buffer[];
  private readonly variables: Index[] = [];
  /** The range that the last loop at each depth had, which its neighbours like to share. */
  private readonly lastRanges: Range[] = [];
  /** How likely each choice is to be an odd one. Tame nests are those that the passes find most to do in. */
  private readonly wildness: number;
  private names = 0;

  constructor(private readonly random: Random) {
    this.element = random.pick(["i32", "f32", "f64"] as const);
    this.size = random.chance(0.15) ? random.integer(0, 1) : random.integer(2, 11);
    this.buffers = argumentBuffers(this.element);
    this.wildness = random.pick([0.03, 0.1, 0.25, 0.5]);
  }

  write(): void {
    const { random, element } = this;
    while (this.isOdd()) {
      const { view, lines } = randomView(random, `%view${this.names++}`, element);
      this.lines.push(...lines);
      this.buffers.push(view, view);
    }
    if (random.chance(0.15)) this.throughTemporary();
    else for (let count = random.integer(1, 3); count > 0; count--) this.topLevel();
  }

  private isOdd(scale = 1): boolean {
    return this.random.chance(this.wildness * scale);
  }

  private define(op: string): string {
    const name = `%${this.names++}`;
    this.lines.push(`${name} = ${op}`);
    return name;
  }

  private block(head: string, body: () => void): void {
    this.lines.push(`${head} {`);
    const start = this.lines.length;
    body();
    this.lines.push(...this.lines.splice(start).map((line) => `  ${line}`), "}");
  }

  private get symbol(): Index {
    return { ...constant(this.size), text: "s0" };
  }

  private applied(kind: "map" | "set", results: readonly string[]): string {
    return applied(kind, this.variables.length, results);
  }

  private topLevel(): void {
    if (this.isOdd(0.6)) this.statement();
    this.loop();
  }

  private range(): Range {
    const { random, variables } = this;
    const depth = variables.length;
    if (this.lastRanges[depth] && random.chance(0.6)) return this.lastRanges[depth];
    const bound = (plain: Index): Index[] => {
      if (!this.isOdd()) return [plain];
      const outer = depth > 0 ? random.pick(variables) : this.symbol;
      const other = random.chance(0.7) ? sum(outer, constant(random.integer(-1, 2))) : randomIndex(random, [outer]);
      return Math.max(-other.low, other.high) > 14 ? [plain] : random.chance(0.4) ? [plain, other] : [other];
    };
    const lowers = bound(constant(this.isOdd() ? random.integer(-3, 6) : random.integer(0, 1)));
    const uppers = bound(random.chance(0.3) ? this.symbol : constant(random.integer(this.isOdd() ? 0 : 5, 12)));
    const step = this.isOdd(0.7) ? random.integer(2, 3) : 1;
    const [from, to] = [lowers, uppers].map((all) =>
      this.applied(
        "map",
        all.map(({ text }) => text),
      ),
    );
    const low = Math.max(...lowers.map((each) => each.low));
    const high = Math.max(low, Math.min(...uppers.map((each) => each.high)) - 1);
    this.lastRanges.length = depth;
    this.lastRanges[depth] = {
      text: `%d${depth} = max ${from} to min ${to} step ${step}`,
      variable: { text: `d${depth}`, low, high },
    };
    return this.lastRanges[depth];
  }

  private over({ text, variable }: Range, body: () => void, [before, after] = ["", ""]): void {
    this.variables.push(variable);
    this.block(`${before}affine.for ${text}${after}`, body);
    this.variables.pop();
  }

  private loop(): void {
    const { random } = this;
    this.over(this.range(), () => {
      const canNest = this.variables.length < MAX_DEPTH;
      if (canNest && random.chance(this.variables.length === 1 ? 0.6 : 0.25)) return this.loop();
      for (let count = random.pick([1, 1, 2, 2, 3]); count > 0; count--) {
        if (canNest && random.chance(0.25)) this.loop();
        else this.statement();
      }
    });
  }

  /** One loop fills a local buffer, and the next reads only what that wrote. */
  private throughTemporary(): void {
    const { random, element } = this;
    const type = `memref<${LENGTH}x${element}>`;
    const [length, reach] = [random.integer(3, 12), random.pick([0, 0, 1, 2])];
    const upTo = (end: number): Range => ({
      text: `%d0 = 0 to ${end}`,
      variable: { text: "d0", low: 0, high: end - 1 },
    });
    const temporary = this.define(`memref.alloc() : ${type}`);
    this.over(upTo(length + reach), () => this.lines.push(`affine.store ${this.value()}, ${temporary}[%d0] : ${type}`));
    if (this.isOdd()) this.statement();
    this.over(upTo(length), () => {
      const [near, far] = [0, reach].map((offset) =>
        this.define(`affine.load ${temporary}[%d0 + ${offset}] : ${type}`),
      );
      this.store(this.mix(near, far));
    });
    this.lines.push(`memref.dealloc ${temporary} : ${type}`);
  }

  private statement(): void {
    const { random } = this;
    const odd = [this.guarded, this.guarded, this.branch, this.scfLoop, this.call, this.scratch, this.vectorCopy];
    if (this.variables.length < MAX_DEPTH) odd.push(this.reduction, this.reduction, this.reduction);
    if (this.isOdd()) random.pick(odd).call(this);
    else if (random.chance(0.3)) this.accumulate();
    else this.store(this.value());
  }

  private indices({ shape }: Buffer, width = 1): Index[] {
    const { random, variables } = this;
    const inner = variables.slice(-shape.length);
    return shape.map((size, d) => {
      const usual = random.chance(0.85) ? (inner[d] ?? constant(0)) : (random.pick(variables) ?? constant(1));
      const index = this.isOdd() ? randomIndex(random, this.isOdd() ? [...variables, this.symbol] : variables) : usual;
      const room = d === shape.length - 1 ? size - width + 1 : size;
      return fitted(index, room, 3 + (random.chance(0.6) ? 0 : random.integer(-3, 3)));
    });
  }

  /** The kind of access, and the place with its type. Some go through `memref` ops, and some of those are not affine. */
  private place(buffer: Buffer = this.random.pick(this.buffers)): [dialect: string, place: string] {
    const indices = this.indices(buffer);
    if (!this.isOdd(0.4))
      return ["affine", `${buffer.name}[${indices.map(subscriptText).join(", ")}] : ${buffer.type}`];
    const values = indices.map((index, d) => {
      const value = this.indexValue(index);
      if (!this.isOdd()) return value;
      const square = this.define(`arith.muli ${value}, ${value} : index`);
      return this.define(`arith.remui ${square}, ${this.indexValue(constant(buffer.shape[d]))} : index`);
    });
    return ["memref", `${buffer.name}[${values.join(", ")}] : ${buffer.type}`];
  }

  private indexValue({ text }: Index): string {
    return this.define(`affine.apply ${this.applied("map", [text])}`);
  }

  private load([dialect, place] = this.place()): string {
    return this.define(`${dialect}.load ${place}`);
  }

  private store(value: string, [dialect, place] = this.place()): void {
    this.lines.push(`${dialect}.store ${value}, ${place}`);
  }

  /** Neither commutative nor associative, and floats stay finite. */
  private mix(a: string, b: string): string {
    const { element, random } = this;
    const scaled = (value: string, factor: string, op: string): string =>
      this.define(`arith.${op} ${value}, ${this.define(`arith.constant ${factor} : ${element}`)} : ${element}`);
    if (element === "i32") return this.define(`arith.addi ${scaled(a, random.pick(["3", "7"]), "muli")}, ${b} : i32`);
    return this.define(`arith.subf ${scaled(a, "0.7", "mulf")}, ${scaled(b, "0.3", "mulf")} : ${element}`);
  }

  private operand(): string {
    const { element, random } = this;
    if (!random.chance(0.15)) return this.load();
    const number = this.define(
      `arith.index_cast ${this.indexValue(randomIndex(random, this.variables))} : index to i32`,
    );
    return element === "i32" ? number : this.define(`arith.sitofp ${number} : i32 to ${element}`);
  }

  private value(): string {
    return this.random.chance(0.4) ? this.operand() : this.mix(this.operand(), this.operand());
  }

  private accumulate(): void {
    const place = this.place();
    this.store(this.mix(this.load(place), this.operand()), place);
  }

  private guarded(): void {
    const { random, variables } = this;
    const constraint = (): string => {
      const index = sum(randomIndex(random, [...variables, this.symbol]), constant(random.integer(-5, 1)));
      return `${(random.chance(0.4) ? times(index, -1) : index).text} ${random.chance(0.25) ? "==" : ">="} 0`;
    };
    const constraints = random.chance(0.3) ? [constraint(), constraint()] : [constraint()];
    const body = (): void => (variables.length < MAX_DEPTH && random.chance(0.25) ? this.loop() : this.statement());
    this.block(`affine.if ${this.applied("set", constraints)}`, body);
    if (random.chance(0.4)) this.block(`${this.lines.pop()} else`, body);
  }

  private branch(): void {
    const compare = this.element === "i32" ? "cmpi slt" : "cmpf olt";
    const condition = this.define(`arith.${compare}, ${this.load()}, ${this.load()} : ${this.element}`);
    this.block(`scf.if ${condition}`, () => this.accumulate());
  }

  private scfLoop(): void {
    const [from, to, step] = [0, this.random.integer(0, 3), 1].map((bound) => this.indexValue(constant(bound)));
    this.block(`scf.for %k${this.names++} = ${from} to ${to} step ${step}`, () => this.accumulate());
  }

  private call(): void {
    const { name, type, shape } = this.buffers[this.random.integer(2, 3)];
    const index = this.indexValue(this.indices({ name, type, shape })[0]);
    this.store(
      this.define(
        `func.call @exchange_${this.element}(${name}, ${index}, ${this.operand()}) : (${type}, index, ${this.element}) -> ${this.element}`,
      ),
    );
  }

  private scratch(): void {
    const type = `memref<${this.element}>`;
    const cell = this.define(`memref.alloc() : ${type}`);
    this.store(this.operand(), ["affine", `${cell}[] : ${type}`]);
    this.buffers.push({ name: cell, shape: [], type });
    this.statement();
    this.buffers.pop();
    this.store(this.load(["affine", `${cell}[] : ${type}`]));
    this.lines.push(`memref.dealloc ${cell} : ${type}`);
  }

  private vectorCopy(): void {
    const width = this.random.integer(2, 4);
    const [from, to] = [0, 1].map(() => {
      const buffer = this.buffers[this.random.integer(0, 3)];
      const subscripts = this.indices(buffer, width).map(subscriptText).join(", ");
      return `${buffer.name}[${subscripts}] : ${buffer.type}, vector<${width}x${this.element}>`;
    });
    this.lines.push(`affine.vector_store ${this.define(`affine.vector_load ${from}`)}, ${to}`);
  }

  private reduction(): void {
    const { element, random } = this;
    const [init, total, partial] = [this.operand(), `%total${this.names}`, `%partial${this.names++}`];
    const kind = random.pick(element === "i32" ? ["addi", "xori", "maxsi", "mix"] : ["addf", "maximumf", "mix"]);
    const body = (): void => {
      if (this.isOdd()) this.statement();
      // A sum must not feed itself through memory without a bound, or floats would overflow.
      const term = kind === "addf" ? this.define(`math.sin ${this.value()} : ${element}`) : this.value();
      const next =
        kind === "mix" ? this.mix(partial, term) : this.define(`arith.${kind} ${partial}, ${term} : ${element}`);
      this.lines.push(`affine.yield ${next} : ${element}`);
    };
    this.over(this.range(), body, [`${total} = `, ` iter_args(${partial} = ${init}) -> ${element}`]);
    this.store(total);
  }
}

/** The function that a seed stands for. All its accesses are in bounds. */
export function randomNest(seed: number): Nest {
  const random = new Random(seed);
  const writer = new NestWriter(random);
  writer.write();
  const { element, size, lines } = writer;
  const parameters = argumentBuffers(element).map(({ name, type }) => `${name}: ${type}`);
  const head = `func.func @nest${seed}(${parameters.join(", ")}, %n: index) {`;
  const passed = ["A", random.chance(0.1) ? "A" : "B", "V", random.chance(0.1) ? "V" : "W", "S"];
  return { seed, element, size, passed, text: [head, ...lines.map((line) => `  ${line}`), "  return", "}"].join("\n") };
}
