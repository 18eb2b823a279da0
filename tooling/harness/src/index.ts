export { mlirTests } from "./mlir-tests.ts";
export { runMlir } from "./run.ts";
export { lacksTool } from "./tools.ts";
