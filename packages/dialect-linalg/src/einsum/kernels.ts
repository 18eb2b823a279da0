import { arith, func } from "@terrace-ir/dialect-std";
import {
  AffineMap,
  type Attribute,
  Builder,
  type Context,
  DYNAMIC,
  FunctionType,
  Module,
  type Operation,
  TensorType,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as linalg from "../ir/linalg/index.ts";
import { BINARY_FUNCTIONS } from "../ir/linalg/scalar-functions.ts";
import * as tensor from "../ir/tensor/index.ts";
import { distinct, type EinsumNotation } from "./notation.ts";
import { indicesOf, type Order } from "./order.ts";

/** A tensor with an index for each dimension. */
interface Term {
  readonly value: Value;
  readonly indices: string;
}

function tensorType(indices: string, element: Type, encoding?: Attribute): TensorType {
  return TensorType.get(Array<number>(indices.length).fill(DYNAMIC), element, encoding);
}

/** One loop nest that sums the product of all terms over the indices that `indices` lacks. */
function contract(
  b: Builder,
  terms: readonly Term[],
  indices: string,
  type: TensorType,
  size: (index: string) => Value,
): Term {
  const loops = distinct(indices + terms.map((term) => term.indices).join(""));
  const mapOf = (each: string): AffineMap =>
    AffineMap.projection(
      loops.length,
      [...each].map((i) => loops.indexOf(i)),
    );
  const inputs = terms.map(({ value }) => value);
  // A sparse kernel visits only some points, so the others must be zero already.
  const accumulates = loops !== indices || inputs.some(tensor.isEncoded);
  const empty = tensor.empty(b, type, [...indices].map(size));
  const init = accumulates && !type.encoding ? linalg.fill(b, arith.constant(b, type.elementType, 0), empty) : empty;
  const indexingMaps = [...terms.map((term) => term.indices), indices].map(mapOf);
  const [value] = linalg.generic(b, { inputs, inits: [init], indexingMaps }, (b, elements) => {
    const product = elements.slice(0, -1).reduce((x, y) => BINARY_FUNCTIONS.mul.apply(b, x, y));
    return [loops === indices ? product : BINARY_FUNCTIONS.add.apply(b, elements[inputs.length], product)];
  });
  return { value, indices };
}

export interface KernelOptions {
  readonly element: Type;
  /** For each operand, and then for the result. */
  readonly encodings: readonly (Attribute | undefined)[];
  /** One function is made for each. Without an order, it contracts all operands in one loop nest. */
  readonly orders: readonly (Order | undefined)[];
}

export function kernelName(order: number): string {
  return order === 0 ? "einsum" : `einsum_${order}`;
}

/** The functions from an expression's operands to its result, on tensors of any size. */
export function einsumModule(context: Context, notation: EinsumNotation, options: KernelOptions): Operation {
  const { element, encodings, orders } = options;
  const { operands, output } = notation;
  const inputs = operands.map((indices, i) => tensorType(indices, element, encodings[i]));
  const result = tensorType(output, element, encodings[operands.length]);

  const compute = (b: Builder, args: readonly Value[], order: Order | undefined): Value => {
    const terms = operands.map((indices, i) => ({ value: args[i], indices }));
    const size = (index: string): Value => {
      const [{ value, indices }] = terms.filter((term) => term.indices.includes(index));
      return tensor.dim(b, value, indices.indexOf(index));
    };
    const partial = (part: Order): Term => {
      const indices = indicesOf(notation, part);
      if (typeof part === "number" && indices === distinct(operands[part])) return terms[part];
      const factors = typeof part === "number" ? [terms[part]] : part.map(partial);
      return contract(b, factors, indices, tensorType(indices, element), size);
    };
    return contract(b, typeof order === "object" ? order.map(partial) : terms, output, result, size).value;
  };

  const root = new Builder(context);
  const body = root.region([], (b) => {
    for (const [i, order] of orders.entries()) {
      const head = { name: kernelName(i), type: FunctionType.get(inputs, [result]) };
      func.define(b, head, (b, args) => [compute(b, args, order)]);
    }
  });
  return root.create(Module, { body }).operation;
}
