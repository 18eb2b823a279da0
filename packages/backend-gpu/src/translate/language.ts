import type { FloatAttr, Operation } from "@terrace-ir/ir-core";
import type { KernelWriter } from "./kernel-writer.ts";

/**
 * What a value is in source text. Both languages know these names. An integer is unsigned, with zeros above its width,
 * and a half float is its bits.
 */
export type Representation = "bool" | "u32" | "u64" | "f32" | "f64";

/** The expression for an op's one result, or nothing if the rule has written the op's statements itself. */
export type Rule = (op: Operation, w: KernelWriter) => string | undefined;

/** All in which WGSL and CUDA C differ inside a kernel's body. */
export interface Language {
  /** Rules by op name, for the ops that have no common one. */
  readonly rules: Readonly<Record<string, Rule | undefined>>;
  /** Functions by name, which a source text includes if it calls them. */
  readonly library: Readonly<Record<string, string>>;
  /** What opens a loop that only `break` ends. */
  readonly forever: string;
  /** The line before a loop that asks for it to be unrolled, if the language has one. */
  readonly unroll?: string;
  declaration(name: string, type: Representation, isVariable: boolean): string;
  select(condition: string, ifTrue: string, ifFalse: string): string;
  /** The same bits as a float, or as an integer. */
  bitcast(value: string, to: Representation): string;
  /** For the floats that have no literal. */
  nonFinite(value: FloatAttr): string;
}

/** The library functions that a text calls, directly or not. Those that a function calls stand before it. */
export function libraryFor(text: string, { library }: Language): string[] {
  const needed: string[] = [];
  for (const [name, source] of Object.entries(library).reverse()) {
    const call = new RegExp(`\\b${name}[(<]`);
    if ([text, ...needed].some((caller) => call.test(caller))) needed.unshift(source);
  }
  return needed;
}
