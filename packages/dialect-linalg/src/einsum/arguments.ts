import type { ShapedArray, TypedArray } from "@terrace-ir/dialect-std/abi";
import { count } from "@terrace-ir/ir-core";
import { type EinsumNotation, ELLIPSIS, spell } from "./notation.ts";

/** What one call of an einsum comes to. */
export interface Binding {
  /** The arguments, each with one dimension for all those under its `...`. */
  readonly args: readonly unknown[];
  readonly sizes: ReadonlyMap<string, number>;
  readonly resultShape: readonly number[];
}

function product(sizes: readonly number[]): number {
  return sizes.reduce((a, b) => a * b, 1);
}

function isTypedArray(value: unknown): value is TypedArray {
  return ArrayBuffer.isView(value) && !(value instanceof DataView);
}

function shapeOf(value: unknown): readonly number[] | undefined {
  if (isTypedArray(value)) return [value.length];
  const shape = typeof value === "object" && value !== null && "shape" in value ? value.shape : undefined;
  return Array.isArray(shape) && shape.every((size) => Number.isSafeInteger(size) && size >= 0) ? shape : undefined;
}

/** The same array with one dimension of size 1 repeated `times` times. */
function repeat({ data, shape }: ShapedArray, dimension: number, times: number): ShapedArray {
  const run = product(shape.slice(dimension + 1)) * data.BYTES_PER_ELEMENT;
  const source = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const bytes = new Uint8Array(source.length * times);
  for (let from = 0, to = 0; from < source.length; from += run) {
    for (let i = 0; i < times; i++, to += run) bytes.set(source.subarray(from, from + run), to);
  }
  return { data: Reflect.construct(data.constructor, [bytes.buffer]), shape: shape.with(dimension, times) };
}

/** The array with the dimensions of its `...`, `rank` of them from `start` on, broadcast to `batch` and joined. */
function joinBatch({ data, shape }: ShapedArray, start: number, rank: number, batch: readonly number[]): ShapedArray {
  let array: ShapedArray = { data, shape: shape.toSpliced(start, 0, ...Array<number>(batch.length - rank).fill(1)) };
  for (const [i, size] of batch.entries()) if (array.shape[start + i] !== size) array = repeat(array, start + i, size);
  return { data: array.data, shape: array.shape.toSpliced(start, batch.length, product(batch)) };
}

/** Reads the sizes from the arguments, and throws an error that names the index where they disagree. */
export function bindArguments(
  expression: string,
  { operands, output }: EinsumNotation,
  args: readonly unknown[],
): Binding {
  const about = (message: string): string => `einsum '${expression}': ${message}`;
  const name = (i: number): string => `operand ${i} (${spell(operands[i])})`;
  if (args.length !== operands.length)
    throw new TypeError(about(`takes ${count(operands.length, "operand")}, got ${args.length}`));

  const sizes = new Map<string, number>();
  const batch: number[] = [];
  const witnesses = new Map<string | number, number>();
  const shapes = operands.map((term, i) => {
    const shape = shapeOf(args[i]);
    if (!shape) throw new TypeError(about(`${name(i)} must be a typed array, or { data, shape } with whole sizes`));
    const start = term.indexOf(ELLIPSIS);
    const rank = shape.length - term.length + 1;
    if (start < 0 ? rank !== 1 : rank < 0) {
      const needed = start < 0 ? count(term.length, "dimension") : `at least ${count(term.length - 1, "dimension")}`;
      throw new RangeError(about(`${name(i)} must have ${needed}, got the shape [${shape.join(", ")}]`));
    }
    const agree = (key: string | number, known: number, size: number): void => {
      if (known === size) return;
      const what = typeof key === "string" ? `index '${key}'` : `dimension ${key} of '...'`;
      throw new RangeError(
        about(`${what} has size ${known} in ${name(witnesses.get(key) ?? i)}, but ${size} in ${name(i)}`),
      );
    };
    for (const [d, index] of [...term].entries()) {
      if (index === ELLIPSIS) continue;
      const size = shape[start >= 0 && d > start ? d + rank - 1 : d];
      agree(index, sizes.get(index) ?? size, size);
      if (!sizes.has(index)) witnesses.set(index, i);
      sizes.set(index, size);
    }
    // As in NumPy, the dimensions under `...` line up from the last one, and a size of 1 is repeated.
    for (const [back, size] of (start < 0 ? [] : shape.slice(start, start + rank).reverse()).entries()) {
      if ((batch[back] ?? 1) === 1) {
        batch[back] = size;
        witnesses.set(-1 - back, i);
      } else if (size !== 1) agree(-1 - back, batch[back], size);
    }
    return { shape, start, rank };
  });
  batch.reverse();
  if (batch.length > 0 && !output.includes(ELLIPSIS)) {
    throw new RangeError(about(`'...' stands for the dimensions [${batch.join(", ")}], so the output needs it too`));
  }

  const joined = shapes.map(({ shape, start, rank }, i) => {
    const value = args[i];
    const data = typeof value === "object" && value !== null && "data" in value ? value.data : value;
    if (isTypedArray(data) && data.length !== product(shape)) {
      throw new RangeError(
        about(`${name(i)} has the shape [${shape.join(", ")}], but ${count(data.length, "element")}`),
      );
    }
    return start >= 0 && isTypedArray(data) ? joinBatch({ data, shape }, start, rank, batch) : value;
  });
  const resultShape = [...output].flatMap((index) => sizes.get(index) ?? batch);
  return { args: joined, sizes: sizes.set(ELLIPSIS, product(batch)), resultShape };
}
