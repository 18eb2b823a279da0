import {
  AnyMemRef,
  type AnyOpDefinition,
  type AttributeFields,
  defineOp,
  indexType,
  type TypeSpec,
  TypeValue,
  type ValueFields,
  variadic,
  withDefault,
} from "@terrace-ir/ir-core";
import { asyncSyntax, completion, dependencies } from "./async.ts";
import { keywords } from "./attributes.ts";
import { DenseHandle, ProductHandle, SparseHandle } from "./types.ts";

const TransposeMode = keywords("gpu.mat_transpose_mode", "How the sparse library reads a matrix.", [
  "NON_TRANSPOSE",
  "TRANSPOSE",
  "CONJUGATE_TRANSPOSE",
]);
const PruneFlag = keywords("gpu.prune_2to4_spmat_flag", "How a matrix is made 2:4 sparse.", [
  "NONE",
  "PRUNE_ONLY",
  "PRUNE_AND_CHECK",
]);
const ProductPhase = keywords("gpu.spgemm_work_estimation_or_compute_kind", "A phase of a sparse product.", [
  "WORK_ESTIMATION",
  "COMPUTE",
]);

export const libraryAttributes = [TransposeMode, PruneFlag, ProductPhase].map(({ definition }) => definition);

interface LibraryCall {
  readonly operands?: ValueFields;
  readonly results?: ValueFields;
  readonly attributes?: AttributeFields;
}

function libraryCall(
  mnemonic: string,
  summary: string,
  { operands, results, attributes }: LibraryCall,
  format: string,
): AnyOpDefinition {
  const names = Object.keys(results ?? {});
  return defineOp(`gpu.${mnemonic}`, {
    summary,
    operands: { ...dependencies, ...operands },
    results: { ...results, ...completion },
    attributes,
    ...asyncSyntax(format),
    resultNames: ({ operation, asyncToken }) =>
      operation.results.map((result) =>
        names.length === 0 ? undefined : result === asyncToken ? "asyncToken" : names[result.index],
      ),
  });
}

const [dense, sparse, product] = [DenseHandle.get(), SparseHandle.get(), ProductHandle.get()];
const all = (names: readonly string[], type: TypeSpec): ValueFields =>
  Object.fromEntries(names.map((name) => [name, type]));
const listed = (names: readonly string[], spell = (name: string) => `$${name}`): string =>
  names.map(spell).join(" `,` ");
const typed = (names: readonly string[]): string => listed(names, (name) => `type($${name})`);

function createMatrix(layout: string, sizes: readonly string[], arrays: readonly string[]): AnyOpDefinition {
  return libraryCall(
    `create_${layout}`,
    `Describes a matrix in the ${layout} layout to the sparse library.`,
    { operands: { ...all(sizes, indexType), ...all(arrays, AnyMemRef) }, results: { spmat: sparse } },
    `${listed([...sizes, ...arrays])} attr-dict \`:\` ${typed(arrays)}`,
  );
}

function destroy(mnemonic: string, name: string, handle: TypeSpec): AnyOpDefinition {
  return libraryCall(
    mnemonic,
    "Releases a handle of the sparse library.",
    { operands: { [name]: handle } },
    `$${name} attr-dict`,
  );
}

/** The operands of a product, with the modes of the first `transposable` of them. */
function factors(
  operands: ValueFields,
  transposable: number,
): Required<Omit<LibraryCall, "results">> & { format: string } {
  const modes = ["modeA", "modeB"].slice(0, transposable);
  const defaults = modes.map((mode) => [mode, withDefault(TransposeMode, "NON_TRANSPOSE")]);
  const format = Object.keys(operands).map((name, i) => `$${name}${modes[i] ? ` (\`{\` $${modes[i]}^ \`}\`)?` : ""}`);
  return {
    operands,
    attributes: { ...Object.fromEntries(defaults), computeType: TypeValue },
    format: format.join(" `,` "),
  };
}

/** A product, and the call that gives the size of its scratch buffers. */
function withScratch(
  mnemonic: string,
  what: string,
  inputs: ReturnType<typeof factors>,
  many = false,
): AnyOpDefinition[] {
  const { operands, attributes, format } = inputs;
  const [sizes, buffers]: ValueFields[] = many
    ? [{ bufferSzs: variadic(indexType) }, { buffers: variadic(AnyMemRef) }]
    : [{ bufferSz: indexType }, { buffer: AnyMemRef }];
  const scratch = Object.keys(buffers);
  return [
    libraryCall(
      `${mnemonic}_buffer_size`,
      `The scratch memory that 'gpu.${mnemonic}' needs.`,
      { operands, attributes, results: sizes },
      `${format} attr-dict ${many ? "`:` type($bufferSzs)" : ""} \`into\` $computeType`,
    ),
    libraryCall(
      mnemonic,
      `Has the sparse library compute ${what}.`,
      { operands: { ...operands, ...buffers }, attributes },
      `${format} \`,\` ${listed(scratch)} attr-dict \`:\` ${typed(scratch)} \`into\` $computeType`,
    ),
  ];
}

