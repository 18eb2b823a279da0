import { applyConversion, definePass, FunctionType, option, type Step } from "@terrace-ir/ir-core";
import { flatten } from "../../abi/index.ts";
import { accessPatterns } from "./access.ts";
import { allocationPatterns, refuseExternalGlobals } from "./allocation.ts";
import { shapeChecks } from "./checks.ts";
import { copyPatterns } from "./copies.ts";
import { StackPlan } from "./stack.ts";
import { unrankedPatterns } from "./unranked.ts";
import { viewPatterns } from "./views.ts";

/**
 * Each memref becomes the parts that the ABI lists, as separate values, and each access an address:
 *
 * ```mlir
 * %row = arith.muli %i, %stride : index
 * %position = arith.addi %row, %j : index
 * %address = llvm.getelementptr %aligned[%position] : (!llvm.ptr, index) -> !llvm.ptr, f32
 * %element = llvm.load %address : !llvm.ptr -> f32
 * ```
 */
export const lowerMemRef = definePass({
  name: "lower-memref",
  summary: "Lowers memrefs to pointers, offsets, sizes and strides.",
  options: { check: option.flag("Tests the bounds of each access and view at run time.") },
  run(root, { check }) {
    refuseExternalGlobals(root);
    const stack = new StackPlan(root);
    applyConversion(root, {
      convertType: (type) => (type instanceof FunctionType ? undefined : flatten(type)),
      isLegal: (op) => (op.definition.dialect === "memref" ? false : undefined),
      patterns: [
        ...(check ? shapeChecks : []),
        ...accessPatterns(check),
        ...allocationPatterns(stack),
        ...unrankedPatterns(stack),
        ...viewPatterns,
        ...copyPatterns,
      ],
    });
  },
});

export const lowerMemRefStep: Step = {
  name: "lower-memref",
  stage: "std",
  after: [
    "lower-affine",
    "lower-std",
    "lower-vector",
    "lower-complex",
    "expand-math",
    "expand-arith",
    "lower-parallel",
  ],
  passes: ({ check }) => [lowerMemRef.with({ check })],
};
