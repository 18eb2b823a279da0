import {
  DictionaryAttr,
  IntegerAttr,
  i64,
  MemRefType,
  type NamedAttribute,
  type Operation,
  type OpParser,
  type OpPrinter,
  type RegionArgument,
  type Value,
} from "@terrace-ir/ir-core";
import { AddressSpace } from "./attributes.ts";

/** The attribute that says how many of a kernel's buffers are the workgroup's. The others are private. */
export const WORKGROUP_COUNT = "workgroup_attributions";

/** The buffers that a kernel declares, as the last arguments of its body. */
export interface Attributions {
  readonly workgroup: readonly Value[];
  readonly private: readonly Value[];
}

export function workgroupCount(count: number): NamedAttribute {
  return { name: WORKGROUP_COUNT, value: IntegerAttr.get(i64, count) };
}

export function workgroupCountOf(op: Operation): number {
  const count = op.attribute(WORKGROUP_COUNT);
  return count instanceof IntegerAttr ? Number(count.value) : 0;
}

/** The attributions of an op whose body has `leading` other arguments. */
export function attributionsAfter(op: Operation, leading: number): Attributions {
  const buffers = op.regions[0].entry.arguments.slice(leading);
  return { workgroup: buffers.slice(0, workgroupCountOf(op)), private: buffers.slice(workgroupCountOf(op)) };
}

/** `workgroup(%a : memref<...> {attributes}, ...)`, or nothing. */
export function parseAttributions(
  p: OpParser,
  keyword: string,
): { args: RegionArgument[]; attributes?: DictionaryAttr[] } {
  const lists: NamedAttribute[][] = [];
  const args = p.eat(keyword) ? p.list("(", ")", () => p.argument((list) => lists.push(list))) : [];
  return {
    args,
    attributes: lists.some((list) => list.length > 0) ? lists.map((list) => DictionaryAttr.get(list)) : undefined,
  };
}

export function printAttributions(
  p: OpPrinter,
  keyword: string,
  buffers: readonly Value[],
  attributes?: readonly DictionaryAttr[],
): string {
  const texts = buffers.map(
    (buffer, i) => p.typedValues([buffer]) + p.optionalDictionary(attributes?.[i]?.entries ?? []),
  );
  return buffers.length > 0 ? ` ${keyword}(${texts.join(", ")})` : "";
}

export function verifyAttributions(op: Operation, leading: number): void {
  const needed = leading + workgroupCountOf(op);
  if (op.regions[0].isEmpty) throw op.error("expects a body");
  const { length } = op.regions[0].entry.arguments;
  if (length < needed || needed < leading)
    throw op.error(`expects its body to have at least ${needed} arguments, got ${length}`);
  const attributions = attributionsAfter(op, leading);
  for (const space of ["workgroup", "private"] as const) {
    for (const { type } of attributions[space]) {
      if (!(type instanceof MemRefType)) throw op.error(`expects its ${space} buffers to be memrefs, got ${type}`);
      if (type.memorySpace && AddressSpace.is(type.memorySpace) && AddressSpace.decode(type.memorySpace) !== space) {
        throw op.error(`expects its ${space} buffers in that address space, got ${type}`);
      }
    }
  }
}
