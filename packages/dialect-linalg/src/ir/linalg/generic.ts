import {
  type AffineMap,
  AnyType,
  ArrayAttr,
  arrayOf,
  confined,
  count,
  DictionaryAttr,
  defineEnumAttribute,
  defineOp,
  enumeration,
  I64,
  IntegerAttr,
  indexType,
  type NamedAttribute,
  NoMemoryEffects,
  type Operation,
  type OpParser,
  optional,
  Pure,
  ReturnLike,
  StringAttr,
  Text,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import {
  type IteratorType,
  loopExtents,
  Structured,
  shapeOf,
  structuredBehaviour,
  structuredFields,
} from "./structured.ts";
import { AffineMaps, parseOperands, printOperands } from "./syntax.ts";

const ITERATOR_TYPES = ["parallel", "reduction"] as const;

export const IteratorTypeAttr = defineEnumAttribute("linalg.iterator_type", {
  summary: "Whether a loop's iterations are independent, or combine into one element.",
  values: enumeration(ITERATOR_TYPES),
});

/** The attributes that stand before the operands. */
const TRAITS = ["doc", "indexing_maps", "iterator_types", "library_call"];

/** The custom form spells iterator types as strings. */
function parseTraits(p: OpParser): NamedAttribute[] {
  const traits = p.attribute();
  if (!(traits instanceof DictionaryAttr)) throw p.opError(`expects a dictionary of attributes, got ${traits}`);
  const spelled = traits.get("iterator_types");
  if (!(spelled instanceof ArrayAttr)) throw p.opError("needs an array 'iterator_types'");
  const iterators = spelled.elements.map((element) => {
    const name = ITERATOR_TYPES.find((each) => element instanceof StringAttr && each === element.value);
    if (!name) throw p.opError(`expects each iterator type to be "parallel" or "reduction", got ${element}`);
    return IteratorTypeAttr.encode(name);
  });
  return [...traits.entries, { name: "iterator_types", value: ArrayAttr.get(iterators) }];
}

interface Nest {
  readonly operation: Operation;
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
  readonly indexing_maps: readonly AffineMap[];
  readonly iterator_types: readonly IteratorType[];
}

export const Generic = defineOp("linalg.generic", {
  summary: "A perfect loop nest, given by the subscripts of its operands and the body of its innermost loop.",
  ...structuredFields,
  attributes: {
    indexing_maps: AffineMaps,
    iterator_types: arrayOf(IteratorTypeAttr),
    doc: optional(Text),
    library_call: optional(Text),
  },
  parse(p) {
    const traits = parseTraits(p);
    const { inputs, outputs, attributes } = parseOperands(p);
    const others = p.eat("attrs") && p.expect("=") ? p.dictionary() : [];
    const region = p.region();
    const result_tensors = p.optionalArrow();
    return { inputs, outputs, region, result_tensors, attributes: [...traits, ...attributes, ...others] };
  },
  print({ operation, inputs, outputs, iterator_types, region }, p) {
    const iterators = ArrayAttr.get(iterator_types.map((name) => StringAttr.get(name)));
    const traits = operation.attributes
      .filter(({ name }) => TRAITS.includes(name))
      .map(({ name, value }) => ({ name, value: name === "iterator_types" ? iterators : value }));
    const head = ` ${p.dictionary(traits)}${printOperands(p, inputs, outputs)}`;
    const others = p.attributes(operation, TRAITS);
    return `${head}${others && ` attrs = ${others}`} ${p.region(region)}${p.optionalArrow(operation.resultTypes)}`;
  },
  argumentNames: ({ inputs, outputs }) => [...inputs.map(() => "in"), ...outputs.map(() => "out")],
  ...structuredBehaviour(({ inputs, outputs, indexing_maps, iterator_types }: Nest) => ({
    inputs,
    inits: outputs,
    indexingMaps: indexing_maps,
    iteratorTypes: iterator_types,
  })),
});

export const Yield = defineOp("linalg.yield", {
  summary: "Ends the body of a structured op with the new element of each init.",
  operands: { values: variadic(AnyType) },
  traits: [Pure, ReturnLike],
  parse(p) {
    const names = p.operands();
    const attributes = p.optionalAttributes();
    return { attributes, values: names.length > 0 && p.expect(":") ? p.resolveAll(names, p.types()) : [] };
  },
  print: ({ values, operation }, p) =>
    values.length > 0
      ? ` ${p.values(values)}${p.attributes(operation)} : ${p.typesOf(values)}`
      : p.attributes(operation),
  verify(_, op) {
    if (!Structured.match(op.parentOp)) throw op.error("must stand directly inside a structured op");
  },
});

export const Index = defineOp("linalg.index", {
  summary: "The current iteration of one loop of the structured op around it.",
  results: { result: indexType },
  attributes: { dim: confined(I64, "a loop's number, from 0", (loop) => loop >= 0) },
  // Not `Pure`: it has no operands, yet it changes with the loop, so it is no affine symbol and cannot be hoisted.
  traits: [NoMemoryEffects],
  format: "$dim attr-dict `:` type($result)",
  verify({ dim }, op) {
    const loops = Structured.match(op.parentOp)?.iteratorTypes.length;
    if (loops === undefined) throw op.error("must stand directly inside a structured op");
    if (dim >= loops) throw op.error(`asks for loop ${dim}, but the op around it has ${count(loops, "loop")}`);
  },
  fold({ dim, operation }) {
    const parent = Structured.match(operation.parentOp);
    const runsOnce = parent && loopExtents(parent)[dim].some((each) => shapeOf(each.operand)[each.dimension] === 1);
    return runsOnce ? IntegerAttr.get(indexType, 0) : undefined;
  },
});
