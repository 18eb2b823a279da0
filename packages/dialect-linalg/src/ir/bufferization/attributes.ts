import {
  AffineMapAttr,
  AnyDictionary,
  type Attribute,
  arrayOf,
  Bool,
  effectsOf,
  FunctionLike,
  type NamedAttribute,
  type Operation,
  StridedLayoutAttr,
  StringAttr,
} from "@terrace-ir/ir-core";

const ACCESSES = ["none", "read", "write", "read-write"];
const Dictionaries = arrayOf(AnyDictionary);

/** An attribute `bufferization.NAME` of a function's argument. */
export function argumentAttribute(op: Operation, index: number, name: string): Attribute | undefined {
  const all = op.attribute("arg_attrs");
  return all && Dictionaries.decode(all)[index]?.get(`bufferization.${name}`);
}

export function verifyArgumentAttribute(op: Operation, { name, value }: NamedAttribute): void {
  const expect = (holds: boolean, what: string): void => {
    if (!holds) throw op.error(`expects '${name}' to be ${what}, got ${value}`);
  };
  if (name === "bufferization.writable") {
    expect(Bool.is(value), "true or false");
    if (FunctionLike.match(op)?.body.isEmpty) throw op.error(`has no body, so it takes no '${name}'`);
  } else if (name === "bufferization.access") {
    expect(value instanceof StringAttr && ACCESSES.includes(value.value), `one of ${ACCESSES.join(", ")}`);
  } else if (name === "bufferization.buffer_layout") {
    expect(value instanceof AffineMapAttr || value instanceof StridedLayoutAttr, "a layout");
  } else throw op.error(`has the unknown argument attribute '${name}'`);
}

/** Marks an allocation that the program frees itself. */
export const MANUAL_DEALLOCATION = "bufferization.manual_deallocation";

export function verifyAttribute(op: Operation, { name }: NamedAttribute): void {
  if (name !== MANUAL_DEALLOCATION) throw op.error(`has the unknown attribute '${name}'`);
  if (effectsOf(op)?.some(({ kind }) => kind === "allocate" || kind === "free")) return;
  throw op.error(`neither allocates nor frees, so it takes no '${name}'`);
}
