import { NamedStorage } from "@terrace-ir/dialect-affine/analysis";
import { llvm } from "@terrace-ir/dialect-std";
import {
  AnyMemRef,
  defineOp,
  indexType,
  type Operation,
  optional,
  Pure,
  StringAttr,
  Text,
  variadic,
} from "@terrace-ir/ir-core";

/** Memory that Fortran's rules keep apart from other memory of the same procedure. */
export interface Variable {
  /** Tells one stretch of memory from all others. */
  readonly object: string;
  /** The components that lead to a part of it, each followed by a dot. */
  readonly members: string;
}

/** Whether two variables may share memory. An undefined one may be any. */
export function mayOverlap(a: Variable | undefined, b: Variable | undefined): boolean {
  return !a || !b || (a.object === b.object && (a.members.startsWith(b.members) || b.members.startsWith(a.members)));
}

function variableShown(op: Operation): Variable | undefined {
  const [object, members] = [op.attribute("object"), op.attribute("members")];
  const isNamed = op.name === "fir.view" && object instanceof StringAttr && members instanceof StringAttr;
  return isNamed ? { object: object.value, members: members.value } : undefined;
}

export const View = defineOp("fir.view", {
  summary: "Terrace's own op: shows a Fortran variable as a memref, with the dimensions reversed.",
  operands: { address: llvm.ptr, sizes: variadic(indexType), strides: variadic(indexType) },
  results: { result: AnyMemRef },
  attributes: { object: optional(Text), members: optional(Text) },
  traits: [Pure],
  format: "$address `[` $sizes `]` `[` $strides `]` attr-dict `:` type($result)",
  verify({ sizes, strides, result: { type } }, op) {
    if (sizes.length !== type.rank || strides.length !== type.rank)
      throw op.error(`expects a size and a stride for each dimension of ${type}`);
  },
  interfaces: (implement) => [
    implement(NamedStorage, ({ operation }) => ({
      isApartFrom: (other) => !mayOverlap(variableShown(operation), variableShown(other)),
    })),
  ],
});
