import { FloatType, i1, indexType, type ScalarType } from "@terrace-ir/ir-core";
import { words } from "./arithmetic.ts";
import type { Writer } from "./writer.ts";

/** Writes vector ops that lead from vectors of the program's length, through any shapes, to one such vector. */
type Recipe = (w: Writer, type: ScalarType, x: string, y: string) => string;

const vectorOf = (element: ScalarType | string, ...shape: number[]): string =>
  `vector<${[...shape, element].join("x")}>`;
const picks = (w: Writer, length: number, limit: number): number[] =>
  Array.from({ length }, () => w.random.integer(0, limit - 1));

function kind(w: Writer, type: ScalarType): string {
  const kinds = type instanceof FloatType ? "add mul minimumf maximumf" : "add mul minsi minui maxsi maxui and or xor";
  return w.random.pick(words(kinds));
}

function lane(w: Writer): string {
  const position = w.random.integer(0, w.lanes - 1);
  return w.random.chance(0.5) ? String(position) : w.number(position);
}

function element(w: Writer, type: ScalarType, x: string): string {
  return w.define(`vector.extract ${x}[${lane(w)}] : ${type} from ${w.spell(type)}`);
}

function mask(w: Writer): string {
  if (w.random.chance(0.5)) return w.operand(i1);
  return w.define(`vector.create_mask ${w.number(w.random.integer(-1, w.lanes + 1))} : ${w.spell(i1)}`);
}

/** A square matrix, with its type. */
function matrix(w: Writer, type: ScalarType, x: string, y: string): [string, string] {
  const square = vectorOf(type, w.lanes, w.lanes);
  const rows = w.define(`vector.broadcast ${x} : ${w.spell(type)} to ${square}`);
  const mixed = w.define(
    `vector.insert ${y}, ${rows}[${w.random.integer(0, w.lanes - 1)}] : ${w.spell(type)} into ${square}`,
  );
  return [
    w.random.chance(0.5) ? mixed : w.define(`vector.transpose ${mixed}, [1, 0] : ${square} to ${square}`),
    square,
  ];
}

const MOVING: readonly Recipe[] = [
  (w, type, x, y) =>
    w.define(`vector.shuffle ${x}, ${y} [${picks(w, w.lanes, 2 * w.lanes)}] : ${w.spell(type)}, ${w.spell(type)}`),
  (w, type, x, y) => w.define(`vector.insert ${element(w, type, x)}, ${y}[${lane(w)}] : ${type} into ${w.spell(type)}`),
  (w, type, x, y) => w.select(mask(w), x, y, type),
  (w, type, x, y) => {
    const long = vectorOf(type, 2 * w.lanes);
    const both = w.define(`vector.interleave ${x}, ${y} : ${w.spell(type)} -> ${long}`);
    const slice = `{offsets = [${w.random.integer(0, w.lanes)}], sizes = [${w.lanes}], strides = [1]}`;
    return w.define(`vector.extract_strided_slice ${both} ${slice} : ${long} to ${w.spell(type)}`);
  },
  (w, type, x, y) => {
    const [value, square] = matrix(w, type, x, y);
    return w.define(`vector.extract ${value}[${w.random.integer(0, w.lanes - 1)}] : ${w.spell(type)} from ${square}`);
  },
];

