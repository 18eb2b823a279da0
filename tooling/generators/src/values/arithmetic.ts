import { bf16, FloatType, f16, f32, f64, IntegerType, i1, indexType, type ScalarType } from "@terrace-ir/ir-core";
import { Writer } from "./writer.ts";

export const words = (text: string): string[] => text.split(/\s+/);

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

/** Writes arith and math ops in which nothing is undefined: divisors, shifts and conversions are guarded by selects. */
export class Arithmetic extends Writer {
  // On some processors, upstream flushes subnormal bf16 numbers to zero.
  private readonly floats: readonly FloatType[] = [f16, ...(this.options.portable ? [] : [bf16]), f32, f32, f64, f64];

  anyType(): ScalarType {
    return this.random.pick<ScalarType>([...INTEGERS, indexType, ...this.floats, ...this.floats]);
  }

  /** Computes one more value. */
  compute(type: ScalarType): string {
    return this.offer(type instanceof FloatType ? this.withPlainNaN(this.float(type), type) : this.integer(type), type);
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
}
