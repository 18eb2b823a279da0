import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { arith, memref, vector } from "@terrace-ir/dialect-std";
import {
  type ConversionPattern,
  elementTypeOf,
  type MixedIndex,
  TensorType,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { encodingOfSparse } from "../../ir/encoding.ts";
import { interleavedFrom } from "../../ir/levels.ts";
import { partsOf } from "../../ir/numbers.ts";
import { ToCoordinates, ToCoordinatesBuffer, ToPositions, ToValues } from "../../ir/storage-ops.ts";
import { Assemble, Disassemble, type LevelArray, levelArrays, Print } from "../../ir/tensor-ops.ts";
import { allocate, lengthOf, load, loadIndex, tabulate } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import type { ArrayName } from "../storage/level-formats.ts";
import { levelsOf, overheadOf, type Storage, storageOf, tensorOf } from "../storage/storage.ts";
import { lower } from "./lower.ts";

/** A level's array. One that its format lacks is empty. */
function arrayOf(c: Code, { type, levels }: Storage, l: number, name: ArrayName): Value {
  const { format, arrays } = levels[l];
  return arrays[format.arrays.indexOf(name)] ?? allocate(c, overheadOf(encodingOfSparse(type), name), 0);
}

/** An array as users see it, in which the coordinates of several levels are interleaved. */
function publicArray(c: Code, storage: Storage, { kind, levels }: LevelArray): Value {
  const [first, ...others] = levels.map((l) => arrayOf(c, storage, l, kind));
  if (others.length === 0) return first;
  return tabulate(c, elementTypeOf(first.type), c.mul(lengthOf(c, first), levels.length), (i) => {
    const [entry, column] = [c.div(i, levels.length), c.rem(i, levels.length)];
    return others.reduce(
      (found, array, k) => c.select(c.eq(column, k + 1), load(c, array, entry), found),
      load(c, first, entry),
    );
  });
}

/** Upstream gives each batch its own arrays, where Terrace stores batch levels as it does dense ones. */
function unbatched(c: Code, type: TensorType): void {
  if (encodingOfSparse(type).levels[0].format === "batch")
    throw c.near.error("cannot give or take the arrays of a tensor with batch levels");
}

function exposed(c: Code, source: Value<TensorType>, type: Type, array: (storage: Storage) => Value): Value {
  unbatched(c, source.type);
  return memref.cast(c.b, array(storageOf(c, source)), type);
}

/** A dense tensor's element by its place in row-major order. */
function subscriptsOf(c: Code, dense: Value, place: Value): Value[] {
  const sizes = tensor.sizes(c.b, dense);
  const strides = sizes.map((_, d) => sizes.slice(d + 1).reduce((product, size) => c.mul(product, size), 1));
  return strides.map((stride, d) => (d === 0 ? c.div(place, stride) : c.rem(c.div(place, stride), sizes[d])));
}

function capacityOf(c: Code, dense: Value): MixedIndex {
  return tensor.sizes(c.b, dense).reduce((product, size) => c.mul(product, size), 1);
}

const assemble = lower(Assemble, ({ levels: given, values, result: { type } }, c) => {
  unbatched(c, type);
  const encoding = encodingOfSparse(type);
  const sizes = type.shape.map((size) => c.index(size));
  const copy = (dense: Value, length: Value, stride = 1, offset = 0): Value => {
    c.assert(
      c.le(c.mul(length, stride), capacityOf(c, dense)),
      "an array of sparse_tensor.assemble is shorter than its positions say",
    );
    const element = (i: Value): Value =>
      tensor.extract(c.b, dense, subscriptsOf(c, dense, c.add(c.mul(i, stride), offset)));
    return tabulate(c, elementTypeOf(dense.type), length, element);
  };
  const sources = levelArrays(encoding).map((array, i) => ({ ...array, dense: given[i] }));
  let count = c.index(1);
  const levels = levelsOf(c, type, sizes).map((shell, l) => {
    const {
      format,
      type: { structure },
    } = shell;
    const arrays: Value[] = [];
    const sourceOf = (name: ArrayName) => sources.find(({ kind, levels }) => kind === name && levels.includes(l));
    const [positions, coordinates, length] = [
      sourceOf("positions"),
      sourceOf("coordinates"),
      format.append?.length(c, count),
    ];
    if (length && positions) arrays.push(copy(positions.dense, length));
    else if (length && structure) {
      const position = overheadOf(encoding, "positions");
      arrays.push(
        tabulate(c, position, length, (parent) => arith.indexCast(c.b, c.mul(parent, structure[0]), position)),
      );
    }
    count = format.count(c, { ...shell, arrays }, count);
    if (coordinates)
      arrays.push(copy(coordinates.dense, count, coordinates.levels.length, coordinates.levels.indexOf(l)));
    return { ...shell, arrays };
  });
  return tensorOf(c, { type, sizes, levels, values: copy(values, count), origin: [] });
});

const disassemble = lower(Disassemble, ({ tensor: source, out_levels, out_values, lvl_lens, val_len }, c) => {
  unbatched(c, source.type);
  const storage = storageOf(c, source);
  const arrays = [
    ...levelArrays(encodingOfSparse(source.type)).map((array) => publicArray(c, storage, array)),
    storage.values,
  ];
  const filled = [...out_levels, out_values].map((dense, a) => {
    c.assert(
      c.le(lengthOf(c, arrays[a]), capacityOf(c, dense)),
      "a destination of sparse_tensor.disassemble is too short",
    );
    const result = c.variable(dense);
    c.for(0, lengthOf(c, arrays[a]), (i) => {
      result.value = tensor.insert(c.b, load(c, arrays[a], i), result.value, subscriptsOf(c, result.value, i));
    });
    return result.value;
  });
  const lengths = [...lvl_lens, val_len].map(({ type }, a) => {
    const length = arith.indexCast(c.b, lengthOf(c, arrays[a]), elementTypeOf(type));
    return type instanceof TensorType ? c.b.value(tensor.FromElements, { elements: [length], result: type }) : length;
  });
  return [...filled, ...lengths];
});

function printList(c: Code, label: string, length: MixedIndex, element: (i: Value) => Value): void {
  vector.print(c.b, `${label}( `);
  c.for(0, length, (i) => {
    c.if(c.lt(0, i), () => vector.print(c.b, ", "));
    const parts = partsOf(c.b, element(i));
    if (parts.length > 1) vector.print(c.b, "( ");
    for (const [k, source] of parts.entries()) {
      if (k > 0) vector.print(c.b, ", ");
      c.b.create(vector.Print, { source, punctuation: "no_punctuation" });
    }
    if (parts.length > 1) vector.print(c.b, " )");
  });
  vector.print(c.b, " )\n");
}

const print = lower(Print, ({ tensor: source }, c) => {
  const storage = storageOf(c, source);
  const { sizes, levels, values } = storage;
  const printSizes = (label: string, list: readonly Value[]): void =>
    printList(c, label, list.length, (i) => list.reduce((found, size, k) => c.select(c.eq(i, k), size, found)));
  vector.print(c.b, "---- Sparse Tensor ----\nnse = ");
  vector.print(c.b, lengthOf(c, values));
  printSizes("dim = ", sizes);
  printSizes(
    "lvl = ",
    levels.map(({ size }) => size),
  );
  for (const layout of levelArrays(encodingOfSparse(source.type))) {
    const array = publicArray(c, storage, layout);
    const [[l], length] = [layout.levels, lengthOf(c, array)];
    // Upstream's loose positions end with the start of a segment that never comes.
    const extra = layout.kind === "positions" && levels[l].type.format === "loose_compressed" ? 1 : 0;
    printList(c, `${layout.kind === "positions" ? "pos" : "crd"}[${l}] : `, c.add(length, extra), (i) =>
      c.guarded(!extra || c.lt(0, length), () => loadIndex(c, array, c.min(i, c.sub(length, 1))), 0),
    );
  }
  printList(c, "values : ", lengthOf(c, values), (i) => load(c, values, i));
  vector.print(c.b, "----\n");
  return [];
});

/** The ops that show or take the arrays of a tensor. */
export const arrayPatterns: readonly ConversionPattern[] = [
  lower(ToPositions, ({ tensor: source, level, result }, c) =>
    exposed(c, source, result.type, (storage) => arrayOf(c, storage, level, "positions")),
  ),
  lower(ToCoordinates, ({ tensor: source, level, result }, c) =>
    exposed(c, source, result.type, (storage) => arrayOf(c, storage, level, "coordinates")),
  ),
  lower(ToValues, ({ tensor: source, result }, c) => exposed(c, source, result.type, ({ values }) => values)),
  lower(ToCoordinatesBuffer, ({ tensor: source, result }, c) => {
    const { levels } = encodingOfSparse(source.type);
    const interleaved = [...levels.keys()].slice(interleavedFrom(levels));
    return exposed(c, source, result.type, (storage) =>
      publicArray(c, storage, { kind: "coordinates", levels: interleaved }),
    );
  }),
  assemble,
  disassemble,
  print,
];
