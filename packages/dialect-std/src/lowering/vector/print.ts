import {
  type Builder,
  type Converter,
  conversion,
  FloatType,
  IntegerType,
  i1,
  i16,
  i64,
  indexType,
  MemRefType,
  type Operation,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import { callRuntime, stringConstant } from "../../abi/index.ts";
import { printFunctions } from "../../abi/runner-functions.ts";
import * as arith from "../../ir/arith/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { elementsOf, type Lanes, scalar } from "./lanes.ts";

function printScalar(b: Builder, op: Operation, value: Value): void {
  const { type } = value;
  const name = type instanceof FloatType ? type.name : undefined;
  if (name === "f32" || name === "f64") {
    callRuntime(b, op, printFunctions[name], [value]);
  } else if (name === "f16" || name === "bf16") {
    callRuntime(b, op, printFunctions[name], [arith.bitcast(b, value, i16)]);
  } else if (type === indexType || (type instanceof IntegerType && type.width <= 64)) {
    const unsigned = !(type instanceof IntegerType) || type.signedness === "unsigned" || arith.signless(type) === i1;
    const wide = arith.convert(b, arith.reinterpret(b, value, arith.signless(type)), i64, { unsigned });
    callRuntime(b, op, unsigned ? printFunctions.u64 : printFunctions.i64, [wide]);
  } else throw op.error(`cannot print ${type}: integers of up to 64 bits, f16, bf16, f32 and f64 run`);
}

/** `( ( 1, 2 ), ( 3, 4 ) )` */
function printNested(b: Builder, op: Operation, lanes: Lanes, [size, ...inner]: readonly number[]): void {
  const each = lanes.length / size;
  callRuntime(b, op, printFunctions.open, []);
  for (let i = 0; i < size; i++) {
    if (i > 0) callRuntime(b, op, printFunctions.comma, []);
    if (inner.length > 0) printNested(b, op, lanes.slice(i * each, (i + 1) * each), inner);
    else printScalar(b, op, scalar(b, lanes[i]));
  }
  callRuntime(b, op, printFunctions.close, []);
}

function printInLoops(b: Builder, op: Operation, buffer: Value<MemRefType>, indices: readonly Value[]): void {
  callRuntime(b, op, printFunctions.open, []);
  scf.forLoop(b, { from: 0, to: buffer.type.shape[indices.length] }, (b, i) => {
    scf.ifThen(b, arith.cmpi(b, "ne", i, arith.index(b, 0)), (b) => callRuntime(b, op, printFunctions.comma, []));
    if (indices.length + 1 < buffer.type.rank) printInLoops(b, op, buffer, [...indices, i]);
    else printScalar(b, op, memref.load(b, buffer, [...indices, i]));
  });
  callRuntime(b, op, printFunctions.close, []);
}

/** Longer vectors are printed by loops over a copy on the stack, which is much less code. */
const MOST_UNROLLED = 16;

function printVector(b: Builder, c: Converter, op: Operation, source: Value<VectorType>): void {
  const { shape, rank, elementType, elementCount } = source.type;
  if (elementCount <= MOST_UNROLLED) {
    printNested(b, op, elementsOf(c, source), rank > 0 ? shape : [1]);
    return;
  }
  memref.allocaScope(b, (b) => {
    const [buffer, zero] = [memref.alloca(b, MemRefType.get(shape, elementType)), arith.index(b, 0)];
    vector.store(
      b,
      source,
      buffer,
      shape.map(() => zero),
    );
    printInLoops(b, op, buffer, []);
    return [];
  });
}

export const lowerPrint = conversion(vector.Print, ({ operation: op, source, punctuation, stringLiteral }, b, c) => {
  if (source?.is(VectorType)) printVector(b, c, op, source);
  else if (source) printScalar(b, op, source);

  if (stringLiteral !== undefined) callRuntime(b, op, printFunctions.string, [stringConstant(b, op, stringLiteral)]);
  else if (punctuation !== "no_punctuation") callRuntime(b, op, printFunctions[punctuation], []);
  return [];
});
