import type { EinsumElement, EinsumProgram } from "@terrace-ir/dialect-linalg";
import {
  type EinsumFormats,
  einsum as einsumFor,
  type SparseEinsum,
  type SparseFormat,
} from "@terrace-ir/dialect-sparse";
import { type Program, wasm } from "@terrace-ir/exec-wasm";
import type { CompileOptions } from "@terrace-ir/ir-core";
import { dialects } from "./dialects.ts";

/**
 * Compiles a sum of products in NumPy's notation, with every dialect and the WebAssembly target unless others are given.
 *
 * ```ts
 * const matmul = await einsum("ik,kj->ij", { element: "f32" });
 * const c = matmul({ data: a, shape: [m, k] }, { data: b, shape: [k, n] });
 * const spmv = await einsum("ij,j->i", { element: "f64", formats: [CSR, "dense"] });
 * ```
 */
export function einsum<
  Element extends EinsumElement,
  Output extends SparseFormat | "dense" = "dense",
  Built extends EinsumProgram = Program,
>(
  expression: string,
  options: Partial<CompileOptions<Built>> & { readonly element: Element } & EinsumFormats<Output>,
): Promise<SparseEinsum<Element, Output, Built>>;
export function einsum(
  expression: string,
  options: Partial<CompileOptions<EinsumProgram>> & { readonly element: EinsumElement } & EinsumFormats<
      SparseFormat | "dense"
    >,
): Promise<unknown> {
  return einsumFor(expression, { dialects, target: wasm(), ...options });
}
