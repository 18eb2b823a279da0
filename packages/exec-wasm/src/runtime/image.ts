import type {
  ConverterRuntime,
  ElementName,
  HostFunction,
  HostRuntime,
  RuntimeModule,
} from "@terrace-ir/dialect-std/abi";
import type { ThreadSource } from "./thread.ts";

/** A size, a stride or an offset. It is null where it is known only at run time. */
export type Size = number | null;

export interface MemRefPart {
  readonly kind: "memref";
  readonly element: ElementName;
  /** How many items of the typed array make one element: two for a complex number. */
  readonly lanes: number;
  /** Absent for an unranked memref. */
  readonly shape?: readonly Size[];
  /** Absent for the identity layout. */
  readonly layout?: { readonly strides: readonly Size[]; readonly offset: Size };
}

export type ScalarPart =
  | { readonly kind: "integer"; readonly width: number; readonly unsigned: boolean }
  | { readonly kind: "index" | "float" | "pointer" };

/** A type of the std dialects, as far as the runtime needs it. */
export type Part = ScalarPart | MemRefPart | { readonly kind: "complex" };

export interface HostImport {
  readonly name: string;
  readonly mode: HostFunction["mode"];
  readonly module: RuntimeModule<HostRuntime>;
  readonly params: readonly Part[];
  readonly results: readonly Part[];
}

/** How one argument or result of an export crosses. */
export interface Passage {
  /** As MLIR spells it. */
  readonly type: string;
  readonly parts: readonly Part[];
  readonly readOnly?: boolean;
  readonly resident?: boolean;
  readonly converter?: { readonly module: RuntimeModule<ConverterRuntime>; readonly data: unknown };
  readonly typescript?: { readonly argument: string; readonly result: string };
}

export interface ExportedFunction {
  readonly name: string;
  readonly params: readonly Passage[];
  readonly results: readonly Passage[];
  /** Why JavaScript cannot call it. */
  readonly refusal?: string;
}

/** A WebAssembly module, and what it takes to link it and to explain its traps. */
export interface ModuleImage {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly memoryFlagsOffset: number;
  /** The first size of the memory, if the module imports it. */
  readonly importedPages: number | undefined;
  readonly usesWorkers: boolean;
  readonly imports: readonly HostImport[];
  readonly checks: readonly string[];
  /** Where in `bytes` the code of each source location starts. */
  readonly siteOffsets: readonly number[];
  /** The report of an error at one of those, unless its location is unknown. */
  report(site: number, message: string): string | undefined;
}

const SHARED_FLAG = 0x02;

/** The one byte that tells a module for threads from one for a page that cannot share memory. */
export function withSharedMemory({ bytes, memoryFlagsOffset }: ModuleImage): Uint8Array<ArrayBuffer> {
  return bytes.with(memoryFlagsOffset, bytes[memoryFlagsOffset] | SHARED_FLAG);
}

/** A compiled program. */
export interface ProgramImage {
  readonly main: ModuleImage;
  /** The same exports for arguments that overlap. It joins the main module's memory. */
  readonly overlapping: (() => ModuleImage) | undefined;
  readonly exports: readonly ExportedFunction[];
  /** The module `#worker`. */
  readonly worker: ThreadSource;
}