const SIZES = ["rows", "cols", "nnz"];
const CSR_ARRAYS = ["positions", "coordinates", "values"];
const spgemm = factors(all(["spmatA", "spmatB", "spmatC"], sparse), 2);

/** Calls of a vendor's sparse library. They parse, print and verify, and no target runs them. */
export const libraryCalls: readonly AnyOpDefinition[] = [
  libraryCall(
    "create_dn_tensor",
    "Describes a dense tensor to the sparse library.",
    { operands: { memref: AnyMemRef, dims: variadic(indexType) }, results: { dnTensor: dense } },
    "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
  ),
  createMatrix("coo", SIZES, ["rowIdxs", "colIdxs", "values"]),
  createMatrix("coo_aos", SIZES, ["idxs", "values"]),
  createMatrix("csr", SIZES, ["rowPos", "colIdxs", "values"]),
  createMatrix("csc", SIZES, ["colPos", "rowIdxs", "values"]),
  createMatrix("bsr", ["brows", "bcols", "bnnz", "rBlockSize", "cBlockSize"], ["bRowPos", "bColIdxs", "values"]),
  libraryCall(
    "create_2to4_spmat",
    "Describes a 2:4 sparse matrix to the sparse library.",
    {
      operands: { rows: indexType, cols: indexType, memref: AnyMemRef },
      attributes: { pruneFlag: withDefault(PruneFlag, "PRUNE_AND_CHECK") },
      results: { spMat: sparse },
    },
    "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)",
  ),
  destroy("destroy_dn_tensor", "dnTensor", dense),
  destroy("destroy_sp_mat", "spmat", sparse),
  destroy("spgemm_destroy_descr", "desc", product),
  ...withScratch("spmv", "a sparse matrix times a vector", factors({ spmatA: sparse, dnX: dense, dnY: dense }, 1)),
  ...withScratch(
    "spmm",
    "a sparse matrix times a dense one",
    factors({ spmatA: sparse, dnmatB: dense, dnmatC: dense }, 2),
    true,
  ),
  ...withScratch(
    "sddmm",
    "a sampled product of dense matrices",
    factors({ dnmatA: dense, dnmatB: dense, spmatC: sparse }, 2),
  ),
  libraryCall(
    "spgemm_create_descr",
    "Starts a product of sparse matrices.",
    { results: { desc: product } },
    "attr-dict",
  ),
  libraryCall(
    "spgemm_work_estimation_or_compute",
    "Plans or computes a product of sparse matrices.",
    {
      operands: { desc: product, ...spgemm.operands, bufferSz: indexType, buffer: AnyMemRef },
      attributes: { ...spgemm.attributes, kind: ProductPhase },
      results: { bufferSzNew: indexType },
    },
    `\`{\` $kind \`}\` ${spgemm.format} \`,\` ${listed(["desc", "bufferSz", "buffer"])} attr-dict \`:\` $computeType \`into\` type($buffer)`,
  ),
  libraryCall(
    "spgemm_copy",
    "Stores a product of sparse matrices.",
    { operands: { desc: product, ...spgemm.operands }, attributes: spgemm.attributes },
    `${spgemm.format} \`,\` $desc attr-dict \`:\` $computeType`,
  ),
  libraryCall(
    "spmat_get_size",
    "The sizes of a sparse matrix, and how many entries it stores.",
    { operands: { spmat: sparse }, results: all(SIZES, indexType) },
    "$spmat attr-dict",
  ),
  libraryCall(
    "set_csr_pointers",
    "Gives a CSR matrix other arrays.",
    { operands: { spmat: sparse, ...all(CSR_ARRAYS, AnyMemRef) } },
    `${listed(["spmat", ...CSR_ARRAYS])} attr-dict \`:\` ${typed(CSR_ARRAYS)}`,
  ),
];