const COMBINING: readonly Recipe[] = [
  (w, type, x, y) => {
    const operands = w.random.chance(0.5) ? x : `${x}, ${element(w, type, y)}`;
    const reduced = w.define(`vector.reduction <${kind(w, type)}>, ${operands} : ${w.spell(type)} into ${type}`);
    return w.define(`vector.broadcast ${reduced} : ${type} to ${w.spell(type)}`);
  },
  (w, type, x, y) => {
    const [[value, square], dimension] = [matrix(w, type, x, y), w.random.integer(0, 1)];
    return w.define(
      `vector.multi_reduction <${kind(w, type)}>, ${value}, ${w.operand(type)} [${dimension}] : ${square} to ${w.spell(type)}`,
    );
  },
  (w, type, x, y) => {
    const [value, square] = matrix(w, type, x, y);
    const maps = [w.random.pick(["i, k", "k, i"]), "k", "i"].map((each) => `affine_map<(i, k) -> (${each})>`);
    const traits = `{indexing_maps = [${maps}], iterator_types = ["parallel", "reduction"]}`;
    return w.define(
      `vector.contract ${traits} ${value}, ${w.operand(type)}, ${w.operand(type)} : ${square}, ${w.spell(type)} into ${w.spell(type)}`,
    );
  },
  (w, type, x, y) =>
    w.define(`vector.outerproduct ${x}, ${element(w, type, y)}, ${w.operand(type)} : ${w.spell(type)}, ${type}`),
];

const shuffledBytes: Recipe = (w, type, x) => {
  const length = (w.lanes * type.width) / 8;
  const bytes = vectorOf("i8", length);
  const split = w.define(`vector.bitcast ${x} : ${w.spell(type)} to ${bytes}`);
  const moved = w.define(`vector.shuffle ${split}, ${split} [${picks(w, length, length)}] : ${bytes}, ${bytes}`);
  return w.define(`vector.bitcast ${moved} : ${bytes} to ${w.spell(type)}`);
};

/** Fills a buffer of two vectors, overwrites a part, and reads a part. */
const throughMemory: Recipe = (w, type, x, y) => {
  const { lanes, random } = w;
  const [memref, data, bits] = [`memref<${2 * lanes}x${type}>`, w.spell(type), w.spell(i1)];
  const buffer = w.define(`memref.alloca() : ${memref}`);
  const at = (most: number): string => `${buffer}[${w.number(random.integer(0, most))}]`;
  for (const [i, value] of [x, y].entries())
    w.lines.push(`vector.store ${value}, ${buffer}[${w.number(i * lanes)}] : ${memref}, ${data}`);
  const write = random.pick([
    () =>
      `vector.${random.pick(["maskedstore", "compressstore"])} ${at(lanes)}, ${mask(w)}, ${w.operand(type)} : ${memref}, ${bits}, ${data}`,
    () => `vector.transfer_write ${w.operand(type)}, ${at(2 * lanes - 1)}, ${mask(w)} : ${data}, ${memref}`,
  ]);
  w.lines.push(write());
  const distances = vectorOf("i32", lanes);
  const indices = (): string => w.define(`arith.constant dense<[${picks(w, lanes, lanes)}]> : ${distances}`);
  const read = random.pick([
    () =>
      `vector.${random.pick(["maskedload", "expandload"])} ${at(lanes)}, ${mask(w)}, ${y} : ${memref}, ${bits}, ${data} into ${data}`,
    () =>
      `vector.gather ${at(lanes)}[${indices()}], ${mask(w)}, ${y} : ${memref}, ${distances}, ${bits}, ${data} into ${data}`,
    () => `vector.transfer_read ${at(2 * lanes - 1)}, ${element(w, type, y)}, ${mask(w)} : ${memref}, ${data}`,
  ]);
  return w.define(read());
};

/** Computes one more vector with ops of the vector dialect. */
export function vectorValue(w: Writer, type: ScalarType): string {
  // Upstream may keep half floats wider between the steps of a reduction, and cannot contract indices.
  const combines = !(w.options.portable && (type === indexType || (type instanceof FloatType && type.width === 16)));
  // It packs odd widths in memory.
  const isWhole = [8, 16, 32, 64].includes(type.width) && type !== indexType;
  const recipe = w.random.pick([
    ...MOVING,
    ...(combines ? COMBINING : []),
    ...(isWhole ? [shuffledBytes, throughMemory, throughMemory] : []),
  ]);
  return w.offer(w.withPlainNaN(recipe(w, type, w.operand(type), w.operand(type)), type), type);
}
