import {
  type AffineMap,
  AffineMapValue,
  AnyMemRef,
  AnyVector,
  Bool,
  confined,
  count,
  defineInterface,
  defineOp,
  derivedType,
  I32,
  indexType,
  type MemRefType,
  type Operation,
  type OpInterface,
  type OpParser,
  type OpPrinter,
  reads,
  type Type,
  typeVariable,
  type Value,
  type VectorType,
  variadic,
  where,
  writes,
} from "@terrace-ir/ir-core";
import { parseSubscripts, printSubscripts, verifyAffineOperands, verifyInputCount } from "./operand-syntax.ts";
import type { ValueMap } from "./value-map.ts";

export interface AffineAccess {
  readonly operation: Operation;
  readonly memref: Value<MemRefType>;
  readonly subscripts: ValueMap;
  readonly isWrite: boolean;
  /** What is loaded or stored: an element, or a vector of those that start at the subscripts. */
  readonly value: Value;
  /** Makes the op access another place. */
  redirect(memref: Value, subscripts: ValueMap): void;
}

/** An op that loads or stores at affine subscripts. */
export const MemoryAccess: OpInterface<AffineAccess> = defineInterface("MemoryAccess");

/** The fields that all subscripted ops have. */
interface Subscripted {
  readonly operation: Operation;
  readonly memref: Value<MemRefType>;
  readonly indices: readonly Value[];
  readonly map: AffineMap;
}

function accessModel({ operation, memref, indices, map }: Subscripted, value: Value, isWrite: boolean): AffineAccess {
  return {
    operation,
    memref,
    subscripts: { map, operands: indices },
    isWrite,
    value,
    redirect: (memref, { map, operands }) => operation.definition.update(operation, { memref, map, indices: operands }),
  };
}

/** @internal */
export function verifySubscripts(op: Operation, { type }: Value<MemRefType>, { map, operands }: ValueMap): void {
  if (map.results.length !== type.rank) {
    throw op.error(`expects ${count(type.rank, "index", "indices")} for ${type}, got ${map.results.length}`);
  }
  verifyInputCount(op, map, operands);
  verifyAffineOperands(op, operands.length, operands);
}

function verifyPlace({ operation, memref, map, indices }: Subscripted): void {
  verifySubscripts(operation, memref, { map, operands: indices });
}

function verifyVectorPlace(view: Subscripted, vector: VectorType): void {
  verifyPlace(view);
  if (vector.elementType !== view.memref.type.elementType) {
    throw view.operation.error(`expects ${vector} to have the element type of ${view.memref.type}`);
  }
}

/** `%m[%i] {attributes} : memref<8xf32>`, with whatever `between` reads after the subscripts. */
function parsePlace<Extra>(p: OpParser, between: () => Extra) {
  const name = p.operand();
  const { map, operands } = parseSubscripts(p);
  const extra = between();
  const attributes = p.optionalAttributes();
  p.expect(":");
  const type = p.typeOf(AnyMemRef);
  return { type, fields: { ...extra, memref: p.resolve(name, type), map, indices: operands, attributes } };
}

function printPlace(p: OpPrinter, { operation, memref, map, indices }: Subscripted, between = ""): string {
  const attributes = p.optionalDictionary(operation.discardableAttributes);
  return `${printSubscripts(p, memref, { map, operands: indices })}${between}${attributes} : ${p.type(memref.type)}`;
}

const nothing = () => ({});

function parseStored(p: OpParser, typeOf: (memref: MemRefType) => Type) {
  const name = p.operand();
  p.expect(",");
  const { type, fields } = parsePlace(p, nothing);
  return { ...fields, value: p.resolve(name, typeOf(type)) };
}

function parseVectorType(p: OpParser): Type {
  p.expect(",");
  return p.type();
}

