import * as bufferization from "@terrace-ir/dialect-linalg/bufferization";
import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import { arith } from "@terrace-ir/dialect-std";
import {
  applyConversion,
  applyPatterns,
  collect,
  conversion,
  DenseElementsAttr,
  definePass,
  indexType,
  type Operation,
  SparseElementsAttr,
  TensorType,
  Terminator,
  type Type,
} from "@terrace-ir/ir-core";
import { isSparse, withEncoding } from "../../ir/encoding.ts";
import { Convert } from "../../ir/tensor-ops.ts";
import { StorageSpecifierType } from "../../ir/types.ts";
import { throughDense } from "../../transforms/through-dense.ts";
import { lowerIteration } from "../iteration.ts";
import { storageTypes } from "../storage/storage.ts";
import { usesSparseTensors } from "../uses-sparse.ts";
import { arrayPatterns } from "./arrays.ts";
import { bufferPatterns } from "./buffers.ts";
import { filePatterns } from "./files.ts";
import { loopPatterns } from "./foreach.ts";
import { insertionPatterns, StagedType, stagedTypes, stageInsertions } from "./insertion.ts";
import { queryPatterns, specifierLength } from "./queries.ts";
import { rearrangementPatterns } from "./rearrangement.ts";

function convertType(type: Type): Type[] | undefined {
  if (StagedType.is(type)) return stagedTypes(type.parameters.tensor);
  if (StorageSpecifierType.is(type))
    return Array.from({ length: specifierLength(type.parameters.encoding) }, () => indexType);
  return type instanceof TensorType && isSparse(type) ? storageTypes(type) : undefined;
}

/** A constant of a sparse type is a dense one, converted. */
const lowerConstant = conversion(arith.Constant, ({ value, result: { type } }, b) => {
  if (!(type instanceof TensorType)) return undefined;
  const dense = withEncoding(type, undefined);
  const plain =
    value instanceof SparseElementsAttr
      ? SparseElementsAttr.get(dense, value.indices, value.values)
      : value instanceof DenseElementsAttr && value.reshape(dense);
  return plain && b.create(Convert, { source: b.constant(plain, dense), dest: type }).dest;
});

const DENSE_DIALECTS = new Set(["tensor", "vector", "bufferization", "linalg"]);

const lowerThroughDense = conversion({ match: (op) => op }, (op: Operation) => {
  if (linalg.Structured.match(op)) throw op.error("works on sparse tensors, so it needs --sparsification first");
  return DENSE_DIALECTS.has(op.definition.dialect) && !op.hasTrait(Terminator) && throughDense(op) !== op;
});

export const sparseTensorCodegen = definePass({
  name: "sparse-tensor-codegen",
  summary: "Lowers sparse tensors to buffers of positions, coordinates and values, and their ops to loops over those.",
  run(root) {
    if (!usesSparseTensors(root)) return;
    for (const { operation, tensor } of collect(root, bufferization.DeallocTensor))
      if (isSparse(tensor.type)) operation.erase();
    lowerIteration(root);
    applyPatterns(root, loopPatterns);
    stageInsertions(root);
    applyConversion(root, {
      convertType,
      isLegal: (op) => (op.definition.dialect === "sparse_tensor" ? false : undefined),
      patterns: [
        ...rearrangementPatterns,
        ...arrayPatterns,
        ...queryPatterns,
        ...bufferPatterns,
        ...filePatterns,
        ...insertionPatterns,
        lowerConstant,
        lowerThroughDense,
      ],
    });
    applyPatterns(root, []);
  },
});
