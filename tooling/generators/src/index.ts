export { controlFlowProgram } from "./control-flow.ts";
export { compareKernel, kernelProgram } from "./kernels.ts";
export { type Comparison, compareNests, type Difference } from "./nests/compare.ts";
export { type Nest, randomNest } from "./nests/nest.ts";
export { nestProgram } from "./nests/program.ts";
export { Random } from "./random.ts";
export { tensorProgram } from "./tensors.ts";
export { compareValues } from "./values/compare.ts";
export { valueProgram } from "./values/program.ts";
