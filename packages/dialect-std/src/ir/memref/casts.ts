import {
  AnyMemRef,
  confined,
  defineOp,
  I32,
  MemRefType,
  Pure,
  sameItems,
  typesOf,
  typeVariable,
  ViewLike,
  variadic,
} from "@terrace-ir/ir-core";
import { isPowerOfTwo, RankedOrUnranked, verifySameElements } from "./constraints.ts";
import { canCast } from "./layouts.ts";

const CAST_FORMAT = "$source attr-dict `:` type($source) `to` type($dest)";

export const Cast = defineOp("memref.cast", {
  summary: "States more or less of a memref's rank, sizes and layout.",
  operands: { source: RankedOrUnranked },
  results: { dest: RankedOrUnranked },
  traits: [Pure],
  format: CAST_FORMAT,
  resultNames: "cast",
  verify({ source, dest }, op) {
    if (!canCast(source.type, dest.type)) throw op.error(`cannot cast ${source.type} to ${dest.type}`);
  },
  fold({ source, dest, operation }) {
    const inner = source.definingOp?.definition === operation.definition ? source.definingOp.operand(0) : undefined;
    return [source, inner].find((value) => value?.type === dest.type);
  },
  interfaces: (implement) => [implement(ViewLike, ({ source, dest }) => ({ source, view: dest }))],
});

export const MemorySpaceCast = defineOp("memref.memory_space_cast", {
  summary: "Sees a memref in another memory space.",
  operands: { source: RankedOrUnranked },
  results: { dest: RankedOrUnranked },
  traits: [Pure],
  format: CAST_FORMAT,
  resultNames: "memspacecast",
  verify({ source: { type: from }, dest: { type: to } }, op) {
    verifySameElements(op, from, to);
    const agree =
      from instanceof MemRefType
        ? to instanceof MemRefType && from.layout === to.layout && sameItems(from.shape, to.shape)
        : !(to instanceof MemRefType);
    if (!agree) throw op.error(`changes only the memory space, so it cannot cast ${from} to ${to}`);
  },
  fold: ({ source, dest }) => (source.type === dest.type ? source : undefined),
  interfaces: (implement) => [implement(ViewLike, ({ source, dest }) => ({ source, view: dest }))],
});

const Same = typeVariable(AnyMemRef);

export const AssumeAlignment = defineOp("memref.assume_alignment", {
  summary: "Promises that a memref's buffer starts at a multiple of some bytes.",
  operands: { memref: Same },
  results: { result: Same },
  attributes: { alignment: confined(I32, "a power of two of type i32", isPowerOfTwo) },
  traits: [Pure],
  format: "$memref `,` $alignment attr-dict `:` type($memref)",
  resultNames: "assume_align",
  fold({ memref, operation }) {
    const inner = memref.definingOp;
    const repeats = inner?.definition === operation.definition;
    return repeats && inner.attribute("alignment") === operation.attribute("alignment") ? memref : undefined;
  },
  interfaces: (implement) => [implement(ViewLike, ({ memref, result }) => ({ source: memref, view: result }))],
});

export const DistinctObjects = defineOp("memref.distinct_objects", {
  summary: "Promises that no two of some memrefs overlap.",
  operands: { memrefs: variadic(AnyMemRef) },
  results: { results: variadic(AnyMemRef) },
  traits: [Pure],
  format: "$memrefs attr-dict `:` type($memrefs)",
  inferResultTypes: ({ memrefs }) => typesOf(memrefs),
  verify({ memrefs }, op) {
    if (memrefs.length === 0) throw op.error("expects at least one memref");
  },
});
