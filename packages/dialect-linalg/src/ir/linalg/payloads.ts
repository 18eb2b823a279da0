import { arith } from "@terrace-ir/dialect-std";
import {
  type Builder,
  count,
  f64,
  IntegerAttr,
  i32,
  i64,
  type NamedAttribute,
  type Region,
  TerraceError,
  type Value,
} from "@terrace-ir/ir-core";
import { Index, Yield } from "./generic.ts";
import {
  BINARY_FUNCTIONS,
  convert,
  floatConstant,
  type ScalarFunction,
  type Signedness,
  TypeFn,
} from "./scalar-functions.ts";
import { payloadType } from "./structured.ts";

/** The body of a named op, which has `arity` inputs and one init. */
export interface Payload {
  readonly arity: number;
  build(b: Builder, inputs: readonly Value[], init: Value, cast: Signedness): Value;
}

/** The region that a named op's custom form leaves out. A `cast` among the attributes decides how it converts. */
export function payloadRegion(
  b: Builder,
  { arity, build }: Payload,
  inputs: readonly Value[],
  outputs: readonly Value[],
  attributes: readonly NamedAttribute[] = [],
): Region {
  if (inputs.length !== arity || outputs.length !== 1) {
    const given = `${count(inputs.length, "input")} and ${count(outputs.length, "output")}`;
    throw new TerraceError(`this linalg op takes ${count(arity, "input")} and 1 output, got ${given}`, b.location);
  }
  const cast = attributes.find(({ name, value }) => name === "cast" && TypeFn.is(value));
  return b.region([...inputs, ...outputs].map(payloadType), (inner, args) => {
    const element = build(inner, args.slice(0, -1), args[arity], cast ? TypeFn.decode(cast.value) : "cast_signed");
    inner.create(Yield, { values: [element] });
  });
}

const { add, sub, mul } = BINARY_FUNCTIONS;

export const identity: Payload = { arity: 1, build: (_, [x]) => x };

export const conversion: Payload = { arity: 1, build: (b, [x], init, cast) => convert(b, x, init.type, cast) };

export function applying({ arity, apply }: ScalarFunction): Payload {
  return { arity, build: (b, inputs) => apply(b, ...inputs) };
}

/** `init + x * y` */
export const multiplyAdd: Payload = {
  arity: 2,
  build: (b, inputs, init, cast) =>
    add.apply(b, init, mul.apply(b, ...inputs.map((input) => convert(b, input, init.type, cast)))),
};

/** `init + (x - xZero) * (y - yZero)` */
export const quantizedMultiplyAdd: Payload = {
  arity: 4,
  build(b, [x, y, xZero, yZero], init) {
    const centered = (...pair: Value[]): Value => sub.apply(b, ...pair.map((each) => convert(b, each, init.type)));
    return add.apply(b, init, mul.apply(b, centered(x, xZero), centered(y, yZero)));
  },
};

/** Combines the first input into the init. The second input only gives the window its shape. */
export function pooling({ apply }: ScalarFunction, cast: Signedness = "cast_signed"): Payload {
  return { arity: 2, build: (b, [x], init) => apply(b, init, convert(b, x, init.type, cast)) };
}

/** Two rounds of a linear congruential generator over the seed and the subscripts, scaled into `[low, high]`. */
export const pseudoRandom: Payload = {
  arity: 3,
  build(b, [low, high, seed], init) {
    const integer = (value: number, type: typeof i32 | typeof f64): Value =>
      convert(b, b.create(arith.Constant, { value: IntegerAttr.get(i64, value) }).result, type);
    const round = (state: Value, subscript: Value): Value => {
      const scaled = mul.apply(b, add.apply(b, subscript, state), integer(1103515245, i32));
      return add.apply(b, scaled, integer(12345, i32));
    };
    const half = integer(2 ** 31 - 1, f64);
    const [column, row] = [1, 0].map((dim) => convert(b, b.create(Index, { dim }).result, i32));
    const random = add.apply(b, half, convert(b, round(round(seed, row), column), f64));
    const scale = mul.apply(b, sub.apply(b, high, low), floatConstant(b, f64, 2.3283064e-10));
    return convert(b, add.apply(b, mul.apply(b, random, scale), low), init.type);
  },
};