const M = typeVariable(AnyMemRef);
const Element = derivedType(M, "the memref's element type", (memref) => memref.elementType);
const RankedVector = where(AnyVector, "a vector with at least one dimension", (vector) => vector.rank > 0);
const place = { memref: M, indices: variadic(indexType) };

export const Load = defineOp("affine.load", {
  summary: "Reads the element of a memref at affine subscripts.",
  operands: place,
  results: { result: Element },
  attributes: { map: AffineMapValue },
  parse: (p) => parsePlace(p, nothing).fields,
  print: (view, p) => ` ${printPlace(p, view)}`,
  verify: verifyPlace,
  effects: ({ memref }) => [reads(memref)],
  interfaces: (implement) => [implement(MemoryAccess, (view) => accessModel(view, view.result, false))],
});

export const Store = defineOp("affine.store", {
  summary: "Writes the element of a memref at affine subscripts.",
  operands: { value: Element, ...place },
  attributes: { map: AffineMapValue },
  parse: (p) => parseStored(p, (memref) => memref.elementType),
  print: (view, p) => ` ${p.value(view.value)}, ${printPlace(p, view)}`,
  verify: verifyPlace,
  effects: ({ memref }) => [writes(memref)],
  interfaces: (implement) => [implement(MemoryAccess, (view) => accessModel(view, view.value, true))],
});

export const VectorLoad = defineOp("affine.vector_load", {
  summary: "Reads the vector that starts at affine subscripts of a memref.",
  operands: place,
  results: { result: RankedVector },
  attributes: { map: AffineMapValue },
  parse: (p) => ({ ...parsePlace(p, nothing).fields, result: parseVectorType(p) }),
  print: (view, p) => ` ${printPlace(p, view)}, ${p.type(view.result.type)}`,
  verify: (view) => verifyVectorPlace(view, view.result.type),
  effects: ({ memref }) => [reads(memref)],
  interfaces: (implement) => [implement(MemoryAccess, (view) => accessModel(view, view.result, false))],
});

export const VectorStore = defineOp("affine.vector_store", {
  summary: "Writes a vector that starts at affine subscripts of a memref.",
  operands: { value: RankedVector, ...place },
  attributes: { map: AffineMapValue },
  parse: (p) => parseStored(p, () => parseVectorType(p)),
  print: (view, p) => ` ${p.value(view.value)}, ${printPlace(p, view)}, ${p.type(view.value.type)}`,
  verify: (view) => verifyVectorPlace(view, view.value.type),
  effects: ({ memref }) => [writes(memref)],
  interfaces: (implement) => [implement(MemoryAccess, (view) => accessModel(view, view.value, true))],
});

/** `, yes` or `, no`, as whether it is the first. */
function parseEither(p: OpParser, yes: string, no: string): boolean {
  p.expect(",");
  if (!p.at(yes) && !p.at(no)) throw p.expected(`'${yes}' or '${no}'`);
  return p.advance() === yes;
}

export const Prefetch = defineOp("affine.prefetch", {
  summary: "Hints that the element of a memref at affine subscripts will be used soon.",
  operands: place,
  attributes: {
    isWrite: Bool,
    localityHint: confined(I32, "an i32 from 0 to 3", (hint) => hint >= 0 && hint <= 3),
    isDataCache: Bool,
    map: AffineMapValue,
  },
  parse: (p) =>
    parsePlace(p, () => {
      const isWrite = parseEither(p, "write", "read");
      p.expect(",");
      p.expect("locality");
      const localityHint = p.enclosed("<", ">", () => p.integer());
      return { isWrite, localityHint, isDataCache: parseEither(p, "data", "instr") };
    }).fields,
  print(view, p) {
    const { isWrite, localityHint, isDataCache } = view;
    const hints = `, ${isWrite ? "write" : "read"}, locality<${localityHint}>, ${isDataCache ? "data" : "instr"}`;
    return ` ${printPlace(p, view, hints)}`;
  },
  verify: verifyPlace,
});
