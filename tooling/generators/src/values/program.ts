import { Random } from "../random.ts";
import { Arithmetic } from "./arithmetic.ts";
import { type Compute, regionValue } from "./regions.ts";
import { vectorValue } from "./vectors.ts";
import type { ValueOptions } from "./writer.ts";

const MAX_DEPTH = 3;

/** A program of arith, math, scf and vector ops on edge values. One seed prints the same for any share of `constants`. */
export function valueProgram(seed: number, options: ValueOptions): string {
  const writer = new Arithmetic(new Random(seed), options);
  const compute: Compute = (type) => {
    if (writer.depth < MAX_DEPTH && writer.random.chance(0.12)) return regionValue(writer, type, compute);
    return writer.lanes && writer.random.chance(0.3) ? vectorValue(writer, type) : writer.compute(type);
  };
  for (let i = 0; i < (options.length ?? 25); i++) {
    const type = writer.anyType();
    writer.print(compute(type), type);
  }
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
