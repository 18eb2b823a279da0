import {
  type AffineMap,
  AffineMapValue,
  AnyDictionary,
  AnyType,
  ArrayAttr,
  type Attribute,
  arrayOf,
  count,
  defineOp,
  elementTypeOf,
  IntegerType,
  i1,
  type NamedAttribute,
  type Operation,
  type OpParser,
  Pure,
  parseValue,
  StringAttr,
  type Type,
  typeVariable,
  type Value,
  VectorType,
  withDefault,
} from "@terrace-ir/ir-core";
import { ITERATOR_TYPES, IteratorType, Kind, verifyKind } from "./attributes.ts";
import { Maskable } from "./mask-ops.ts";
import { expectSameElements, NonZeroRank, shapeOf } from "./shapes.ts";

interface Contracted {
  readonly lhs: Value<VectorType>;
  readonly rhs: Value<VectorType>;
  readonly indexing_maps: readonly AffineMap[];
  readonly iterator_types: readonly string[];
}

/** For `lhs`, `rhs` and `acc`: the iterator that runs along each dimension. */
export function contractionDims({ indexing_maps }: Contracted): number[][] {
  return indexing_maps.map((map) => map.projectedDims ?? []);
}

/** The iteration space of a contraction, as the type of a mask over it. */
export function iterationSpace(view: Contracted): VectorType {
  const [left, right] = contractionDims(view);
  const [dims, lhs, rhs] = [[...left, ...right], view.lhs.type, view.rhs.type];
  const [sizes, scalable] = [lhs.shape.concat(rhs.shape), lhs.scalable.concat(rhs.scalable)];
  const positions = view.iterator_types.map((_, iterator) => dims.indexOf(iterator));
  return VectorType.get(
    positions.map((position) => sizes[position]),
    i1,
    positions.map((position) => scalable[position]),
  );
}

function verifyMaps(op: Operation, view: Contracted, types: readonly Type[]): void {
  const { indexing_maps: maps, iterator_types: iterators } = view;
  if (maps.length !== 3) throw op.error(`expects 3 indexing maps, got ${maps.length}`);
  for (const [i, map] of maps.entries()) {
    const rank = shapeOf(types[i]).length;
    if (map.dimCount !== iterators.length || map.projectedDims?.length !== rank) {
      const wanted = `${rank} of the ${count(iterators.length, "iterator")}, each once`;
      throw op.error(`expects indexing map #${i} to pick ${wanted}, got ${map}`);
    }
  }
  const dims = contractionDims(view);
  const [left, right, kept] = dims;
  const unused = iterators.findIndex((_, d) => !left.includes(d) && !right.includes(d));
  if (unused >= 0) throw op.error(`expects d${unused} to index 'lhs' or 'rhs'`);
  const isContracted = (d: number): boolean => iterators[d] === "reduction" && left.includes(d) && right.includes(d);
  if (!left.some(isContracted)) throw op.error("expects a reduction along a dimension of both 'lhs' and 'rhs'");
  const isTotal = iterators.every((_, d) => isContracted(d));
  if (isTotal ? types[2] instanceof VectorType : kept.length === 0) {
    throw op.error(`expects its accumulator to be a ${isTotal ? "scalar" : "vector"}, got ${types[2]}`);
  }
  const space = iterationSpace(view);
  for (const [i, type] of types.entries()) {
    const expected = dims[i].map((d) => space.shape[d]);
    if (shapeOf(type).some((size, d) => size !== expected[d])) {
      throw op.error(`expects operand #${i} to have the shape ${expected.join("x")} by its map, got ${type}`);
    }
  }
}

/** The custom syntax spells iterator types as strings. */
function decodeIterators(p: OpParser, list: Attribute): Attribute {
  if (!(list instanceof ArrayAttr)) return list;
  const decode = (each: Attribute): Attribute => {
    const name = ITERATOR_TYPES.find((name) => each === StringAttr.get(name));
    if (!name) throw p.opError(`expects each iterator type to be "parallel" or "reduction", got ${each}`);
    return IteratorType.encode(name);
  };
  return ArrayAttr.get(list.elements.map(decode));
}

const Accumulator = typeVariable(AnyType);

export const Contraction = defineOp("vector.contract", {
  summary: "Sums products along some dimensions, as a matrix product does, into an accumulator.",
  operands: { lhs: NonZeroRank, rhs: NonZeroRank, acc: Accumulator },
  attributes: {
    indexing_maps: arrayOf(AffineMapValue),
    iterator_types: arrayOf(IteratorType),
    kind: withDefault(Kind, "add"),
  },
  results: { result: Accumulator },
  traits: [Pure],
  parse(p) {
    const { entries } = parseValue(AnyDictionary, p);
    const names = p.operands();
    const attributes = [...entries, ...p.optionalAttributes()].map(
      ({ name, value }): NamedAttribute => ({
        name,
        value: name === "iterator_types" ? decodeIterators(p, value) : value,
      }),
    );
    p.expect(":");
    const types = p.types();
    p.expect("into");
    const result = p.type();
    if (names.length !== 3) throw p.opError(`expects 3 operands, got ${names.length}`);
    const [lhs, rhs, acc] = p.resolveAll(names, [...types, result]);
    return { lhs, rhs, acc, result, attributes };
  },
  print({ operation, lhs, rhs, result, indexing_maps, iterator_types, kind }, p) {
    const traits = p.dictionary([
      { name: "indexing_maps", value: arrayOf(AffineMapValue).encode(indexing_maps) },
      { name: "iterator_types", value: ArrayAttr.get(iterator_types.map((name) => StringAttr.get(name))) },
      { name: "kind", value: Kind.encode(kind) },
    ]);
    const operands = `${p.values(operation.operands)}${p.optionalDictionary(operation.discardableAttributes)}`;
    return ` ${traits} ${operands} : ${p.typesOf([lhs, rhs])} into ${p.type(result.type)}`;
  },
  verify(view, op) {
    const { lhs, rhs, acc, kind } = view;
    const element = lhs.type.elementType;
    expectSameElements(op, lhs.type, rhs.type);
    if (element instanceof IntegerType && element.signedness !== "signless") {
      throw op.error(`expects signless integers, got ${element}`);
    }
    verifyMaps(op, view, [lhs.type, rhs.type, acc.type]);
    verifyKind(op, kind, acc.type instanceof VectorType ? elementTypeOf(acc.type) : acc.type);
  },
  interfaces: (implement) => [implement(Maskable, (view) => ({ maskType: iterationSpace(view) }))],
});
