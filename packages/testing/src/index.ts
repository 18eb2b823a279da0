export { fileCheck } from "./file-check.ts";
export { checkMlir, type MlirTestOptions } from "./mlir-test.ts";
