import { arith, memref, scf, vector } from "@terrace-ir/dialect-std";
import { callRuntime, sizeOf, stringConstant, trap } from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  MemRefType,
  type Operation,
  type Region,
  resolveLocation,
  type Type,
  type Value,
  ViewLike,
  walk,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { ACCESS_KINDS, type AccessKind } from "../../runtime/access-kinds.ts";
import { noteAccess, noteBarrier } from "../../runtime/functions.ts";
import type { Mask, Workgroup } from "./workgroup.ts";

/** Traps unless all invocations have come, and otherwise orders all accesses so far before those that follow. */
export function checkBarrier(b: Builder, workgroup: Workgroup, mask: Mask): void {
  const { host, invocations } = workgroup;
  const arrived = mask && workgroup.count(b, mask);
  if (arrived) {
    scf.ifThen(b, arith.cmpi(b, "ne", arrived, invocations), (inner) =>
      trap(inner, host, "only {0} of the workgroup's {1} invocations reach this barrier", [arrived, invocations]),
    );
  }
  callRuntime(b, host, noteBarrier, []);
}

interface Access {
  readonly kind: AccessKind;
  readonly memref: Value;
  readonly indices: readonly Value[];
  readonly type: Type;
}

function accessOf(op: Operation): Access | undefined {
  const [read, written] = [memref.Load.match(op), memref.Store.match(op)];
  const scalar = read ?? written ?? memref.AtomicRMW.match(op) ?? memref.GenericAtomicRMW.match(op);
  if (scalar) {
    const { memref: buffer, indices } = scalar;
    return {
      kind: read ? "read" : written ? "write" : "atomic",
      memref: buffer,
      indices,
      type: buffer.type.elementType,
    };
  }
  const [load, store] = [vector.Load.match(op), vector.Store.match(op)];
  if (load) return { kind: "read", memref: load.base, indices: load.indices, type: load.result.type };
  return store && { kind: "write", memref: store.base, indices: store.indices, type: store.valueToStore.type };
}

function addressOf(b: Builder, source: Value<MemRefType>, indices: readonly Value[]): Value {
  const { offset, strides } = b.create(memref.ExtractStridedMetadata, { source });
  const element = indices.reduce((sum, index, d) => arith.addi(b, sum, arith.muli(b, index, strides[d])), offset);
  const bytes = arith.muli(b, element, arith.index(b, sizeOf(source.type.elementType)));
  return arith.addi(b, b.value(memref.ExtractAlignedPointerAsIndex, { source }), bytes);
}

/** Reports each load, store and atomic update of workgroup memory to the race detector. */
export function checkAccesses(kernel: Region, { host }: Workgroup, buffers: ReadonlySet<Value>): void {
  const isShared = (value: Value): boolean => {
    const source = ViewLike.match(value.definingOp)?.source;
    return (
      gpu.addressSpaceOf(value.type) === "workgroup" || buffers.has(value) || (source !== undefined && isShared(source))
    );
  };
  walk(kernel, (op) => {
    const access = accessOf(op);
    if (!access?.memref.is(MemRefType) || !access.memref.type.strided || !isShared(access.memref)) return;
    const b = Builder.before(op);
    const site = resolveLocation(op.location);
    callRuntime(b, host, noteAccess, [
      addressOf(b, access.memref, access.indices),
      arith.index(b, sizeOf(access.type)),
      arith.index(b, ACCESS_KINDS.indexOf(access.kind)),
      kernel.entry.arguments[3],
      stringConstant(b, host, site ? `${site.file}:${site.line}:${site.column}` : "an unknown place"),
    ]);
  });
}
