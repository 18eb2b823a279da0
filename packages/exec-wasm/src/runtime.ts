// What runs compiled programs. It holds nothing of the compiler.

export { standardWriter } from "./runtime/files.ts";
export type { ProgramImage } from "./runtime/image.ts";
export { fromPortable, type PortableProgram, relocate, toPortable } from "./runtime/portable.ts";
export { type Export, instantiate, type Program, type RuntimeOptions } from "./runtime/program.ts";
export { Thread, type ThreadSource } from "./runtime/thread.ts";
export { Exit, Trap } from "./runtime/traps.ts";
