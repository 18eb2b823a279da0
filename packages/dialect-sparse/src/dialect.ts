import { linalg } from "@terrace-ir/dialect-linalg";
import { arith, opsOf } from "@terrace-ir/dialect-std";
import { crossings, hostFunctions } from "@terrace-ir/dialect-std/abi";
import { type Dialect, defineDialect, type Settings } from "@terrace-ir/ir-core";
import { sparseCrossing } from "./crossing.ts";
import * as ir from "./ir/index.ts";
import { fileFunctions } from "./lowering/codegen/files.ts";
import { sparseTensorCodegen } from "./lowering/codegen/pass.ts";
import { lowerSparseIterationToScf } from "./lowering/iteration.ts";
import { sparsification } from "./lowering/sparsification.ts";

function sparsificationFor({ optimize, threads, vectorBits, offloads }: Settings) {
  if (offloads) return sparsification.with({ parallelizationStrategy: "any-storage-outer-loop" });
  return sparsification.with(optimize >= 2 ? { threads, vectorBits, prefetch: true, jam: true } : {});
}

/** The sparse_tensor dialect and its compiler. */
export const sparse: Dialect = defineDialect({
  name: "sparse_tensor",
  summary: "Tensors that store only some of their entries, and the loops that visit them.",
  requires: linalg,
  ops: opsOf(ir),
  types: [ir.IterSpaceType, ir.IteratorType, ir.StorageSpecifierType],
  attributes: [
    ir.EncodingAttr,
    ir.SliceAttr,
    ir.SortAlgorithm.definition,
    ir.SpecifierKind.definition,
    ir.TranslationDirection.definition,
  ],
  passes: [sparsification, lowerSparseIterationToScf, sparseTensorCodegen],
  steps: [
    {
      name: "sparsify",
      stage: "tensors",
      after: ["elementwise-to-linalg"],
      passes: (settings) => [sparsificationFor(settings)],
    },
    { name: "sparse-codegen", stage: "tensors", after: ["sparsify"], passes: () => [sparseTensorCodegen] },
  ],
  provides: [hostFunctions.of(...Object.values(fileFunctions)), crossings.of(sparseCrossing)],
  materializeConstant: arith.dialect.materializeConstant,
});
