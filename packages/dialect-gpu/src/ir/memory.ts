import { memref } from "@terrace-ir/dialect-std";
import {
  AnyFloat,
  AnyInteger,
  AnyMemRef,
  AnyType,
  AnyUnrankedMemRef,
  allocates,
  anyOf,
  DYNAMIC,
  defineOp,
  Flag,
  frees,
  haveCompatibleShapes,
  i8,
  i32,
  indexType,
  Pure,
  reads,
  Text,
  variadic,
  where,
  writes,
} from "@terrace-ir/ir-core";
import { asyncSyntax, completion, dependencies } from "./async.ts";
import { AddressSpace } from "./attributes.ts";

export const Wait = defineOp("gpu.wait", {
  summary: "Waits for tokens or, if it is async, joins them into one.",
  operands: dependencies,
  results: completion,
  ...asyncSyntax("attr-dict"),
});

export const Alloc = defineOp("gpu.alloc", {
  summary: "Allocates a buffer on the device, or one that the host shares.",
  operands: { ...dependencies, dynamicSizes: variadic(indexType), symbolOperands: variadic(indexType) },
  results: { memref: AnyMemRef, ...completion },
  attributes: { hostShared: Flag },
  ...asyncSyntax(
    "(` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
  ),
  resultNames: () => ["memref", "asyncToken"],
  effects: (op) => [allocates(op.memref)],
  verify: (view, op) => memref.verifyAllocation(op, view),
});

export const Dealloc = defineOp("gpu.dealloc", {
  summary: "Frees what `gpu.alloc` gave.",
  operands: { ...dependencies, memref: AnyMemRef },
  results: completion,
  ...asyncSyntax("$memref attr-dict `:` type($memref)"),
  effects: (op) => [frees(op.memref)],
});

export const Memcpy = defineOp("gpu.memcpy", {
  summary: "Copies a buffer to, from or on the device.",
  operands: { ...dependencies, dst: AnyMemRef, src: AnyMemRef },
  results: completion,
  ...asyncSyntax("$dst `,` $src `:` type($dst) `,` type($src) attr-dict"),
  effects: ({ dst, src }) => [writes(dst), reads(src)],
  verify({ dst, src }, op) {
    if (dst.type.elementType !== src.type.elementType || !haveCompatibleShapes(dst.type, src.type)) {
      throw op.error(`expects buffers of one shape and element type, got ${dst.type} and ${src.type}`);
    }
  },
});

export const Memset = defineOp("gpu.memset", {
  summary: "Fills a buffer with a value.",
  operands: { ...dependencies, dst: AnyMemRef, value: AnyType },
  results: completion,
  ...asyncSyntax("$dst `,` $value `:` type($dst) `,` type($value) attr-dict"),
  effects: ({ dst }) => [writes(dst)],
  verify({ dst, value }, op) {
    if (dst.type.elementType !== value.type) throw op.error(`cannot fill ${dst.type} with ${value.type}`);
  },
});

function registration(mnemonic: string, summary: string) {
  return defineOp(`gpu.${mnemonic}`, {
    summary,
    operands: { value: AnyUnrankedMemRef },
    format: "$value attr-dict `:` type($value)",
  });
}

export const HostRegister = registration("host_register", "Lets kernels use a buffer of the host.");
export const HostUnregister = registration("host_unregister", "Undoes `gpu.host_register`.");

export const SetDefaultDevice = defineOp("gpu.set_default_device", {
  summary: "Chooses the device for the ops that follow.",
  operands: { devIndex: i32 },
  format: "attr-dict $devIndex",
  effects: () => [writes()],
});

const SharedBytes = where(
  AnyMemRef,
  "a memref<?xi8, #gpu.address_space<workgroup>>",
  ({ shape, elementType, memorySpace }) =>
    shape.length === 1 &&
    shape[0] === DYNAMIC &&
    elementType === i8 &&
    memorySpace === AddressSpace.encode("workgroup"),
);

export const DynamicSharedMemory = defineOp("gpu.dynamic_shared_memory", {
  summary: "The workgroup memory whose size the launch gives.",
  results: { resultMemref: SharedBytes },
  traits: [Pure],
  format: "attr-dict `:` type($resultMemref)",
});

export const Printf = defineOp("gpu.printf", {
  summary: "Prints from an invocation, as C's printf does.",
  operands: { args: variadic(anyOf(AnyInteger, indexType, AnyFloat)) },
  attributes: { format: Text },
  format: "$format attr-dict (`,` $args^ `:` type($args))?",
  effects: () => [writes()],
});
