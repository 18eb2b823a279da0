import { FloatType, IntegerType, i1, i64, indexType, type ScalarType } from "@terrace-ir/ir-core";
import type { Random } from "../random.ts";
import { edgeValue } from "./edge-values.ts";

export interface ValueOptions {
  /** The share of inputs that are constants in the code. The others arrive as arguments, out of the folders' sight. */
  readonly constants: number;
  /** Leaves out what may differ between correct implementations, such as the last bit of `math.exp`. */
  readonly portable?: boolean;
  /** How many results are computed and printed. */
  readonly length?: number;
}

/** Writes the body of a function. Its values are all scalars, or all vectors of one length. */
export class Writer {
  readonly lines: string[] = [];
  readonly parameters: { name: string; type: string; literal: string }[] = [];
  /** Zero for scalars. */
  readonly lanes: number;
  /** How many regions are open. */
  depth = 0;
  private pool = new Map<ScalarType, readonly string[]>();
  private count = 0;

  constructor(
    readonly random: Random,
    readonly options: ValueOptions,
  ) {
    this.lanes = random.pick([0, 0, 0, 2, 3, 4, 4, 8]);
  }

  operand(type: ScalarType): string {
    const known = this.pool.get(type);
    if (this.depth > 0 && known && this.random.chance(0.6)) return this.random.pick(known.slice(-2));
    return known && this.random.chance(0.4) ? this.random.pick(known) : this.input(type);
  }

  input(type: ScalarType): string {
    const elements = Array.from({ length: this.random.chance(0.3) ? 1 : this.lanes || 1 }, () =>
      edgeValue(this.random, type),
    );
    const literal = elements.length > 1 ? `[${elements.join(", ")}]` : elements[0];
    return this.given(this.spell(type), this.typed(type, literal));
  }

  /** A scalar integer, whatever the program's lanes. */
  number(value: number | bigint, type: ScalarType = indexType): string {
    return this.given(String(type), `${value} : ${type}`);
  }

  /** A constant, or else a parameter that is given its value. */
  private given(type: string, literal: string): string {
    if (this.random.chance(this.options.constants)) return this.define(`arith.constant ${literal}`);
    const name = this.fresh();
    this.parameters.push({ name, type, literal });
    return name;
  }

  fresh(): string {
    return `%v${this.count++}`;
  }

  /** Lets later ops use a value. */
  offer(value: string, type: ScalarType): string {
    this.pool.set(type, [...(this.pool.get(type) ?? []), value]);
    return value;
  }

  /** Writes the inside of a region, whose values end with it. */
  nested(write: () => void): void {
    const outer = this.pool;
    this.pool = new Map(outer);
    this.depth++;
    write();
    this.depth--;
    this.pool = outer;
  }

  /** Prints the bits of a value. */
  print(value: string, type: ScalarType): void {
    const word = IntegerType.get(type.width);
    const bits = type === word ? value : this.cast(type === indexType ? "index_cast" : "bitcast", value, type, word);
    this.lines.push(`vector.print ${word === i64 ? bits : this.cast("extui", bits, word, i64)} : ${this.spell(i64)}`);
  }

  /** The sign and payload of a NaN that an operation makes are not defined. */
  withPlainNaN(value: string, type: ScalarType): string {
    if (!(type instanceof FloatType)) return value;
    const nan = this.constant(type, `0x${type.format.fromNumber(NaN).toString(16)}`);
    return this.select(this.op("arith.cmpf uno,", type, value, value), nan, value, type);
  }

  private typed(type: ScalarType, literal: string): string {
    return this.lanes ? `dense<${literal}> : ${this.spell(type)}` : type === i1 ? literal : `${literal} : ${type}`;
  }

  constant(type: ScalarType, literal: string): string {
    return this.define(`arith.constant ${this.typed(type, literal)}`);
  }

  select(condition: string, x: string, y: string, type: ScalarType): string {
    return this.define(
      `arith.select ${condition}, ${x}, ${y} : ${this.lanes ? `${this.spell(i1)}, ` : ""}${this.spell(type)}`,
    );
  }

  cast(mnemonic: string, x: string, from: ScalarType, to: ScalarType): string {
    return this.define(`arith.${mnemonic} ${x} : ${this.spell(from)} to ${this.spell(to)}`);
  }

  op(name: string, type: ScalarType, ...operands: string[]): string {
    return this.define(`${name} ${operands.join(", ")} : ${this.spell(type)}`);
  }

  define(text: string, results = text.includes("_extended") ? 2 : 1): string {
    const name = this.fresh();
    this.lines.push(`${name}${results > 1 ? `:${results}` : ""} = ${text}`);
    return name;
  }

  spell(type: ScalarType): string {
    return this.lanes ? `vector<${this.lanes}x${type}>` : String(type);
  }
}
