import { type Einsum, type EinsumElement, type EinsumOperand, einsum as einsumFor } from "@terrace-ir/dialect-linalg";
import type { ElementArrays, ShapedArray } from "@terrace-ir/dialect-std/abi";
import { type Program, wasm } from "@terrace-ir/exec-wasm";
import type { CompileOptions } from "@terrace-ir/ir-core";
import { dialects } from "./dialects.ts";

/**
 * Compiles a sum of products in NumPy's notation, with every dialect and the WebAssembly target unless others are given.
 *
 * ```ts
 * const matmul = await einsum("ik,kj->ij", { element: "f32" });
 * const c = matmul({ data: a, shape: [m, k] }, { data: b, shape: [k, n] });
 * ```
 */
export function einsum<Element extends EinsumElement>(
  expression: string,
  options: Partial<CompileOptions<Program>> & { readonly element: Element },
): Promise<Einsum<EinsumOperand<Element>, ShapedArray<ElementArrays[Element]>, Program>> {
  return einsumFor(expression, { dialects, target: wasm(), ...options });
}
