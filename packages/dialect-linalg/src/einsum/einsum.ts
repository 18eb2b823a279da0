import type { ElementArrays, ShapedArray } from "@terrace-ir/dialect-std/abi";
import {
  type Attribute,
  bf16,
  type CompileOptions,
  compile,
  f16,
  f32,
  f64,
  i1,
  i8,
  i16,
  i32,
  i64,
} from "@terrace-ir/ir-core";
import { linalg } from "../extension.ts";
import { bindArguments } from "./arguments.ts";
import { einsumModule, kernelName } from "./kernels.ts";
import { ELLIPSIS, parseEinsum } from "./notation.ts";
import { candidateOrders, costOf } from "./order.ts";

const ELEMENTS = { f32, f64, f16, bf16, i1, i8, i16, i32, i64 };

/** The types that an einsum computes in. Integers wrap around; for `i1`, a sum is `or` and a product `and`. */
export type EinsumElement = keyof typeof ELEMENTS;

/** What `einsum` needs of a target's programs. */
export interface EinsumProgram {
  readonly exports: Readonly<Record<string, (...args: unknown[]) => unknown>>;
}

export interface EinsumOptions<Element extends EinsumElement, Program> extends CompileOptions<Program> {
  /** The type of the operands' elements, and of the result's. */
  readonly element: Element;
  /**
   * The encoding of each operand's tensor type, and then of the result's. With any, the operands are contracted in one
   * loop nest, and a value with an encoding crosses as its dialect says. It must have a `shape`.
   */
  readonly encodings?: readonly (Attribute | undefined)[];
}

/** An operand: an array with its shape, or a vector alone. */
export type EinsumOperand<Element extends EinsumElement> = ShapedArray<ElementArrays[Element]> | ElementArrays[Element];

/** The arrays that stay on a program's device, if it has one. */
type DeviceOperand<Program> = Program extends { allocOnDevice(...args: never[]): infer Array } ? Array : never;

/** A promise of the result, where all of a program's functions give promises. */
type Outcome<Result, Program> = Program extends EinsumProgram
  ? unknown extends ReturnType<Program["exports"][string]>
    ? Result
    : Promise<Result>
  : Result;

/** A compiled expression. It leaves its operands as they are, and returns a new array. */
export interface Einsum<Operand, Result, Program> {
  (...operands: (Operand | DeviceOperand<Program>)[]): Outcome<Result, Program>;
  /** The program behind it, for arrays that stay in its memory and for disposing of it. */
  readonly program: Program;
}

/**
 * Compiles a sum of products, in NumPy's notation, for operands of any size.
 *
 * ```ts
 * const matmul = await einsum("ik,kj->ij", { element: "f32", dialects: [], target: wasm() });
 * const c = matmul({ data: a, shape: [m, k] }, { data: b, shape: [k, n] });
 * ```
 */
export function einsum<Element extends EinsumElement, Program extends EinsumProgram>(
  expression: string,
  options: EinsumOptions<Element, Program> & { readonly encodings?: undefined },
): Promise<Einsum<EinsumOperand<Element>, ShapedArray<ElementArrays[Element]>, Program>>;
export function einsum<Program extends EinsumProgram>(
  expression: string,
  options: EinsumOptions<EinsumElement, Program>,
): Promise<Einsum<unknown, unknown, Program>>;
export async function einsum<Program extends EinsumProgram>(
  expression: string,
  options: EinsumOptions<EinsumElement, Program>,
): Promise<unknown> {
  const { element, encodings = [], dialects } = options;
  const notation = parseEinsum(expression);
  if (!Object.hasOwn(ELEMENTS, element)) {
    throw new TypeError(
      `einsum '${expression}': 'element' must be one of ${Object.keys(ELEMENTS).join(", ")}, got ${element}`,
    );
  }
  const terms = [...notation.operands, notation.output];
  const batched = terms.findIndex((term, i) => encodings[i] && term.includes(ELLIPSIS));
  if (batched >= 0) throw new TypeError(`einsum '${expression}': only a dense tensor can have '...'`);
  const orders = encodings.some(Boolean) ? [undefined] : candidateOrders(notation);
  const program = await compile(
    (context) => einsumModule(context, notation, { element: ELEMENTS[element], encodings, orders }),
    {
      ...options,
      dialects: [dialects, linalg],
    },
  );

  const run = (...operands: unknown[]): unknown => {
    const { args, sizes, resultShape } = bindArguments(expression, notation, operands);
    const costs = orders.map((order) => costOf(notation, order ?? 0, (index) => sizes.get(index) ?? 1));
    const result = program.exports[kernelName(costs.indexOf(Math.min(...costs)))](...args);
    if (!notation.output.includes(ELLIPSIS)) return result;
    const unfold = (array: unknown): unknown => Object.assign({}, array, { shape: resultShape });
    return result instanceof Promise ? result.then(unfold) : unfold(result);
  };
  return Object.assign(run, { program });
}
