export { cuda, cudaSource, type DeviceArray, type GpuProgram, webgpu, wgslSource } from "@terrace-ir/backend-gpu";
export { formatReports, type LoopReport } from "@terrace-ir/dialect-affine";
export {
  bsr,
  COO,
  CSC,
  CSR,
  coo,
  csf,
  DCSC,
  DCSR,
  readFrostt,
  readMatrixMarket,
  type SparseFormat,
  SparseTensor,
  sparseFormat,
  TensorFileError,
  writeFrostt,
  writeMatrixMarket,
} from "@terrace-ir/dialect-sparse";
export { wasm } from "@terrace-ir/exec-wasm";
export { type ImagesProgram, imageCalls } from "@terrace-ir/runtime-prif";
export { compile, type ImageOptions, type PresetOptions } from "./compile.ts";
export { dialects } from "./dialects.ts";
export { einsum } from "./einsum.ts";
export { explain } from "./explain.ts";
