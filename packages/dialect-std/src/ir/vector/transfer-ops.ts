import {
  AffineMap,
  AffineMapAttr,
  AffineMapValue,
  AnyMemRef,
  AnyTensor,
  AnyType,
  AnyVector,
  affineConstant,
  affineDims,
  anyOf,
  arrayOf,
  Bool,
  ConditionallySpeculatable,
  count,
  defineOp,
  elementTypeOf,
  i1,
  indexType,
  type NamedAttribute,
  type OperandName,
  type Operation,
  type OpParser,
  type OpPrinter,
  optional,
  type RankedType,
  reads,
  TensorType,
  type Value,
  VectorType,
  variadic,
  writes,
} from "@terrace-ir/ir-core";
import { verifyIndices } from "../shaping/indices.ts";
import { Maskable } from "./mask-ops.ts";
import { accessEffects, verifyWritten } from "./memory-ops.ts";
import { AnyMask, expectType, pickDims, range, shapeOf } from "./shapes.ts";
import { rowBits } from "./shuffle-ops.ts";

/** What a read and a write have in common. */
export interface Transfer {
  readonly operation: Operation;
  readonly base: Value<RankedType>;
  readonly indices: readonly Value[];
  readonly permutation_map: AffineMap;
  readonly mask: Value | undefined;
  readonly in_bounds: readonly boolean[];
}

/** The default map, which runs along the last dimensions. Nothing if there are too few of them. */
export function minorIdentity(base: RankedType, vector: VectorType): AffineMap | undefined {
  const rank = vector.rank - shapeOf(base.elementType).length;
  return rank < 0 || rank > base.rank ? undefined : AffineMap.get(base.rank, 0, affineDims(rank, base.rank - rank));
}

/** For each dimension of the vector, the base's dimension that it runs along. Nothing where it repeats an element. */
export function transferDims(map: AffineMap): (number | undefined)[] {
  return map.results.map((result) => (result.kind === "dim" ? result.position : undefined));
}

/** The vector's dimensions that a mask has: those that run along the base, in the base's order. */
export function maskDims(map: AffineMap): number[] {
  const dims = transferDims(map);
  return range(map.dimCount).flatMap((d) => (dims.includes(d) ? dims.indexOf(d) : []));
}

function maskType(map: AffineMap, vector: VectorType): VectorType {
  const dims = maskDims(map);
  return dims.length > 0 ? pickDims(vector, dims, i1) : VectorType.get([1], i1);
}

function mapFault(map: AffineMap, base: RankedType, vector: VectorType): string | undefined {
  const rank = vector.rank - shapeOf(base.elementType).length;
  if (rank < 0) return `expects a vector of at least the rank of ${base.elementType}, got ${vector}`;
  if (map.symbolCount > 0 || map.dimCount !== base.rank || map.results.length !== rank) {
    return `expects a permutation map from ${count(base.rank, "dimension")} to ${rank}, got ${map}`;
  }
  const moving = map.results.filter((result) => result !== affineConstant(0));
  if (map.withResults(moving).projectedDims) return undefined;
  return `expects each result of its permutation map to be 0 or a dimension of its own, got ${map}`;
}

function verifyTransfer(op: Operation, transfer: Transfer, vector: VectorType): void {
  const { base, indices, permutation_map: map, mask, in_bounds } = transfer;
  const element = base.type.elementType;
  verifyIndices(op, base, indices);
  const fault = mapFault(map, base.type, vector);
  if (fault) throw op.error(fault);
  const unit = element instanceof VectorType ? element : VectorType.get([], element);
  if (rowBits(vector) % rowBits(unit) !== 0) {
    throw op.error(`expects the last dimension of ${vector} to hold a whole number of ${element}`);
  }
  if (mask && element instanceof VectorType) throw op.error("takes no mask when the elements are vectors");
  if (mask) expectType(op, "a mask", mask.type, maskType(map, vector));
  if (in_bounds.length !== map.results.length) {
    throw op.error(
      `expects 'in_bounds' to have ${count(map.results.length, "entry", "entries")}, got ${in_bounds.length}`,
    );
  }
}

const Base = anyOf(AnyMemRef, AnyTensor);
const Booleans = arrayOf(Bool);
const attributes = { permutation_map: AffineMapValue, in_bounds: Booleans };

