import { Random } from "@terrace-ir/generators";

export const ELEMENTS = ["i8", "i16", "i32", "i64", "f32", "f64"];

export const isFloat = (element) => element[0] === "f";
export const widthOf = (element) => Number(element.slice(1));
export const lengthOf = (shape) => shape.reduce((product, size) => product * size, 1);
export const range = (length) => Array.from({ length }, (_, i) => i);
export const typeOf = ({ shape, element }) => (shape ? `vector<${[...shape, element].join("x")}>` : element);

/** All coordinates of a shape, in row-major order. */
export const points = (shape) =>
  shape.reduce((all, size) => all.flatMap((p) => range(size).map((i) => [...p, i])), [[]]);
export const positionIn = (shape, point) => shape.reduce((position, size, d) => position * size + point[d], 0);
export const at = ({ shape, data }, point) => data[positionIn(shape ?? [], point)];

/** Rounds a float, or wraps an integer. `true` is -1. */
export function fit(element, number) {
  if (!isFloat(element)) return BigInt.asIntN(widthOf(element), BigInt(number));
  return element === "f32" ? Math.fround(number) : number;
}

function bitsOf(element, number) {
  if (element === "f32") return new Int32Array(Float32Array.of(number).buffer)[0];
  if (element === "f64") return new BigInt64Array(Float64Array.of(number).buffer)[0];
  return element === "i1" ? -number : number;
}

function nested(shape, items, open, close) {
  if (shape.length === 0) return String(items[0]);
  const each = items.length / shape[0];
  const rows = range(shape[0]).map((i) => nested(shape.slice(1), items.slice(i * each, (i + 1) * each), open, close));
  return open + rows.join(", ") + close;
}

/** A program that is written and evaluated side by side. A value is `{ name, shape, element, data }`. */
export class Program {
  globals = [];
  lines = [];
  expected = [];
  count = 0;

  constructor(seed) {
    this.random = new Random(seed);
  }

  /** An integer from 0 up to `limit`. */
  below(limit) {
    return this.random.integer(0, limit - 1);
  }

  pick(items) {
    return this.random.pick(items);
  }

  shuffled(items) {
    return items
      .map((item) => [this.below(1000), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  }

  shape(rank = 1 + this.below(3)) {
    return range(rank).map((d) => this.pick(d === rank - 1 ? [1, 2, 3, 4, 5, 8, 9, 18] : [1, 2, 3]));
  }

  numbers(element, length) {
    const next = () => (isFloat(element) ? (this.below(2001) - 1000.5) / 77 : this.below(2 ** 20) - 2 ** 19);
    return range(length).map(() => fit(element, next()));
  }

  /** Adds an op, given the text after `=`, and what it must give. */
  define(text, shape, element, data) {
    const name = `%v${this.count++}`;
    this.lines.push(`${name} = ${text}`);
    return { name, shape, element, data: data.map((number) => fit(element, number)) };
  }

  literal(shape, element, data) {
    const texts = data.map((number) =>
      isFloat(element) ? number.toExponential(17) : element === "i1" ? -number : number,
    );
    return shape ? `dense<${nested(shape, texts, "[", "]")}>` : texts[0];
  }

  constant(shape, element, data) {
    return this.define(
      `arith.constant ${this.literal(shape, element, data)} : ${typeOf({ shape, element })}`,
      shape,
      element,
      data,
    );
  }

  /** A global memref, whose contents no pass knows. */
  buffer(shape, element, data = this.numbers(element, lengthOf(shape))) {
    const [symbol, type] = [`@g${this.count}`, `memref<${[...shape, element].join("x")}>`];
    this.globals.push(`memref.global ${symbol} : ${type} = ${this.literal(shape, element, data)}`);
    return { ...this.define(`memref.get_global ${symbol} : ${type}`, shape, element, data), type };
  }

  /** An index that is a constant, or else known only at run time. */
  index(number) {
    if (this.below(2)) return this.define(`arith.constant ${number} : index`, undefined, "i64", []).name;
    const cell = this.buffer([], "i64", [number]);
    const loaded = this.define(`memref.load ${cell.name}[] : ${cell.type}`, undefined, "i64", []);
    return this.define(`arith.index_cast ${loaded.name} : i64 to index`, undefined, "i64", []).name;
  }

  indices(numbers) {
    return numbers.map((number) => this.index(number)).join(", ");
  }

  load({ name, type, shape, element, data }) {
    const [zero, flat] = [this.index(0), typeOf({ shape, element })];
    return this.define(
      `vector.load ${name}[${shape.map(() => zero).join(", ")}] : ${type}, ${flat}`,
      shape,
      element,
      data,
    );
  }

  /** A vector of new numbers, or a scalar without a shape. */
  input(shape, element, data = this.numbers(element, lengthOf(shape ?? []))) {
    return !shape?.length || this.below(5) === 0
      ? this.constant(shape, element, data)
      : this.load(this.buffer(shape, element, data));
  }

  mask(shape) {
    const type = typeOf({ shape, element: "i1" });
    if (this.below(3) === 0) {
      const sizes = shape.map((size) => this.below(size + 3) - 1);
      const data = points(shape).map((point) => point.every((i, d) => i < sizes[d]));
      return this.define(`vector.create_mask ${this.indices(sizes)} : ${type}`, shape, "i1", data);
    }
    const element = this.pick(["i8", "i32", "i64"]);
    const [x, y] = [this.input(shape, element), this.input(shape, element)];
    return this.define(
      `arith.cmpi slt, ${x.name}, ${y.name} : ${typeOf(x)}`,
      shape,
      "i1",
      x.data.map((n, i) => n < y.data[i]),
    );
  }

  /** Prints a value, and floats as their bits. */
  print(value) {
    const { shape, element, data } = value;
    const bits = { shape, element: `i${widthOf(element)}` };
    const cast = `arith.bitcast ${value.name} : ${typeOf(value)} to ${typeOf(bits)}`;
    this.lines.push(
      `vector.print ${isFloat(element) ? this.define(cast, shape, element, []).name : value.name} : ${typeOf(bits)}`,
    );
    const texts = data.map((number) => bitsOf(element, number));
    this.expected.push(nested(shape?.length === 0 ? [1] : (shape ?? []), texts, "( ", " )"));
  }

  get source() {
    return [...this.globals, "func.func @main() {", ...this.lines, "return", "}"].join("\n");
  }
}
