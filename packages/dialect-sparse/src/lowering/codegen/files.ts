import { arith, llvm } from "@terrace-ir/dialect-std";
import { callRuntime, type HostFunction } from "@terrace-ir/dialect-std/abi";
import {
  ComplexType,
  type ConversionPattern,
  DYNAMIC,
  FloatType,
  FunctionType,
  f64,
  i64,
  indexType,
  isScalar,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { encodingOfSparse } from "../../ir/encoding.ts";
import { fromParts, partsOf, sum } from "../../ir/numbers.ts";
import { New, Out } from "../../ir/tensor-ops.ts";
import { demandsOf } from "../../runtime/entry-list.ts";
import { allocate, arrayType, load, store, tabulate } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { storedEntries } from "../storage/entries.ts";
import { gather, packList } from "../storage/pack.ts";
import { axesOfType, storageOf, tensorOf } from "../storage/storage.ts";
import { lower } from "./lower.ts";

const module = {
  load: () => import("../../runtime/host.ts"),
  url: () => import.meta.resolve("#host"),
};

function hostFunction(name: string, inputs: readonly Type[], results: readonly Type[] = []): HostFunction {
  return { name, type: FunctionType.get(inputs, results), module, mode: "caller-only" };
}

const [indices, reals, integers] = [indexType, f64, i64].map(arrayType);

/** The host holds one list of entries, whose columns are the coordinates and then the parts of the values. */
export const fileFunctions = {
  name: hostFunction("getTensorFilename", [indexType], [llvm.ptr]),
  read: hostFunction("terrace_sparse_read", [llvm.ptr, indices, indices, indices, indexType, indexType], [indexType]),
  takeIndices: hostFunction("terrace_sparse_take_indices", [indices]),
  takeIntegers: hostFunction("terrace_sparse_take_integers", [integers]),
  takeReals: hostFunction("terrace_sparse_take_reals", [reals]),
  giveIndices: hostFunction("terrace_sparse_give_indices", [indices]),
  giveIntegers: hostFunction("terrace_sparse_give_integers", [integers]),
  giveReals: hostFunction("terrace_sparse_give_reals", [reals]),
  write: hostFunction("terrace_sparse_write", [llvm.ptr, indices]),
} as const;

function listOf(c: Code, numbers: readonly (Value | number)[]): Value {
  const array = allocate(c, indexType, numbers.length);
  for (const [i, number] of numbers.entries()) store(c, array, i, c.index(number));
  return array;
}

/** How many numbers a value has, their type, and the type in which they cross to the host. */
function valueLayout(c: Code, element: Type): { parts: number; bits: number; carrier: Type } {
  const part = element instanceof ComplexType ? element.elementType : element;
  if (!isScalar(part)) throw c.near.error(`cannot keep elements of type ${element} in a file`);
  const isReal = part instanceof FloatType || element instanceof ComplexType;
  return { parts: part === element ? 1 : 2, bits: isReal ? 0 : part.width, carrier: isReal ? f64 : i64 };
}

function fileName(c: Code, name: Value): Value {
  if (name.type !== llvm.ptr) throw c.near.error(`expects the name of a file as ${llvm.ptr}, got ${name.type}`);
  return name;
}

const read = lower(New, ({ source, result: { type } }, c) => {
  const call = (callee: HostFunction, ...args: Value[]) => callRuntime(c.b, c.near, callee, args);
  const { parts, bits, carrier } = valueLayout(c, type.elementType);
  const { levels, crdWidth } = encodingOfSparse(type);
  const stored = axesOfType(c, type).map((axis, l) => ({ ...axis, ...levels[l] }));
  const { limits, denseBlocks } = demandsOf(stored, crdWidth);
  const shape = listOf(
    c,
    type.shape.map((size) => (size === DYNAMIC ? -1 : size)),
  );
  const [length] = call(
    fileFunctions.read,
    fileName(c, source),
    shape,
    listOf(c, limits),
    listOf(c, denseBlocks),
    c.index(parts),
    c.index(bits),
  );
  const take = (callee: HostFunction, element: Type): Value => {
    const array = allocate(c, element, length);
    call(callee, array);
    return array;
  };
  const coordinates = type.shape.map(() => take(fileFunctions.takeIndices, indexType));
  const columns = Array.from({ length: parts }, () =>
    take(carrier === f64 ? fileFunctions.takeReals : fileFunctions.takeIntegers, carrier),
  );
  const element = (i: Value): Value =>
    fromParts(
      c.b,
      columns.map((column) => load(c, column, i)),
      type.elementType,
    );
  const values = carrier === type.elementType ? columns[0] : tabulate(c, type.elementType, length, element);
  const sizes = type.shape.map((size, d) => (size === DYNAMIC ? load(c, shape, d) : c.index(size)));
  return tensorOf(
    c,
    packList(c, type, sizes, { length, coordinates, values }, (x, y) => sum(c.b, x, y)),
  );
});

const write = lower(Out, ({ tensor, dest }, c) => {
  const call = (callee: HostFunction, ...args: Value[]) => callRuntime(c.b, c.near, callee, args);
  const { parts, bits, carrier } = valueLayout(c, tensor.type.elementType);
  const storage = storageOf(c, tensor);
  const { length, coordinates, values } = gather(c, tensor.type, storedEntries(c, storage));
  for (const column of coordinates) call(fileFunctions.giveIndices, column);
  for (let part = 0; part < parts; part++) {
    const element = (i: Value): Value =>
      arith.convert(c.b, partsOf(c.b, load(c, values, i))[part], carrier, { unsigned: bits === 1 });
    call(carrier === f64 ? fileFunctions.giveReals : fileFunctions.giveIntegers, tabulate(c, carrier, length, element));
  }
  call(fileFunctions.write, fileName(c, dest), listOf(c, storage.sizes));
  return [];
});

export const filePatterns: readonly ConversionPattern[] = [read, write];
