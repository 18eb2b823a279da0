// How a kernel's arguments travel: each memref as a buffer and the parts of its shape that its type leaves open, and all
// else as scalars.

import { memref } from "@terrace-ir/dialect-std";
import { type Builder, DYNAMIC, indexType, MemRefType, TerraceError, type Type, type Value } from "@terrace-ir/ir-core";
import type { Draft } from "./draft.ts";
import { assemble, scalarTypes, takeApart } from "./scalars.ts";

/** The offset, sizes and strides that a type states. */
function statedShape(b: Builder, type: MemRefType): number[] {
  const { strided } = type;
  if (!strided) throw new TerraceError(`a kernel cannot take ${type}, whose layout has no strides`, b.location);
  return [strided.offset, ...type.shape, ...strided.strides];
}

/** The host's side: the scalars that stand for an argument. */
export function passArgument(b: Builder, argument: Value): readonly Value[] {
  if (!argument.is(MemRefType)) return takeApart(b, argument);
  const stated = statedShape(b, argument.type);
  if (!stated.includes(DYNAMIC)) return [];
  const { offset, sizes, strides } = b.create(memref.ExtractStridedMetadata, { source: argument });
  return [offset, ...sizes, ...strides].filter((_, i) => stated[i] === DYNAMIC);
}

/** The kernel's side. */
export function receiveArgument(b: Builder, draft: Draft, type: Type): Value {
  if (!(type instanceof MemRefType))
    return assemble(
      b,
      type,
      scalarTypes(type).map((each) => draft.addParameter(b, each)),
    );
  const shape = statedShape(b, type).map((part) => (part === DYNAMIC ? draft.addParameter(b, indexType) : part));
  return draft.view(b, type, { space: "global", length: undefined }, shape);
}
