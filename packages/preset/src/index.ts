export { compile, type PresetOptions } from "./compile.ts";
export { dialects } from "./dialects.ts";
export { einsum } from "./einsum.ts";
