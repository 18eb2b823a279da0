import {
  AnySignlessIntegerOrIndex,
  AnyTensor,
  AnyType,
  accepts,
  anyOf,
  containerOf,
  count,
  DYNAMIC,
  defineEnumAttribute,
  defineOp,
  enumeration,
  Flag,
  IndexValue,
  i1,
  i32,
  NoMemoryEffects,
  type Operation,
  reads,
  type TensorType,
  typesOf,
  typeVariable,
  variadic,
  where,
} from "@terrace-ir/ir-core";
import { AnySparseTensor, encodingOf, encodingOfSparse, levelShape, overheadType } from "./encoding.ts";
import type { Encoding } from "./encoding-syntax.ts";
import { hasPositions, interleavedFrom, isCoo, isFull, isUnique } from "./levels.ts";

const IndexTensor = containerOf(AnyTensor, AnySignlessIntegerOrIndex);
const Length = anyOf(
  AnySignlessIntegerOrIndex,
  where(AnyTensor, "a 0-D tensor of such", (type) => type.rank === 0 && accepts(IndexTensor, type)),
);

export const New = defineOp("sparse_tensor.new", {
  summary: "Reads a sparse tensor from the Matrix Market or FROSTT file that a pointer names.",
  operands: { source: AnyType },
  results: { result: AnySparseTensor },
  effects: () => [reads()],
  format: "$source attr-dict `:` type($source) `to` type($result)",
});

export const Out = defineOp("sparse_tensor.out", {
  summary: "Writes a sparse tensor to the file that a pointer names.",
  operands: { tensor: AnySparseTensor, dest: AnyType },
  format: "$tensor `,` $dest attr-dict `:` type($tensor) `,` type($dest)",
});

export const Print = defineOp("sparse_tensor.print", {
  summary: "Prints the sizes and the arrays of a sparse tensor.",
  operands: { tensor: AnySparseTensor },
  format: "$tensor attr-dict `:` type($tensor)",
});

export const HasRuntimeLibrary = defineOp("sparse_tensor.has_runtime_library", {
  summary: "Whether a library stores sparse tensors. In Terrace it is false: generated code does.",
  results: { result: i1 },
  format: "attr-dict",
});

/** An array of positions or coordinates, as `assemble` takes it. Interleaved coordinates belong to several levels. */
export interface LevelArray {
  readonly kind: "positions" | "coordinates";
  readonly levels: readonly number[];
}

export function levelArrays({ levels }: Encoding): LevelArray[] {
  const start = interleavedFrom(levels);
  const all = levels.map((_, l) => l);
  return levels.slice(0, start + 1).flatMap((level, l): LevelArray[] => {
    const coordinates: LevelArray = { kind: "coordinates", levels: l === start ? all.slice(l) : [l] };
    return isFull(level) ? [] : hasPositions(level) ? [{ kind: "positions", levels: [l] }, coordinates] : [coordinates];
  });
}

function verifyArrays(op: Operation, type: TensorType, arrays: readonly TensorType[], values: TensorType): void {
  const encoding = encodingOfSparse(type);
  const expected = levelArrays(encoding);
  if (arrays.length !== expected.length)
    throw op.error(`expects ${count(expected.length, "array")} of positions and coordinates, got ${arrays.length}`);
  expected.forEach(({ kind, levels }, i) => {
    const element = overheadType(kind === "positions" ? encoding.posWidth : encoding.crdWidth);
    const array = arrays[i];
    if (array.elementType !== element) throw op.error(`expects ${kind} of type ${element}, got ${array}`);
    if (levels.length > 1 && (array.rank !== 2 || array.shape.at(-1) !== levels.length))
      throw op.error(`expects interleaved coordinates in ${levels.length} columns, got ${array}`);
  });
  if (values.elementType !== type.elementType)
    throw op.error(`expects values of type ${type.elementType}, got ${values}`);
}

export const Assemble = defineOp("sparse_tensor.assemble", {
  summary: "Makes a sparse tensor from its positions, coordinates and values.",
  operands: { levels: variadic(IndexTensor), values: AnyTensor },
  results: { result: AnySparseTensor },
  traits: [NoMemoryEffects],
  format: "` ` `(` $levels `)` `,` $values attr-dict `:` `(` type($levels) `)` `,` type($values) `to` type($result)",
  verify({ levels, values, result }, op) {
    if (!result.type.hasStaticShape) throw op.error(`expects a result of static shape, got ${result.type}`);
    verifyArrays(op, result.type, typesOf(levels), values.type);
  },
});

export const Disassemble = defineOp("sparse_tensor.disassemble", {
  summary: "Copies the positions, coordinates and values of a sparse tensor, and tells how many there are of each.",
  operands: { tensor: AnySparseTensor, out_levels: variadic(IndexTensor), out_values: AnyTensor },
  results: { ret_levels: variadic(IndexTensor), ret_values: AnyTensor, lvl_lens: variadic(Length), val_len: Length },
  equalSizes: true,
  resultNames({ ret_levels }) {
    const group = (name: string) => ret_levels.map((_, i) => (i === 0 ? name : undefined));
    return [...group("ret_levels"), "ret_values", ...group("lvl_lens"), "val_len"];
  },
  traits: [NoMemoryEffects],
  format:
    "$tensor attr-dict `:` type($tensor) `out_lvls` `(` $out_levels `:` type($out_levels) `)` " +
    "`out_vals` `(` $out_values `:` type($out_values) `)` " +
    "`->` `(` type($ret_levels) `)` `,` type($ret_values) `,` `(` type($lvl_lens) `)` `,` type($val_len)",
  verify({ tensor, out_levels, out_values, ret_levels, ret_values }, op) {
    const [given, returned] = [
      [...out_levels, out_values],
      [...ret_levels, ret_values],
    ].map(typesOf);
    if (given.length !== returned.length || given.some((type, i) => type !== returned[i]))
      throw op.error(`must return the types of its destinations, (${given.join(", ")}), got (${returned.join(", ")})`);
    verifyArrays(op, tensor.type, typesOf(out_levels), out_values.type);
  },
});

