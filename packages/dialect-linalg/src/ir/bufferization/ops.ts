import { mixedSizes, verifyDynamicSizes } from "@terrace-ir/dialect-std";
import {
  AnyAttribute,
  AnyMemRef,
  AnyUnrankedMemRef,
  allocates,
  anyOf,
  count,
  defineOp,
  Flag,
  frees,
  haveCompatibleShapes,
  i1,
  indexType,
  type Operation,
  optional,
  RankedType,
  reads,
  type ShapedType,
  TensorType,
  variadic,
  writes,
} from "@terrace-ir/ir-core";
import { DestinationStyle, ResultSizes } from "../destination.ts";
import { dim } from "../tensor/builders.ts";
import { isTensor, TensorLike } from "../tensor/constraints.ts";

const Buffer = anyOf(AnyMemRef, AnyUnrankedMemRef);

function verifyAlike(op: Operation, a: ShapedType, b: ShapedType): void {
  const agreeOnRank = a instanceof RankedType === b instanceof RankedType;
  if (agreeOnRank && a.elementType === b.elementType && haveCompatibleShapes(a, b)) return;
  throw op.error(`expects ${a} and ${b} to have one shape and element type`);
}

export const AllocTensor = defineOp("bufferization.alloc_tensor", {
  summary: "A tensor with a buffer of its own: a copy of another, or without contents.",
  operands: { dynamic_sizes: variadic(indexType), copy: optional(TensorLike), size_hint: optional(indexType) },
  results: { result: TensorLike },
  attributes: { memory_space: optional(AnyAttribute) },
  parse(p) {
    const sizes = p.operands("(", ")");
    const copy = p.eat("copy") ? p.enclosed("(", ")", () => p.operand()) : undefined;
    const hint = p.eat("size_hint") && p.expect("=") ? p.operand() : undefined;
    const attributes = p.optionalAttributes();
    p.expect(":");
    const result = p.typeOf(TensorLike);
    const dynamic_sizes = p.resolveAll(sizes, indexType);
    const size_hint = hint && p.resolve(hint, indexType);
    return { dynamic_sizes, copy: copy && p.resolve(copy, result), size_hint, attributes, result };
  },
  print({ dynamic_sizes, copy, size_hint, result, operation }, p) {
    const options = (copy ? ` copy(${p.value(copy)})` : "") + (size_hint ? ` size_hint=${p.value(size_hint)}` : "");
    return `(${p.values(dynamic_sizes)})${options}${p.attributes(operation)} : ${p.type(result.type)}`;
  },
  effects: ({ result }) => [allocates(result)],
  verify({ dynamic_sizes, copy, result }, op) {
    if (copy && dynamic_sizes.length > 0) throw op.error("takes its sizes from the copy, so it needs no others");
    if (copy && copy.type !== result.type) throw op.error(`cannot copy ${copy.type} as ${result.type}`);
    if (copy) return;
    if (!result.is(TensorType)) throw op.error("needs a rank, or a tensor to copy");
    verifyDynamicSizes(op, result.type, dynamic_sizes.length);
  },
  interfaces: (implement) => [
    implement(ResultSizes, ({ copy, result, dynamic_sizes }) => (b, d) => {
      return copy ? dim(b, copy, d) : mixedSizes(result.as(TensorType).type, dynamic_sizes)[d];
    }),
  ],
});

export const DeallocTensor = defineOp("bufferization.dealloc_tensor", {
  summary: "Says that a tensor is no longer needed. It is a hint: every buffer is freed after its last use.",
  operands: { tensor: TensorLike },
  format: "$tensor attr-dict `:` type($tensor)",
  effects: ({ tensor }) => [frees(tensor)],
});

export const ToTensor = defineOp("bufferization.to_tensor", {
  summary: "The contents of a buffer as a tensor. With `restrict`, the buffer is used in no other way from then on.",
  operands: { buffer: Buffer },
  results: { result: TensorLike },
  attributes: { restrict: Flag, writable: Flag },
  format: "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
  effects: ({ buffer }) => [reads(buffer)],
  verify: ({ buffer, result }, op) => verifyAlike(op, buffer.type, result.type),
});

export const ToBuffer = defineOp("bufferization.to_buffer", {
  summary: "A buffer with the contents of a tensor. Unless it is `read_only`, writing it changes no tensor.",
  operands: { tensor: TensorLike },
  results: { buffer: Buffer },
  attributes: { read_only: Flag },
  format: "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
  effects: ({ buffer, read_only }) => (read_only ? [] : [allocates(buffer)]),
  verify: ({ tensor, buffer }, op) => verifyAlike(op, tensor.type, buffer.type),
});

export const MaterializeInDestination = defineOp("bufferization.materialize_in_destination", {
  summary: "Puts the contents of a tensor into a buffer, or into the buffer of another tensor.",
  operands: { source: TensorLike, dest: anyOf(TensorLike, Buffer) },
  results: { result: optional(TensorLike) },
  attributes: { restrict: Flag, writable: Flag },
  format:
    "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest " +
    "attr-dict `:` functional-type(operands, results)",
  effects: ({ dest, result }) => (result ? [] : [writes(dest)]),
  verify({ source, dest, result, restrict, writable }, op) {
    if (!isTensor(dest.type)) {
      if (result) throw op.error("has no result when it writes a memref");
      if (!writable) throw op.error("needs 'writable' to write a memref");
    } else if (result?.type !== dest.type) throw op.error(`must return its destination's type, ${dest.type}`);
    else if (restrict || writable) throw op.error("takes 'restrict' and 'writable' only with a memref");
    verifyAlike(op, source.type, dest.type);
  },
  interfaces: (implement) => [implement(DestinationStyle, ({ dest }) => ({ inits: [dest] }))],
});

export const Clone = defineOp("bufferization.clone", {
  summary: "A new buffer with the contents of another.",
  operands: { input: Buffer },
  results: { output: Buffer },
  format: "$input attr-dict `:` type($input) `to` type($output)",
  effects: ({ input, output }) => [reads(input), writes(output), allocates(output)],
});

export const Dealloc = defineOp("bufferization.dealloc", {
  summary:
    "Frees, once, each buffer whose condition holds and that is not retained. It tells which retained ones were.",
  operands: { memrefs: variadic(Buffer), conditions: variadic(i1), retained: variadic(Buffer) },
  results: { updatedConditions: variadic(i1) },
  format:
    "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? " +
    "(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
  inferResultTypes: ({ retained }) => retained.map(() => i1),
  verify({ memrefs, conditions }, op) {
    if (memrefs.length === conditions.length) return;
    throw op.error(`has ${count(memrefs.length, "buffer")}, but ${count(conditions.length, "condition")}`);
  },
});
