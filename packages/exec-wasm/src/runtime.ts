// What runs compiled programs. It holds nothing of the compiler.
export type { ProgramImage } from "./runtime/image.ts";
export { type Export, instantiate, type Program, type RuntimeOptions } from "./runtime/program.ts";
export { Exit, Trap } from "./runtime/traps.ts";
