import type { Random } from "../random.ts";

/** An affine expression over `d0, d1, ...` and `s0`, with bounds on its value. */
export interface Index {
  readonly text: string;
  readonly low: number;
  readonly high: number;
}

export function constant(value: number): Index {
  return { text: String(value), low: value, high: value };
}

export function sum(a: Index, b: Index): Index {
  return { text: `${a.text} + ${b.text}`, low: a.low + b.low, high: a.high + b.high };
}

export function times({ text, low, high }: Index, factor: number): Index {
  const ends = [low * factor, high * factor];
  return { text: `(${text}) * ${factor}`, low: Math.min(...ends), high: Math.max(...ends) };
}

function divided({ text, low, high }: Index, operator: "floordiv" | "ceildiv" | "mod", divisor: number): Index {
  const round = operator === "floordiv" ? Math.floor : Math.ceil;
  const range =
    operator === "mod" ? { low: 0, high: divisor - 1 } : { low: round(low / divisor), high: round(high / divisor) };
  return { text: `(${text}) ${operator} ${divisor}`, ...range };
}

/** Any expression of some variables: strided, reversed, coupled, or divided. */
export function randomIndex(random: Random, variables: readonly Index[]): Index {
  if (variables.length === 0 || random.chance(0.08)) return constant(random.integer(0, 3));
  const term = (): Index =>
    random.chance(0.7) ? random.pick(variables) : times(random.pick(variables), random.pick([-2, -1, -1, 2, 3]));
  const linear = random.chance(0.3) ? sum(term(), term()) : term();
  if (!random.chance(0.25)) return linear;
  const operator = random.pick(["floordiv", "ceildiv", "mod", "mod"] as const);
  return divided(sum(linear, constant(random.integer(-5, 2))), operator, random.integer(2, 5));
}

/** The index moved by about `offset`, or wrapped, so that it lies from 0 up to `size`. */
export function fitted(index: Index, size: number, offset: number): Index {
  if (index.high - index.low >= size) return divided(index, "mod", size);
  return sum(index, constant(Math.min(Math.max(offset, -index.low), size - 1 - index.high)));
}

/** As it stands between the brackets of an affine access. */
export function subscriptText({ text }: Index): string {
  return text.replace(/\bd\d/g, "%$&").replace(/\bs0/g, "symbol(%n)");
}

/** `affine_map<...>(%d0, %d1)[%n]` or `affine_set<...>(...)`, over the variables of `depth` loops. */
export function applied(kind: "map" | "set", depth: number, results: readonly string[]): string {
  const dims = Array.from({ length: depth }, (_, i) => `d${i}`);
  const body = `(${dims.join(", ")})[s0] ${kind === "map" ? "->" : ":"} (${results.join(", ")})`;
  return `affine_${kind}<${body}>(${dims.map((dim) => `%${dim}`).join(", ")})[%n]`;
}
