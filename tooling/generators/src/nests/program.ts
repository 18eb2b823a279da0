import { argumentBuffers, type Element, LENGTH, SIDE } from "./buffers.ts";
import type { Nest } from "./nest.ts";

/** `@cycle` hashes a buffer and fills it afresh. It has no affine op, so the passes under test leave it alone. */
function supportFunctions(element: Element): string {
  const bits = element === "f64" ? "i64" : "i32";
  const list = `memref<?x${element}>`;
  return `
func.func private @exchange_${element}(%m: ${list}, %i: index, %new: ${element}) -> ${element} {
  %old = memref.load %m[%i] : ${list}
  memref.store %new, %m[%i] : ${list}
  return %old : ${element}
}
func.func private @cycle_${element}(%m: ${list}, %seed: i64, %start: i64) -> i64 attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %prime = arith.constant 6364136223846793005 : i64
  %c53 = arith.constant 53 : i64
  %length = memref.dim %m, %c0 : ${list}
  %last:2 = scf.for %i = %c0 to %length step %c1 iter_args(%hash = %start, %state = %seed) -> (i64, i64) {
    %old = memref.load %m[%i] : ${list}
    %bits = arith.bitcast %old : ${element} to ${bits}
    %wide = arith.${bits === "i64" ? "bitcast" : "extui"} %bits : ${bits} to i64
    %high = arith.shrui %hash, %c53 : i64
    %folded = arith.xori %hash, %high : i64
    %scaled = arith.muli %folded, %prime : i64
    %nextHash = arith.addi %scaled, %wide : i64
    %next = arith.muli %state, %prime : i64
    %small = arith.shrsi %next, %c53 : i64
    %new = arith.${element === "i32" ? "trunci" : "sitofp"} %small : i64 to ${element}
    memref.store %new, %m[%i] : ${list}
    scf.yield %nextHash, %next : i64, i64
  }
  return %last#0 : i64
}`;
}

/** The lines of `@main` that make the buffers of one element type, each also as a list. */
function bufferLines(element: Element): string[] {
  return argumentBuffers(element).flatMap(({ name: argument, shape, type }) => {
    const name = `${argument}_${element}`;
    const length = [1, LENGTH, SIDE * SIDE][shape.length];
    const layout = `offset: [0], sizes: [%length${length}], strides: [1]`;
    return [
      `${name} = memref.alloc(${shape.length === 1 ? `%length${LENGTH}` : ""}) : ${type}`,
      `${name}_list = memref.reinterpret_cast ${name} to ${layout} : ${type} to memref<?x${element}>`,
    ];
  });
}

function reportFunction(element: Element): string {
  const list = `memref<?x${element}>`;
  const indices = [...argumentBuffers(element).keys()];
  const calls = indices.map(
    (i) => `
  %seed${i} = arith.constant ${2 * i + 1} : i64
  %hash${i + 1} = func.call @cycle_${element}(%m${i}, %seed${i}, %hash${i}) : (${list}, i64, i64) -> i64`,
  );
  return `
func.func private @hash_${element}(${indices.map((i) => `%m${i}: ${list}`).join(", ")}) -> i64 attributes {no_inline} {
  %hash0 = arith.constant 0 : i64${calls.join("")}
  return %hash${indices.length} : i64
}`;
}

function hashCall(element: Element): string {
  const buffers = argumentBuffers(element);
  const lists = buffers.map(({ name }) => `${name}_${element}_list`);
  return `func.call @hash_${element}(${lists.join(", ")}) : (${buffers.map(() => `memref<?x${element}>`).join(", ")}) -> i64`;
}

/** A program that calls each nest on the same fresh data, and prints one line for each: a hash of all buffers after it. */
export function nestProgram(nests: readonly Nest[]): string {
  const elements = [...new Set(nests.map(({ element }) => element))];
  const main = [
    ...[1, LENGTH, SIDE * SIDE].map((length) => `%length${length} = arith.constant ${length} : index`),
    ...elements.flatMap((element) => [...bufferLines(element), hashCall(element)]),
    ...nests.flatMap(({ seed, element, size, passed }) => {
      const types = argumentBuffers(element).map(({ type }) => type);
      const buffers = passed.map((name) => `%${name}_${element}`);
      return [
        `%n${seed} = arith.constant ${size} : index`,
        `func.call @nest${seed}(${buffers.join(", ")}, %n${seed}) {no_inline} : (${types.join(", ")}, index) -> ()`,
        `%hash${seed} = ${hashCall(element)}`,
        `vector.print %hash${seed} : i64`,
      ];
    }),
    "return",
  ];
  return [
    ...nests.map(({ text }) => text),
    ...elements.map((element) => supportFunctions(element) + reportFunction(element)),
    `func.func @main() {\n${main.map((line) => `  ${line}\n`).join("")}}\n`,
  ].join("\n");
}
