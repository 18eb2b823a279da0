import {
  AffineMap,
  AnyMemRef,
  AnyTensor,
  anyOf,
  type Block,
  confined,
  DenseI64Array,
  defineOp,
  type NamedAttribute,
  type Operation,
  type OpParser,
  type OpPrinter,
  parseValue,
  type Region,
  sameItems,
  TensorType,
  type Type,
  typesOf,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { Yield } from "./generic.ts";
import { identity, payloadRegion } from "./payloads.ts";
import { iteratorsOf, payloadType, shapeOf, structuredBehaviour } from "./structured.ts";
import { type Operands, parseOperands, printOperands } from "./syntax.ts";

// map, reduce, transpose and broadcast. Their results are not spelled: they follow from the inits.

const Indexed = anyOf(AnyTensor, AnyMemRef);

interface Head extends Operands {
  readonly results: Type[];
  readonly list: readonly number[];
}

/** `ins(...) outs(...) name = [0, 1] {attributes}` */
function parseHead(p: OpParser, listName?: string): Head {
  const { inputs, outputs, attributes } = parseOperands(p);
  if (outputs.length === 0) throw p.opError("needs 'outs'");
  const list = listName && p.expect(listName) && p.expect("=") ? parseValue(DenseI64Array, p) : [];
  const results = typesOf(outputs).filter((type) => type instanceof TensorType);
  return { inputs, outputs, results, list, attributes: [...attributes, ...p.optionalAttributes()] };
}

function printList(p: OpPrinter, op: Operation, name: string, list: readonly number[]): string {
  return ` ${name} = [${list.join(", ")}] ${p.attributes(op, [name])}`;
}

/** `{ arith.addf {attributes} }`: a body of one op. */
interface ShortBody {
  readonly name: string;
  readonly attributes: readonly NamedAttribute[];
}

function parseShortBody(p: OpParser): ShortBody | undefined {
  if (!p.at("{")) return undefined;
  return p.enclosed("{", "}", () => ({ name: p.identifier(), attributes: p.optionalAttributes() }));
}

/** Which of the body's arguments the op of a short body takes. */
type Arrangement = (args: readonly Value[]) => Value[];

function parseBody(p: OpParser, short: ShortBody | undefined, head: Head, arrange: Arrangement): Region {
  if (!short) return p.region(p.list("(", ")", () => p.argument()));
  const definition = p.context.ops.get(short.name);
  if (!definition) throw p.opError(`cannot apply '${short.name}', which is not an op here`);
  const types = [...head.inputs, ...head.outputs].map(payloadType);
  return p.builder.region(types, (b, args) => {
    b.create(Yield, { values: b.createFlat(definition, arrange(args), types.slice(-1), short.attributes).results });
  });
}

function printWithBody(p: OpPrinter, region: Region, arrange: Arrangement, head: () => string): string {
  const { entry } = region;
  const only = shortBodyOf(entry, arrange);
  if (only) return ` { ${only.name}${p.attributes(only)} }${head()}`;
  const args = (): string => entry.arguments.map((argument) => p.argument(argument)).join(", ");
  return head() + p.indented(() => `${p.newline()}(${args()}) ${p.region(region, { showArguments: false })}`);
}

function shortBodyOf(body: Block, arrange: Arrangement): Operation | undefined {
  const { first, terminator } = body;
  if (!first || first.next !== terminator || first.operandUses.length === 0) return undefined;
  const isWhole = sameItems(first.operands, arrange(body.arguments)) && sameItems(terminator.operands, first.results);
  return isWhole && first.results.length === 1 ? first : undefined;
}

const inputsOnly: Arrangement = (args) => args.slice(0, -1);
const initFirst: Arrangement = (args) => [...args.slice(-1), ...args.slice(0, -1)];
const names = (inputs: readonly Value[], inits: readonly Value[]): string[] => [
  ...inputs.map(() => "in"),
  ...inits.map(() => "init"),
];

function verifySameShapes(op: Operation, values: readonly Value[]): void {
  const other = values.find((value) => !sameItems(shapeOf(value), shapeOf(values[0])));
  if (other) throw op.error(`expects ${values[0].type} and ${other.type} to have one shape`);
}

export const MapOp = defineOp("linalg.map", {
  summary: "Applies its body to each element.",
  operands: { inputs: variadic(Indexed), init: Indexed },
  results: { result: variadic(AnyTensor) },
  regions: { mapper: "single-block" },
  parse(p) {
    const short = parseShortBody(p);
    const head = parseHead(p);
    if (head.outputs.length > 1) throw p.opError("takes one operand in 'outs'");
    const { inputs, outputs, results, attributes } = head;
    return { inputs, init: outputs[0], result: results, attributes, mapper: parseBody(p, short, head, inputsOnly) };
  },
  print: ({ inputs, init, mapper, operation }, p) =>
    printWithBody(p, mapper, inputsOnly, () => printOperands(p, inputs, [init]) + p.attributes(operation)),
  resultNames: "mapped",
  argumentNames: ({ inputs, init }) => names(inputs, [init]),
  ...structuredBehaviour(
    ({ inputs, init }: { operation: Operation; inputs: readonly Value[]; init: Value }) => {
      const map = AffineMap.identity(shapeOf(init).length);
      return { inputs, inits: [init], indexingMaps: [map, ...inputs.map(() => map)], iteratorTypes: iteratorsOf(map) };
    },
    ({ inputs, init }, op) => verifySameShapes(op, [init, ...inputs]),
  ),
});

/** The map that keeps all of `rank` loops but some. */
function without(rank: number, dropped: readonly number[]): AffineMap {
  const kept = Array.from({ length: rank }, (_, loop) => loop).filter((loop) => !dropped.includes(loop));
  return AffineMap.projection(rank, kept);
}

/** Checks that `small` is `large` without some dimensions. */
function verifyDropped(op: Operation, large: Value, small: Value, dimensions: readonly number[]): void {
  const shape = shapeOf(large);
  const kept = shape.filter((_, d) => !dimensions.includes(d));
  if (kept.length + dimensions.length !== shape.length) {
    throw op.error(`expects distinct dimensions of ${large.type}, got [${dimensions.join(", ")}]`);
  }
  if (sameItems(kept, shapeOf(small))) return;
  throw op.error(`expects ${small.type} to be ${large.type} without the dimensions [${dimensions.join(", ")}]`);
}

interface Reduction {
  readonly operation: Operation;
  readonly inputs: readonly Value[];
  readonly inits: readonly Value[];
  readonly dimensions: readonly number[];
}

export const Reduce = defineOp("linalg.reduce", {
  summary: "Combines the elements along some dimensions into its inits.",
  operands: { inputs: variadic(Indexed), inits: variadic(Indexed) },
  results: { results: variadic(AnyTensor) },
  attributes: {
    dimensions: confined(DenseI64Array, "an increasing list", (list) => list.every((d, i) => !(d <= list[i - 1]))),
  },
  regions: { combiner: "single-block" },
  equalSizes: true,
  parse(p) {
    const short = parseShortBody(p);
    const head = parseHead(p, "dimensions");
    const { inputs, outputs: inits, results, list: dimensions, attributes } = head;
    if (inputs.length !== inits.length) throw p.opError("needs as many 'ins' as 'outs'");
    return { inputs, inits, results, dimensions, attributes, combiner: parseBody(p, short, head, initFirst) };
  },
  print: ({ inputs, inits, dimensions, combiner, operation }, p) =>
    printWithBody(
      p,
      combiner,
      initFirst,
      () => printOperands(p, inputs, inits) + printList(p, operation, "dimensions", dimensions),
    ),
  resultNames: "reduced",
  argumentNames: ({ inputs, inits }) => names(inputs, inits),
  ...structuredBehaviour(
    ({ inputs, inits, dimensions }: Reduction) => {
      const { length: rank } = inputs.slice(0, 1).flatMap(shapeOf);
      const kept = without(rank, dimensions);
      const indexingMaps = [...inputs.map(() => AffineMap.identity(rank)), ...inits.map(() => kept)];
      return { inputs, inits, indexingMaps, iteratorTypes: iteratorsOf(kept) };
    },
    ({ inputs, inits, dimensions }, op) => {
      if (inputs.length === 0) throw op.error("needs an input");
      verifySameShapes(op, inputs);
      verifySameShapes(op, inits);
      verifyDropped(op, inputs[0], inits[0], dimensions);
    },
  ),
});

interface Movement {
  readonly operation: Operation;
  readonly input: Value;
  readonly init: Value;
}

const movementFields = {
  operands: { input: Indexed, init: Indexed },
  results: { result: variadic(AnyTensor) },
  regions: { region: "single-block" },
} as const;

function parseMovement(p: OpParser, listName: string) {
  const { inputs, outputs, results, list, attributes } = parseHead(p, listName);
  const region = payloadRegion(p.builder, identity, inputs, outputs);
  return { input: inputs[0], init: outputs[0], result: results, region, attributes, [listName]: list };
}

function describeMovement({ input, init }: Movement, inputMap: AffineMap) {
  const map = AffineMap.identity(inputMap.dimCount);
  return { inputs: [input], inits: [init], indexingMaps: [inputMap, map], iteratorTypes: iteratorsOf(map) };
}

export function isPermutation(list: readonly number[]): boolean {
  return list.every((_, d) => list.includes(d));
}

export function invert(permutation: readonly number[]): number[] {
  return permutation.map((_, d) => permutation.indexOf(d));
}

export const Transpose = defineOp("linalg.transpose", {
  summary: "Permutes dimensions: dimension `i` of the result is dimension `permutation[i]` of the input.",
  ...movementFields,
  attributes: { permutation: confined(DenseI64Array, "a permutation", isPermutation) },
  parse: (p) => parseMovement(p, "permutation"),
  print: ({ input, init, permutation, operation }, p) =>
    printOperands(p, [input], [init]) + printList(p, operation, "permutation", permutation),
  resultNames: "transposed",
  fold: ({ input, permutation }) => (input.is(TensorType) && permutation.every((d, i) => d === i) ? input : undefined),
  ...structuredBehaviour(
    (view: Movement & { readonly permutation: readonly number[] }) =>
      describeMovement(view, AffineMap.projection(view.permutation.length, invert(view.permutation))),
    ({ input, init, permutation }, op) => {
      const shape = shapeOf(input);
      const permuted = permutation.map((d) => shape[d]);
      if (permuted.length === shape.length && sameItems(permuted, shapeOf(init))) return;
      throw op.error(`cannot permute ${input.type} by [${permutation.join(", ")}] into ${init.type}`);
    },
  ),
});

export const Broadcast = defineOp("linalg.broadcast", {
  summary: "Repeats its input along the listed dimensions of the result.",
  ...movementFields,
  attributes: { dimensions: DenseI64Array },
  parse: (p) => parseMovement(p, "dimensions"),
  print: ({ input, init, dimensions, operation }, p) =>
    printOperands(p, [input], [init]) + printList(p, operation, "dimensions", dimensions),
  resultNames: "broadcasted",
  fold: ({ input, dimensions }) => (input.is(TensorType) && dimensions.length === 0 ? input : undefined),
  ...structuredBehaviour(
    (view: Movement & { readonly dimensions: readonly number[] }) =>
      describeMovement(view, without(shapeOf(view.init).length, view.dimensions)),
    ({ input, init, dimensions }, op) => verifyDropped(op, init, input, dimensions),
  ),
});
