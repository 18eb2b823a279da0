import { runMlir } from "@terrace-ir/harness";
import { Context, parseModule, parsePassFlags, printOp, runPipeline, SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { Random } from "./random.ts";

/** Counters stay below `SIZE`, and subscripts within `MARGIN` of a counter. */
const SIZE = 72;
const MARGIN = 2;
const SIDE = SIZE + 2 * MARGIN;
const ARRAYS = ["%A", "%B", "%C"];

/**
 * Writes the kinds of nest that the scheduler does most to, at sizes that span several of its blocks: products,
 * triangular solves, stencils and recurrences, with sums in memory, in `iter_args` and in scratch buffers.
 */
class KernelWriter {
  readonly lines: string[] = [];
  readonly element: string;
  readonly type: string;
  private names = 0;

  constructor(private readonly random: Random) {
    this.element = random.pick(["i32", "f32", "f64"]);
    this.type = `memref<${random.pick([`${SIDE}x${SIDE}`, "?x?"])}x${this.element}>`;
  }

  write(): void {
    const shapes = [
      this.product,
      this.product,
      this.product,
      this.solve,
      this.stencil,
      this.stencil,
      this.filter,
      this.updateAndReduce,
      this.throughRow,
    ];
    this.random.pick(shapes).call(this);
  }

  private define(op: string): string {
    const name = `%${this.names++}`;
    this.lines.push(`${name} = ${op}`);
    return name;
  }

  private range(outer: readonly string[], triangle: number): string {
    const { random } = this;
    const end = random.chance(0.3) ? "%n" : random.integer(34, SIZE);
    if (outer.length === 0 || !random.chance(triangle)) return `${random.integer(0, 1)} to ${end}`;
    const edge = `affine_map<(d0) -> (d0 + ${random.integer(0, 1)})>(${random.pick(outer)})`;
    return random.chance(0.6) ? `0 to ${edge}` : `${edge} to ${end}`;
  }

  private loop(range: string, body: (counter: string) => void): void {
    const counter = `%i${this.names++}`;
    this.lines.push(`affine.for ${counter} = ${range} {`);
    body(counter);
    this.lines.push("}");
  }

  private at(array: string, counters: readonly string[], shift = 0): string {
    const offset = (): number => MARGIN + (this.random.chance(shift) ? this.random.integer(-1, 1) : 0);
    return `${array}[${counters.map((counter) => `${counter} + ${offset()}`).join(", ")}] : ${this.type}`;
  }

  private anyAt(x: string, y: string, shift = 0.05): string {
    return this.at(this.random.pick(ARRAYS), this.random.chance(0.3) ? [y, x] : [x, y], shift);
  }

  private load(place: string): string {
    return this.define(`affine.load ${place}`);
  }

  private store(value: string, place: string): void {
    this.lines.push(`affine.store ${value}, ${place}`);
  }

  /** Neither commutative nor associative, and floats stay finite. */
  private mix(a: string, b: string): string {
    const { element } = this;
    const [times, plus, factors] = element === "i32" ? ["muli", "addi", [3, 5]] : ["mulf", "subf", [0.75, 0.25]];
    const [x, y] = [a, b].map((value, i) =>
      this.define(`arith.${times} ${value}, ${this.define(`arith.constant ${factors[i]} : ${element}`)} : ${element}`),
    );
    return this.define(`arith.${plus} ${x}, ${y} : ${element}`);
  }

  /** Gives the same in any order. */
  private exact(a: string, b: string): string {
    const { element, random } = this;
    const op = element === "i32" ? random.pick(["addi", "maxsi"]) : "maximumf";
    return this.define(`arith.${op} ${a}, ${b} : ${element}`);
  }

  /** Folds `term` over a range into a place, in one of the ways that front ends write that. */
  private fold(place: string, range: string, term: (counter: string) => string): void {
    const { random, element } = this;
    const way = random.pick(["memory", "memory", "scratch", "carried", "exact"]);
    const start = (): string => this.load(place);
    if (way === "carried") {
      const [first, counter, partial] = [start(), `%i${this.names++}`, `%p${this.names++}`];
      const total = this.define(`affine.for ${counter} = ${range} iter_args(${partial} = ${first}) -> ${element} {`);
      this.lines.push(`affine.yield ${this.mix(partial, term(counter))} : ${element}`, "}");
      this.store(total, place);
      return;
    }
    const sum = way === "scratch" ? `%sum[] : memref<${element}>` : place;
    if (sum !== place) this.store(start(), sum);
    this.loop(range, (k) =>
      this.store(way === "exact" ? this.exact(this.load(sum), term(k)) : this.mix(this.load(sum), term(k)), sum),
    );
    if (sum !== place) this.store(this.load(sum), place);
  }

  private touch(place: string, x: string, y: string): void {
    if (this.random.chance(0.35)) this.store(this.mix(this.load(place), this.load(this.anyAt(x, y))), place);
  }

  private product(): void {
    this.loop(this.range([], 0), (i) => {
      for (let count = this.random.pick([1, 1, 2]); count > 0; count--) {
        this.loop(this.range([i], 0.4), (j) => {
          const place = this.anyAt(i, j);
          this.touch(place, i, j);
          this.fold(place, this.range([i, j], 0.5), (k) =>
            this.mix(this.load(this.anyAt(i, k)), this.load(this.anyAt(k, j))),
          );
          this.touch(place, j, j);
        });
      }
    });
  }

  /** The loop that sums stands outside those that do not, as in elimination and shortest paths. */
  private solve(): void {
    this.loop(this.range([], 0), (k) =>
      this.loop(this.range([k], 0.4), (i) => {
        this.touch(this.anyAt(i, k), k, k);
        this.loop(this.range([k, i], 0.4), (j) => {
          const place = this.at("%A", [i, j]);
          this.store(
            this.mix(this.load(place), this.mix(this.load(this.anyAt(i, k)), this.load(this.anyAt(k, j)))),
            place,
          );
        });
      }),
    );
  }

  /** Sweeps over a grid in time steps. Some sweeps only set a border. */
  private stencil(): void {
    const { random } = this;
    this.loop(random.chance(0.2) ? "0 to %n" : `0 to ${random.integer(3, 13)}`, (step) => {
      for (let count = random.integer(1, 3); count > 0; count--) {
        const sweep = (i: string): void =>
          this.loop(this.range(i.startsWith("%") ? [i] : [], 0.1), (j) => {
            const near = (): string => this.load(this.at(random.pick(["%A", "%A", "%B"]), [i, j], 0.7));
            const third = random.chance(0.2) ? this.load(this.anyAt(step, j)) : near();
            this.store(this.mix(this.mix(near(), near()), third), this.at(random.pick(["%A", "%B"]), [i, j]));
          });
        if (count > 1 && random.chance(0.3)) sweep(random.pick(["0", "1", "33"]));
        else this.loop(this.range([], 0), sweep);
      }
    });
  }

  /** Each row or column carries a state along it. */
  private filter(): void {
    const state = `%sum[] : memref<${this.element}>`;
    this.loop(this.range([], 0), (i) => {
      this.store(this.load(this.anyAt(i, i)), state);
      this.loop(this.range([i], 0.2), (j) => {
        const old = this.load(state);
        this.store(this.mix(old, this.load(this.anyAt(i, j))), state);
        this.store(old, this.anyAt(i, j));
      });
    });
  }

  /** Updates each element, and reduces the new values of a row in the same loop. */
  private updateAndReduce(): void {
    this.loop(this.range([], 0), (i) => {
      const total = `%row[${i}] : memref<${SIDE}x${this.element}>`;
      this.loop(this.range([i], 0.2), (j) => {
        const place = this.at("%A", [i, j]);
        const value = this.mix(this.load(place), this.load(this.anyAt(i, j)));
        this.store(value, place);
        this.store(this.exact(this.load(total), value), total);
      });
    });
  }

  /** Each row is computed into a buffer that outlives the nest, and then copied. */
  private throughRow(): void {
    const columns = this.range([], 0);
    const row = (j: string): string => `%row[${j}] : memref<${SIDE}x${this.element}>`;
    this.loop(this.range([], 0), (i) => {
      this.loop(columns, (j) => {
        if (this.random.chance(0.9)) this.store(this.load(this.anyAt(i, j)), row(j));
        this.fold(row(j), this.range([i], 0.1), (k) =>
          this.mix(this.load(this.at("%A", [i, k])), this.load(this.anyAt(k, j))),
        );
      });
      this.loop(columns, (j) => this.store(this.load(row(j)), this.at("%A", [i, j])));
    });
  }
}

/** A program that runs the kernel of a seed, and prints a hash of each of its buffers. */
export function kernelProgram(seed: number): string {
  const random = new Random(seed);
  const writer = new KernelWriter(random);
  writer.write();
  const { element, type, lines } = writer;
  const [list, row] = [`memref<?x${element}>`, `memref<${SIDE}x${element}>`];
  const bits = element === "f64" ? "i64" : "i32";
  const buffers = [...ARRAYS.map((name) => [name, type, SIDE * SIDE] as const), ["%row", row, SIDE] as const];
  const cycles = buffers.map(
    ([name], i) => `func.call @cycle(${name}_list, %seed${i}) : (${list}, ${bits}) -> ${bits}`,
  );
  const made = buffers.map(
    ([name, of, length], i) => `${name} = memref.alloc(${of.includes("?") ? "%side, %side" : ""}) : ${of}
  %seed${i} = arith.constant ${2 * i + 1} : ${bits}
  %length${i} = arith.constant ${length} : index
  ${name}_list = memref.reinterpret_cast ${name} to offset: [0], sizes: [%length${i}], strides: [1] : ${of} to ${list}
  ${cycles[i]}`,
  );
  return `func.func @kernel(${buffers.map(([name, of]) => `${name}: ${of}`).join(", ")}, %n: index) {
  %sum = memref.alloca() : memref<${element}>
  ${lines.join("\n  ")}
  return
}
func.func private @cycle(%m: ${list}, %seed: ${bits}) -> ${bits} {
  %c0 = arith.constant 0 : index
  %odd = arith.constant 1103515245 : ${bits}
  %shift = arith.constant 20 : ${bits}
  %length = memref.dim %m, %c0 : ${list}
  %last:2 = affine.for %i = 0 to %length iter_args(%hash = %seed, %state = %seed) -> (${bits}, ${bits}) {
    %old = affine.load %m[%i] : ${list}
    %bits = arith.bitcast %old : ${element} to ${bits}
    %high = arith.shrui %hash, %shift : ${bits}
    %folded = arith.xori %hash, %high : ${bits}
    %scaled = arith.muli %folded, %odd : ${bits}
    %nextHash = arith.addi %scaled, %bits : ${bits}
    %next = arith.muli %state, %odd : ${bits}
    %small = arith.shrsi %next, %shift : ${bits}
    %new = arith.${element === "i32" ? "bitcast" : "sitofp"} %small : ${bits} to ${element}
    affine.store %new, %m[%i] : ${list}
    affine.yield %nextHash, %next : ${bits}, ${bits}
  }
  return %last#0 : ${bits}
}
func.func @main() {
  %side = arith.constant ${SIDE} : index
  %n = arith.constant ${random.chance(0.2) ? random.integer(0, 3) : random.integer(30, SIZE)} : index
  ${made.join("\n  ")}
  func.call @kernel(${buffers.map(([name]) => name).join(", ")}, %n) : (${buffers.map(([, of]) => of).join(", ")}, index) -> ()
  ${cycles.map((call, i) => `%hash${i} = ${call}\n  vector.print %hash${i} : ${bits}`).join("\n  ")}
  return
}
`;
}

/** The flag with which the scheduler changes the results of a seed's kernel, or nothing if it does not. */
export async function compareKernel(seed: number): Promise<string | undefined> {
  const random = new Random(~seed);
  const flag = `--affine-schedule=scale=${random.pick([1, 12, 12, 100])} threads=${random.pick([1, 1, 4])}`;
  const source = kernelProgram(seed);
  const module = parseModule(new Context(dialects), new SourceFile(`kernel-${seed}.mlir`, source));
  runPipeline(module, parsePassFlags(module.context, [flag]));
  const options = { optimize: 0, verifyEach: false } as const;
  return (await runMlir(printOp(module), options)) === (await runMlir(source, options)) ? undefined : flag;
}
