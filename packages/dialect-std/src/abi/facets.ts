import { defineFacet, type Facet, type Type } from "@terrace-ir/ir-core";
import type { ConverterRuntime, HostRuntime } from "./host.ts";
import type { RuntimeFunction } from "./runtime-calls.ts";

/**
 * An ES module that runs beside compiled code. It imports nothing of the compiler but types.
 *
 * ```ts
 * { load: () => import("./runtime.js"), url: () => import.meta.resolve("./runtime.js") }
 * ```
 */
export interface RuntimeModule<Runtime> {
  /** A plain `import()`, which bundlers can follow. */
  load(): Promise<{ readonly default: Runtime }>;
  /** Where workers and `--emit=js` find the same module. */
  url(): string;
}

/** An external function that JavaScript implements. Its type may have memrefs. */
export interface HostFunction extends RuntimeFunction {
  readonly module: RuntimeModule<HostRuntime>;
  /**
   * - `caller-only`: it runs on the thread that called into the program. A worker that calls it waits for that thread.
   * - `any-thread`: each worker may load the module and run its own copy.
   * - `asynchronous`: as `caller-only`, and it may return a promise. The program's exports then return promises.
   */
  readonly mode: "caller-only" | "any-thread" | "asynchronous";
}

/** The external functions that programs may call. */
export const hostFunctions: Facet<HostFunction> = defineFacet("host functions");

/** How values of a dialect's type pass between JavaScript and a public function. */
export interface Crossing {
  /** The scalars and memrefs that stand for the value in the function's signature, once the dialect is lowered. */
  readonly parts: readonly Type[];
  /** The memrefs of an argument are not written, so they are not copied back, and may overlap. */
  readonly readOnly?: boolean;
  /** The memrefs of a result reach `fromParts` as `ResidentArray`s, which it owns, instead of as copies. */
  readonly resident?: boolean;
  /** Without one there is one part, and the value is that part's. `data` is what JSON can hold. */
  readonly converter?: { readonly module: RuntimeModule<ConverterRuntime>; readonly data: unknown };
  /** The TypeScript types for a `.d.ts` file, where there is a converter. */
  readonly typescript?: { readonly argument: string; readonly result: string };
}

/** Each entry answers for the types that it knows. Numbers and memrefs need none. */
export const crossings: Facet<(type: Type) => Crossing | undefined> = defineFacet("crossings to JavaScript");
