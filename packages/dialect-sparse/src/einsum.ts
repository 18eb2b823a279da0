import {
  einsum as denseEinsum,
  type Einsum,
  type EinsumElement,
  type EinsumOperand,
  type EinsumOptions,
  type EinsumProgram,
  parseEinsum,
} from "@terrace-ir/dialect-linalg";
import type { ElementArrays, ShapedArray } from "@terrace-ir/dialect-std/abi";
import { count } from "@terrace-ir/ir-core";
import { encodingFor } from "./crossing.ts";
import { sparse } from "./dialect.ts";
import { rankOf, type SparseFormat } from "./runtime/format.ts";
import type { SparseTensor } from "./runtime/sparse-tensor.ts";

/** How each operand of an einsum is stored. */
export type Formats = readonly (SparseFormat | "dense")[];

/** What `einsum` takes besides the options of the dense one. */
export interface EinsumFormats<Output extends SparseFormat | "dense"> {
  /** One for each operand. The default is all dense. */
  readonly formats?: Formats;
  /** How the result is stored. The default is dense. */
  readonly output?: Output;
}

/** A compiled expression whose operands and result may be sparse. */
export type SparseEinsum<Element extends EinsumElement, Output, Program> = Einsum<
  EinsumOperand<Element> | SparseTensor<Element>,
  Output extends SparseFormat ? SparseTensor<Element> : ShapedArray<ElementArrays[Element]>,
  Program
>;

/**
 * Compiles a sum of products that touches only the entries that its operands store.
 *
 * ```ts
 * const spmv = await einsum("ij,j->i", { element: "f64", formats: [CSR, "dense"], dialects: [], target: wasm() });
 * const spgemm = await einsum("ik,kj->ij", { element: "f64", formats: [CSR, CSR], output: CSR, dialects: [], target: wasm() });
 * ```
 */
export function einsum<
  Element extends EinsumElement,
  Program extends EinsumProgram,
  Output extends SparseFormat | "dense" = "dense",
>(
  expression: string,
  options: Omit<EinsumOptions<Element, Program>, "encodings"> & EinsumFormats<Output>,
): Promise<SparseEinsum<Element, Output, Program>>;
export async function einsum<Program extends EinsumProgram>(
  expression: string,
  options: EinsumOptions<EinsumElement, Program> & EinsumFormats<SparseFormat | "dense">,
): Promise<Einsum<never, unknown, Program>> {
  const notation = parseEinsum(expression);
  const terms = [...notation.operands, notation.output];
  const { formats = notation.operands.map(() => "dense" as const), output = "dense" } = options;
  const fault = (message: string): TypeError => new TypeError(`einsum '${expression}': ${message}`);
  if (formats.length !== notation.operands.length)
    throw fault(
      `'formats' needs one entry for each of the ${count(notation.operands.length, "operand")}, got ${formats.length}; the result's is 'output'`,
    );
  const encodings = [...formats, output].map((format, i) => {
    const name = i < formats.length ? `operand #${i}` : "the result";
    if (format === "dense") return undefined;
    if (!Array.isArray(format?.levels))
      throw fault(`the format of ${name} must be "dense" or a sparse format such as CSR, got ${format}`);
    if (rankOf(format) !== terms[i].length)
      throw fault(
        `${name} has ${count(terms[i].length, "index", "indices")}, but its format has the rank ${rankOf(format)}`,
      );
    return encodingFor(format);
  });
  return denseEinsum(expression, { ...options, encodings, dialects: [options.dialects, sparse] });
}
