import { arith } from "@terrace-ir/dialect-std";
import {
  AffineMapValue,
  AnyInteger,
  AnyMemRef,
  anyOf,
  containerOf,
  count,
  DYNAMIC,
  defineOp,
  derivedType,
  Flag,
  IndexValue,
  i1,
  indexType,
  optional,
  typeVariable,
  variadic,
  where,
} from "@terrace-ir/ir-core";
import { AnySparseTensor, encodingOfSparse } from "./encoding.ts";
import { SortAlgorithm } from "./tensor-ops.ts";

const AnyBuffer = where(AnyMemRef, "a strided 1-D memref", (type) => type.rank === 1 && type.strided !== undefined);
const Buffer = typeVariable(AnyBuffer);
const workspace = {
  values: AnyBuffer,
  filled: containerOf(AnyBuffer, i1),
  added: containerOf(AnyBuffer, indexType),
  count: indexType,
};

export const PushBack = defineOp("sparse_tensor.push_back", {
  summary:
    "Appends copies of a value to the used part of a buffer, which grows unless `inbounds` says that it need not.",
  operands: {
    curSize: indexType,
    inBuffer: Buffer,
    value: derivedType(Buffer, "the buffer's element type", (buffer) => buffer.elementType),
    n: optional(indexType),
  },
  results: { outBuffer: Buffer, newSize: indexType },
  attributes: { inbounds: Flag },
  resultNames: () => ["outBuffer", "newSize"],
  format:
    "(`inbounds` $inbounds^)? $curSize `,` $inBuffer `,` $value (`,` $n^)? attr-dict " +
    "`:` type($curSize) `,` type($inBuffer) `,` type($value) (`,` type($n)^)?",
  verify({ n }, op) {
    if (((n && arith.constantInteger(n)) ?? 1n) < 1n) throw op.error("must append at least one value");
  },
});

export const Expand = defineOp("sparse_tensor.expand", {
  summary: "An empty dense workspace for the last level of a sparse tensor.",
  operands: { tensor: AnySparseTensor },
  results: workspace,
  resultNames: () => Object.keys(workspace),
  format: "$tensor attr-dict `:` type($tensor) `to` type($values) `,` type($filled) `,` type($added)",
});

const Compressed = typeVariable(AnySparseTensor);

export const Compress = defineOp("sparse_tensor.compress", {
  summary: "Inserts the entries of a workspace below the given coordinates, and empties the workspace.",
  operands: { ...workspace, tensor: Compressed, lvlCoords: variadic(indexType) },
  results: { result: Compressed },
  format:
    "$values `,` $filled `,` $added `,` $count `into` $tensor `[` $lvlCoords `]` attr-dict " +
    "`:` type($values) `,` type($filled) `,` type($added) `,` type($tensor)",
  verify({ tensor, lvlCoords }, op) {
    const expected = encodingOfSparse(tensor.type).levels.length - 1;
    if (lvlCoords.length !== expected)
      throw op.error(`expects ${count(expected, "coordinate")}, got ${lvlCoords.length}`);
  },
});

export const Sort = defineOp("sparse_tensor.sort", {
  summary: "Sorts the first `n` records of `xy` by their leading keys, and moves the elements of `ys` with them.",
  operands: { n: indexType, xy: containerOf(AnyBuffer, anyOf(AnyInteger, indexType)), ys: variadic(AnyBuffer) },
  attributes: { perm_map: AffineMapValue, ny: optional(IndexValue), algorithm: SortAlgorithm },
  format: "$algorithm $n `,` $xy (`jointly` $ys^)? attr-dict `:` type($xy) (`jointly` type($ys)^)?",
  verify({ n, xy, ys, perm_map, ny = 0 }, op) {
    if (perm_map.dimCount === 0 || !perm_map.isPermutation)
      throw op.error(`expects a permutation of its keys, got ${perm_map}`);
    const records = Number(arith.constantInteger(n) ?? 0);
    for (const [i, { type }] of [xy, ...ys].entries()) {
      const needed = i === 0 ? records * (perm_map.dimCount + ny) : records;
      if (type.shape[0] !== DYNAMIC && type.shape[0] < needed)
        throw op.error(`needs ${count(needed, "element")} in ${type}`);
    }
  },
});