export const Convert = defineOp("sparse_tensor.convert", {
  summary: "Copies a tensor into another encoding or element type.",
  operands: { source: AnyTensor },
  results: { dest: AnyTensor },
  traits: [NoMemoryEffects],
  format: "$source attr-dict `:` type($source) `to` type($dest)",
  verify({ source: { type: from }, dest: { type: to } }, op) {
    if (from.rank !== to.rank || to.shape.some((size, d) => size !== DYNAMIC && size !== from.shape[d]))
      throw op.error(`can only make sizes dynamic, but converts ${from} to ${to}`);
    if (encodingOf(to)?.slices.length) throw op.error("cannot convert to a slice");
  },
  fold: ({ source, dest }) => (source.type === dest.type ? source : undefined),
});

function storageKey(type: TensorType): string {
  const { levels, posWidth, crdWidth } = encodingOfSparse(type);
  return JSON.stringify([levels, posWidth, crdWidth]);
}

export const ReinterpretMap = defineOp("sparse_tensor.reinterpret_map", {
  summary: "Gives the same stored levels another map from dimensions.",
  operands: { source: AnySparseTensor },
  results: { dest: AnySparseTensor },
  traits: [NoMemoryEffects],
  format: "$source attr-dict `:` type($source) `to` type($dest)",
  verify({ source: { type: from }, dest: { type: to } }, op) {
    if (storageKey(from) !== storageKey(to)) throw op.error("expects the same level types and widths on both sides");
    if (from.elementType !== to.elementType) throw op.error("cannot change the element type");
    if (String(levelShape(from)) !== String(levelShape(to))) throw op.error("cannot change the sizes of the levels");
  },
  fold: ({ source, dest }) => (source.type === dest.type ? source : undefined),
});

export const Concatenate = defineOp("sparse_tensor.concatenate", {
  summary: "Joins tensors along one dimension.",
  operands: { inputs: variadic(AnyTensor) },
  results: { result: AnyTensor },
  attributes: { dimension: IndexValue },
  traits: [NoMemoryEffects],
  format: "$inputs attr-dict `:` type($inputs) `to` type($result)",
  verify({ inputs, result, dimension }, op) {
    const { rank, shape } = result.type;
    const types = typesOf(inputs);
    if (types.length < 2) throw op.error("needs at least two tensors");
    if (dimension < 0 || dimension >= rank)
      throw op.error(`cannot join dimension ${dimension} of tensors of rank ${rank}`);
    const odd = types.find((type) => type.rank !== rank || !type.hasStaticShape);
    if (odd) throw op.error(`expects inputs of rank ${rank} and static shape, got ${odd}`);
    shape.forEach((size, d) => {
      const sizes = types.map((type) => type.shape[d]);
      const joined = d === dimension ? [sizes.reduce((sum, each) => sum + each)] : sizes;
      if (new Set(size === DYNAMIC ? joined : [size, ...joined]).size > 1)
        throw op.error(`has sizes that do not match in dimension ${d}: ${sizes.join(", ")} give ${result.type}`);
    });
  },
});

const Loaded = typeVariable(AnySparseTensor);

export const Load = defineOp("sparse_tensor.load", {
  summary: "Ends the insertions into a sparse tensor.",
  operands: { tensor: Loaded },
  results: { result: Loaded },
  attributes: { hasInserts: Flag },
  format: "$tensor (`hasInserts` $hasInserts^)? attr-dict `:` type($tensor)",
});

export const SortAlgorithm = defineEnumAttribute("sparse_tensor.SparseTensorSortAlgorithm", {
  summary: "The algorithm that a sort asks for. Terrace's one sort is stable and linear, so it serves for all.",
  values: enumeration(["hybrid_quick_sort", "insertion_sort_stable", "quick_sort", "heap_sort"], i32),
  format: "$value",
});

export const ReorderCOO = defineOp("sparse_tensor.reorder_coo", {
  summary: "Sorts the entries of a coordinate list.",
  operands: { input_coo: AnySparseTensor },
  results: { result_coo: AnySparseTensor },
  attributes: { algorithm: SortAlgorithm },
  traits: [NoMemoryEffects],
  format: "$algorithm $input_coo attr-dict `:` type($input_coo) `to` type($result_coo)",
  verify({ input_coo: { type: input }, result_coo: { type: result } }, op) {
    const [from, to] = [input, result].map(encodingOfSparse);
    if (![from, to].every(({ levels }) => isCoo(levels) && levels.slice(-1).every(isUnique)))
      throw op.error("expects coordinate lists: a compressed level, then singletons");
    if (from.map !== to.map) throw op.error("cannot change the map from dimensions to levels");
    if (from.posWidth !== to.posWidth || from.crdWidth !== to.crdWidth || input.elementType !== result.elementType)
      throw op.error("cannot change the widths or the element type");
  },
  fold: ({ input_coo, result_coo }) => (input_coo.type === result_coo.type ? input_coo : undefined),
});
