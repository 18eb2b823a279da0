import { bf16, FloatType, f16, f32, f64, IntegerType, i1, i64, indexType, type ScalarType } from "@terrace-ir/ir-core";
import { edgeValue } from "./edge-values.ts";
import { Random } from "./random.ts";

export interface ArithmeticOptions {
  /** The share of inputs that are constants in the code. The others arrive as arguments, out of the folders' sight. */
  readonly constants: number;
  /** Leaves out what may differ between correct implementations, such as the last bit of `math.exp`. */
  readonly portable?: boolean;
  /** How many results are computed and printed. */
  readonly length?: number;
}

const words = (text: string): string[] => text.split(/\s+/);

const INTEGERS = [1, 3, 8, 16, 24, 32, 32, 48, 64, 64].map((width) => IntegerType.get(width));
const TOTAL = words("addi subi muli andi ori xori maxsi maxui minsi minui");
const DIVISIONS = words("divsi divui ceildivsi ceildivui floordivsi remsi remui");
const EXACT_BINARY = words(
  "arith.addf arith.subf arith.mulf arith.divf arith.remf arith.maximumf arith.minimumf math.copysign",
);
const EXACT_UNARY = words(
  "arith.negf math.absf math.sqrt math.rsqrt math.floor math.ceil math.trunc math.round math.roundeven",
);
const LOOSE_BINARY = words("arith.maxnumf arith.minnumf math.powf math.atan2");
const LOOSE_UNARY = words(`exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan
  sinh cosh tanh asinh acosh atanh erf erfc cbrt`).map((name) => `math.${name}`);
const ROUNDING_MODES = words("to_nearest_even downward upward toward_zero to_nearest_away");
const INTEGER_PREDICATES = words("eq ne slt sle sgt sge ult ule ugt uge");
const FLOAT_PREDICATES = words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true");

/** Writes straight-line code in which nothing is undefined: divisors, shifts and conversions are guarded by selects. */
class Writer {
  readonly lines: string[] = [];
  readonly parameters: { name: string; type: string; literal: string }[] = [];
  private readonly pool = new Map<ScalarType, string[]>();
  private readonly lanes: number;
  private readonly floats: readonly FloatType[];
  private count = 0;

  constructor(
    private readonly random: Random,
    private readonly options: ArithmeticOptions,
  ) {
    // On some processors, upstream flushes subnormal bf16 numbers to zero.
    this.floats = [f16, ...(options.portable ? [] : [bf16]), f32, f32, f64, f64];
    this.lanes = random.pick([0, 0, 0, 2, 3, 4, 4, 8]);
  }

  /** Computes one more value, and prints its bits. */
  step(): void {
    const type = this.random.pick<ScalarType>([...INTEGERS, indexType, ...this.floats, ...this.floats]);
    const value = type instanceof FloatType ? this.withPlainNaN(this.float(type), type) : this.integer(type);
    this.pool.set(type, [...(this.pool.get(type) ?? []), value]);
    const word = IntegerType.get(type.width);
    const bits = type === word ? value : this.cast(type === indexType ? "index_cast" : "bitcast", value, type, word);
    this.lines.push(`vector.print ${word === i64 ? bits : this.cast("extui", bits, word, i64)} : ${this.spell(i64)}`);
  }

  private integer(type: ScalarType): string {
    const { random } = this;
    const [x, y] = [this.operand(type), this.operand(type)];
    const op = (name: string, ...operands: string[]): string => this.op(name, type, ...operands);
    const choices = [
      () => op(`arith.${random.pick(TOTAL)}`, x, y),
      () =>
        op(
          `arith.${random.pick(TOTAL)}`,
          op(`arith.${random.pick(TOTAL)}`, x, y),
          random.pick([x, y, this.input(type)]),
        ),
      () => this.select(this.operand(i1), x, y, type),
      () => this.converted(type),
      () => op(`math.${random.pick(words("ctlz cttz ctpop absi"))}`, x),
      () => `${this.op(`arith.mul${random.pick(["s", "u"])}i_extended`, type, x, y)}#${random.integer(0, 1)}`,
    ];
    if (type === i1) return random.pick([...choices.slice(0, 4), () => this.condition(), () => this.condition()])();
    choices.push(
      () =>
        op(
          `arith.${random.pick(["shli", "shrsi", "shrui"])}`,
          x,
          op("arith.remui", y, this.constant(type, String(type.width))),
        ),
      () => op(`arith.${random.pick(DIVISIONS)}`, x, this.safeDivisor(x, y, type)),
      () => op(`arith.${random.pick(DIVISIONS)}`, x, this.safeDivisor(x, y, type)),
    );
    if (type !== indexType) choices.push(() => op("math.ipowi", op("arith.ori", x, this.constant(type, "1")), y));
    return random.pick(type === indexType ? choices.toSpliced(5, 1) : choices)();
  }