/** Resolves what both transfers spell, and fills in the attributes that they may leave out. */
function resolveTransfer(
  p: OpParser,
  parsed: { base: OperandName; indices: OperandName[]; mask: OperandName | undefined; attributes: NamedAttribute[] },
  base: RankedType,
  vector: VectorType,
) {
  const { attributes } = parsed;
  const find = (name: string) => attributes.find((each) => each.name === name)?.value;
  const given = find("permutation_map");
  if (given && !(given instanceof AffineMapAttr)) throw p.opError(`expects an affine map to permute by, got ${given}`);
  const map = given?.map ?? minorIdentity(base, vector);
  if (!map) throw p.opError(`needs a permutation map between ${base} and ${vector}`);
  const fault = mapFault(map, base, vector);
  if (fault) throw p.opError(fault);
  return {
    attributes,
    base: p.resolve(parsed.base, base),
    indices: p.resolveAll(parsed.indices, indexType),
    mask: parsed.mask && p.resolve(parsed.mask, maskType(map, vector)),
    permutation_map: map,
    in_bounds: find("in_bounds") ? undefined : map.results.map(() => false),
  };
}

function parseTail(p: OpParser): { mask: OperandName | undefined; attributes: NamedAttribute[] } {
  const tail = { mask: p.eat(",") ? p.operand() : undefined, attributes: p.optionalAttributes() };
  p.expect(":");
  return tail;
}

function printTail(p: OpPrinter, { operation, mask, permutation_map: map, in_bounds }: Transfer): string {
  const { dimCount, results } = map;
  const isMinorIdentity = results.every(
    (each, i) => each.kind === "dim" && each.position === dimCount - results.length + i,
  );
  const implied = [isMinorIdentity ? "permutation_map" : "", in_bounds.includes(true) ? "" : "in_bounds"];
  return `${mask ? `, ${p.value(mask)}` : ""}${p.attributes(operation, implied)}`;
}

export const TransferRead = defineOp("vector.transfer_read", {
  summary: "Reads a block of a memref or tensor along any dimensions, with padding outside it and its mask.",
  operands: { base: Base, indices: variadic(indexType), padding: AnyType, mask: optional(AnyMask) },
  attributes,
  results: { vector: AnyVector },
  parse(p) {
    const [base, indices] = [p.operand(), p.operands("[", "]")];
    p.expect(",");
    const [padding, tail, baseType] = [p.operand(), parseTail(p), p.typeOf(Base)];
    p.expect(",");
    const vector = p.typeOf(AnyVector);
    const fields = resolveTransfer(p, { base, indices, ...tail }, baseType, vector);
    return { ...fields, padding: p.resolve(padding, baseType.elementType), vector };
  },
  print(view, p) {
    const { base, indices, padding, vector } = view;
    const operands = `${p.value(base)}[${p.values(indices)}], ${p.value(padding)}`;
    return ` ${operands}${printTail(p, view)} : ${p.typesOf([base, vector])}`;
  },
  verify(view, op) {
    verifyTransfer(op, view, view.vector.type);
    expectType(op, "a padding", view.padding.type, elementTypeOf(view.base.type));
  },
  effects: ({ base }) => accessEffects(reads, base),
  interfaces: (implement) => [
    implement(Maskable, (op) => ({ maskType: maskType(op.permutation_map, op.vector.type), takesPassthru: true })),
    implement(ConditionallySpeculatable, ({ base }) => base.type instanceof TensorType),
  ],
});

export const TransferWrite = defineOp("vector.transfer_write", {
  summary: "Writes a block of a memref or tensor along any dimensions, but not outside it or its mask.",
  operands: { valueToStore: AnyVector, base: Base, indices: variadic(indexType), mask: optional(AnyMask) },
  attributes,
  results: { result: optional(AnyTensor) },
  parse(p) {
    const value = p.operand();
    p.expect(",");
    const [base, indices, tail, vector] = [p.operand(), p.operands("[", "]"), parseTail(p), p.typeOf(AnyVector)];
    p.expect(",");
    const baseType = p.typeOf(Base);
    const fields = resolveTransfer(p, { base, indices, ...tail }, baseType, vector);
    const result = baseType instanceof TensorType ? baseType : undefined;
    return { ...fields, valueToStore: p.resolve(value, vector), result };
  },
  print(view, p) {
    const { valueToStore, base, indices } = view;
    const operands = `${p.values([valueToStore, base])}[${p.values(indices)}]`;
    return ` ${operands}${printTail(p, view)} : ${p.typesOf([valueToStore, base])}`;
  },
  verify(view, op) {
    verifyTransfer(op, view, view.valueToStore.type);
    if (transferDims(view.permutation_map).includes(undefined)) throw op.error("cannot broadcast: its map has a 0");
    verifyWritten(op, view.base.type, view.result);
  },
  effects: ({ base }) => accessEffects(writes, base),
  interfaces: (implement) => [
    implement(Maskable, (op) => ({ maskType: maskType(op.permutation_map, op.valueToStore.type) })),
    implement(ConditionallySpeculatable, ({ base }) => base.type instanceof TensorType),
  ],
});
