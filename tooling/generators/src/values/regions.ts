import { IntegerType, i1, indexType, type ScalarType } from "@terrace-ir/ir-core";
import type { Writer } from "./writer.ts";

/** Computes one more value of a type, by any means. */
export type Compute = (type: ScalarType) => string;

type Recipe = (w: Writer, type: ScalarType, compute: Compute) => string;

function condition(w: Writer, compute: Compute): string {
  const bits = compute(i1);
  return w.lanes ? w.define(`vector.extract ${bits}[0] : i1 from ${w.spell(i1)}`) : bits;
}

/** The rest of a region, which yields a value for each of its `args`, or one. */
function finish(w: Writer, type: ScalarType, compute: Compute, closing: string, args: readonly string[] = []): void {
  w.nested(() => {
    for (const arg of args) w.offer(arg, type);
    const values = (args.length > 0 ? args : [""]).map(() => (w.random.chance(0.2) ? w.operand(type) : compute(type)));
    w.lines.push(`scf.yield ${values.join(", ")} : ${values.map(() => w.spell(type)).join(", ")}`, closing);
  });
}

const branch: Recipe = (w, type, compute) => {
  const result = w.define(`scf.if ${condition(w, compute)} -> ${w.spell(type)} {`);
  for (const closing of ["} else {", "}"]) finish(w, type, compute, closing);
  return result;
};

const choice: Recipe = (w, type, compute) => {
  const cases = [0, w.random.pick([1, -1, 2 ** 31 - 1])];
  const flag = w.number(w.random.pick([...cases, 2]));
  const result = w.define(`scf.index_switch ${flag} -> ${w.spell(type)} case ${cases[0]} {`);
  for (const closing of [`} case ${cases[1]} {`, "} default {", "}"]) finish(w, type, compute, closing);
  return result;
};

/** A few iterations, around zero or at an end of the counter's type. The counter never wraps. */
const counted: Recipe = (w, type, compute) => {
  const { random } = w;
  const counter = random.pick<ScalarType>([indexType, ...[8, 32, 64].map((width) => IntegerType.get(width))]);
  const [half, isUnsigned] = [1n << BigInt(counter.width - 1), random.chance(0.3)];
  const from = random.pick(isUnsigned ? [1n, half - 3n, 2n * half - 12n] : [-2n, 1n - half, half - 12n]);
  const bounds = [from, from + BigInt(random.integer(-1, 7)), BigInt(random.integer(1, 3))];
  const [lower, upper, step] = bounds.map((bound) => w.number(BigInt.asIntN(counter.width, bound), counter));
  const [induction, ...args] = [w.fresh(), w.fresh(), w.fresh()];
  const carried = `iter_args(${args.map((arg) => `${arg} = ${w.operand(type)}`).join(", ")}) -> (${args.map(() => w.spell(type)).join(", ")})`;
  const head = `scf.for ${isUnsigned ? "unsigned " : ""}${induction} = ${lower} to ${upper} step ${step}`;
  const results = w.define(`${head} ${carried} : ${counter} {`, args.length);
  w.nested(() => {
    w.offer(
      w.lanes ? w.define(`vector.broadcast ${induction} : ${counter} to ${w.spell(counter)}`) : induction,
      counter,
    );
    finish(w, type, compute, "}", args);
  });
  return `${results}#${random.integer(0, 1)}`;
};

/** Goes on while a condition on the carried value holds, but a few times at most. */
const conditional: Recipe = (w, type, compute) => {
  const [fuel, value, left, passed] = [w.fresh(), w.fresh(), w.fresh(), w.fresh()];
  const [types, zero, one] = [`index, ${w.spell(type)}`, w.number(0), w.number(1)];
  const results = w.define(
    `scf.while (${fuel} = ${w.number(3)}, ${value} = ${w.operand(type)}) : (${types}) -> (${types}) {`,
    2,
  );
  w.nested(() => {
    w.offer(value, type);
    const goesOn = w.define(
      `arith.andi ${w.define(`arith.cmpi ne, ${fuel}, ${zero} : index`)}, ${condition(w, compute)} : i1`,
    );
    w.lines.push(`scf.condition(${goesOn}) ${fuel}, ${w.operand(type)} : ${types}`);
  });
  w.lines.push(`} do { ^body(${left}: index, ${passed}: ${w.spell(type)}):`);
  w.nested(() => {
    w.offer(passed, type);
    w.lines.push(`scf.yield ${w.define(`arith.subi ${left}, ${one} : index`)}, ${compute(type)} : ${types}`, "}");
  });
  return `${results}#1`;
};

const LENGTH = 19;

/** A loop over the scalars of a buffer, which an optimizer may vectorize. All its results are printed. */
const mapped: Recipe = (w, type, compute) => {
  const memref = `memref<${LENGTH}x${type}>`;
  const index = (value: number): string => w.define(`arith.constant ${value} : index`);
  const [buffer, i] = [w.define(`memref.alloca() : ${memref}`), w.fresh()];
  const cells = Array.from({ length: LENGTH }, (_, position) => `${buffer}[${index(position)}] : ${memref}`);
  for (const cell of cells) w.lines.push(`memref.store ${w.input(type)}, ${cell}`);
  w.lines.push(`scf.for ${i} = ${index(0)} to ${index(LENGTH)} step ${index(1)} {`);
  w.nested(() => {
    w.offer(w.define(`memref.load ${buffer}[${i}] : ${memref}`), type);
    compute(type);
    w.lines.push(`memref.store ${compute(type)}, ${buffer}[${i}] : ${memref}`, "}");
  });
  const results = cells.map((cell) => w.define(`memref.load ${cell}`));
  for (const result of results) w.print(result, type);
  return results[0];
};

/** Computes one more value in the regions of an scf op. */
export function regionValue(w: Writer, type: ScalarType, compute: Compute): string {
  const recipes = [branch, choice, counted, counted, conditional, ...(w.lanes || w.depth > 0 ? [] : [mapped, mapped])];
  return w.offer(w.random.pick(recipes)(w, type, compute), type);
}