  private safeDivisor(x: string, y: string, type: ScalarType): string {
    const equals = (value: string, literal: bigint): string =>
      this.op("arith.cmpi eq,", type, value, this.constant(type, String(literal)));
    const overflows = this.op("arith.andi", i1, equals(x, -1n << BigInt(type.width - 1)), equals(y, -1n));
    return this.select(this.op("arith.ori", i1, equals(y, 0n), overflows), this.constant(type, "1"), y, type);
  }

  private condition(): string {
    const { random } = this;
    const [integer, float] = [random.pick(INTEGERS), random.pick(this.floats)];
    // Upstream runs the other tests only on some types.
    const tests = words(this.options.portable ? "isnan isfinite" : "isnan isfinite isinf isnormal");
    const pair = (type: ScalarType): string[] => [this.operand(type), this.operand(type)];
    return random.pick([
      () => this.op(`arith.cmpi ${random.pick(INTEGER_PREDICATES)},`, integer, ...pair(integer)),
      () => this.op(`arith.cmpf ${random.pick(FLOAT_PREDICATES)},`, float, ...pair(float)),
      () => this.op(`math.${random.pick(tests)}`, float, this.operand(float)),
      () =>
        `${this.define(`arith.addui_extended ${pair(integer).join(", ")} : ${this.spell(integer)}, ${this.spell(i1)}`)}#1`,
    ])();
  }

  /** An integer from a number of another type. */
  private converted(type: ScalarType): string {
    const { random } = this;
    const others = type === indexType ? INTEGERS : [...INTEGERS, indexType, ...(type === i1 ? [] : this.floats)];
    const from = random.pick<ScalarType>(others.filter((each) => each !== type));
    const [x, sign] = [this.operand(from), random.pick(["s", "u"])];
    if (from === indexType || type === indexType)
      return this.cast(sign === "s" ? "index_cast" : "index_castui", x, from, type);
    if (!(from instanceof FloatType))
      return this.cast(from.width > type.width ? "trunci" : `ext${sign}i`, x, from, type);
    const size = this.op("math.absf", from, x);
    const bound = from.format.fromNumber(2 ** (sign === "s" ? type.width - 1 : type.width));
    const fits = this.op("arith.cmpf olt,", from, size, this.constant(from, `0x${bound.toString(16)}`));
    return this.cast(
      `fpto${sign}i`,
      this.select(fits, sign === "s" ? x : size, this.constant(from, "1.5"), from),
      from,
      type,
    );
  }

  private float(type: FloatType): string {
    const { random } = this;
    const { portable } = this.options;
    const op = (names: readonly string[], count: number): string =>
      this.op(random.pick(names), type, ...Array.from({ length: count }, () => this.operand(type)));
    const choices = [() => op(EXACT_BINARY, 2), () => op(EXACT_UNARY, 1), () => this.rounded(type)];
    // Upstream rounds twice on the way to a half float.
    if (!portable || type.width > 16) {
      const [from, exponent] = [random.pick(INTEGERS), random.pick(INTEGERS.slice(2))];
      const power = (): string =>
        this.op("arith.remsi", exponent, this.operand(exponent), this.constant(exponent, "40"));
      choices.push(
        () => op(["math.fma"], 3),
        () => this.cast(random.pick(["sitofp", "uitofp"]), this.operand(from), from, type),
        () =>
          this.define(`math.fpowi ${this.operand(type)}, ${power()} : ${this.spell(type)}, ${this.spell(exponent)}`),
      );
    }
    if (!portable)
      choices.push(
        () => op(LOOSE_BINARY, 2),
        () => op(LOOSE_UNARY, 1),
        () => op(LOOSE_UNARY, 1),
      );
    return random.pick(choices)();
  }

