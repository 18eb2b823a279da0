export { compile, type PresetOptions } from "./compile.ts";
export { dialects } from "./dialects.ts";
