export { encodingFor, sparseFormat } from "./crossing.ts";
export { sparse } from "./dialect.ts";
export { type EinsumFormats, einsum, type Formats, type SparseEinsum } from "./einsum.ts";
export { sparseTensorCodegen } from "./lowering/codegen/pass.ts";
export { lowerSparseIterationToScf } from "./lowering/iteration.ts";
export { sparsification } from "./lowering/sparsification.ts";
export { bsr, COO, CSC, CSR, coo, csf, DCSC, DCSR, type FormatLevel, type SparseFormat } from "./runtime/format.ts";
export type { IndexArray, LevelArrays } from "./runtime/level-arrays.ts";
export { TensorFileError } from "./runtime/lines.ts";
export {
  type ArrayOwner,
  type SparseArrays,
  type SparseElement,
  SparseTensor,
  type TensorOptions,
  type Triplets,
  type ValueArrays,
} from "./runtime/sparse-tensor.ts";
export {
  type ByteSource,
  type FileElement,
  type ReadOptions,
  readFrostt,
  readMatrixMarket,
  writeFrostt,
  writeMatrixMarket,
} from "./runtime/tensor-files.ts";