  /** A float from one of another width. */
  private rounded(type: FloatType): string {
    const from = this.random.pick(this.floats.filter(({ width }) => width !== type.width));
    const x = this.operand(from);
    if (from.width < type.width) return this.cast("extf", x, from, type);
    return this.cast(
      "truncf",
      this.options.portable || this.random.chance(0.5) ? x : `${x} ${this.random.pick(ROUNDING_MODES)}`,
      from,
      type,
    );
  }

  /** The sign and payload of a NaN that an operation makes are not defined. */
  private withPlainNaN(value: string, type: FloatType): string {
    const nan = this.constant(type, `0x${type.format.fromNumber(NaN).toString(16)}`);
    return this.select(this.op("arith.cmpf uno,", type, value, value), nan, value, type);
  }

  private operand(type: ScalarType): string {
    const known = this.pool.get(type);
    return known && this.random.chance(0.4) ? this.random.pick(known) : this.input(type);
  }

  private input(type: ScalarType): string {
    const elements = Array.from({ length: this.random.chance(0.3) ? 1 : this.lanes || 1 }, () =>
      edgeValue(this.random, type),
    );
    const literal = elements.length > 1 ? `[${elements.join(", ")}]` : elements[0];
    if (this.random.chance(this.options.constants)) return this.constant(type, literal);
    const name = `%v${this.count++}`;
    this.parameters.push({ name, type: this.spell(type), literal: this.typed(type, literal) });
    return name;
  }

  private typed(type: ScalarType, literal: string): string {
    return this.lanes ? `dense<${literal}> : ${this.spell(type)}` : type === i1 ? literal : `${literal} : ${type}`;
  }

  private constant(type: ScalarType, literal: string): string {
    return this.define(`arith.constant ${this.typed(type, literal)}`);
  }

  private select(condition: string, x: string, y: string, type: ScalarType): string {
    return this.define(
      `arith.select ${condition}, ${x}, ${y} : ${this.lanes ? `${this.spell(i1)}, ` : ""}${this.spell(type)}`,
    );
  }

  private cast(mnemonic: string, x: string, from: ScalarType, to: ScalarType): string {
    return this.define(`arith.${mnemonic} ${x} : ${this.spell(from)} to ${this.spell(to)}`);
  }

  private op(name: string, type: ScalarType, ...operands: string[]): string {
    return this.define(`${name} ${operands.join(", ")} : ${this.spell(type)}`);
  }

  private define(text: string): string {
    const name = `%v${this.count++}`;
    this.lines.push(`${name}${text.includes("_extended") ? ":2" : ""} = ${text}`);
    return name;
  }

  private spell(type: ScalarType): string {
    return this.lanes ? `vector<${this.lanes}x${type}>` : String(type);
  }
}

/** A program of arith and math ops on scalars or vectors. One seed prints the same for any share of `constants`. */
export function arithmeticProgram(seed: number, options: ArithmeticOptions): string {
  const writer = new Writer(new Random(seed), options);
  for (let i = 0; i < (options.length ?? 40); i++) writer.step();
  const { lines, parameters } = writer;
  const list = (spell: (each: (typeof parameters)[number]) => string): string => parameters.map(spell).join(", ");
  const body = (statements: readonly string[]): string =>
    `{\n${[...statements, "return"].map((line) => `  ${line}\n`).join("")}}\n`;
  const call = `call @compute(${list(({ name }) => name)}) : (${list(({ type }) => type)}) -> ()`;
  return [
    `func.func @compute(${list(({ name, type }) => `${name}: ${type}`)}) ${body(lines)}`,
    `func.func @main() ${body([...parameters.map(({ name, literal }) => `${name} = arith.constant ${literal}`), call])}`,
  ].join("\n");
}
