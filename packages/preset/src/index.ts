export { formatReports, type LoopReport } from "@terrace-ir/dialect-affine";
export { compile, type PresetOptions } from "./compile.ts";
export { dialects } from "./dialects.ts";
export { einsum } from "./einsum.ts";
export { explain } from "./explain.ts";
