import {
  type AffineExpr,
  AffineMap,
  type AnyOpDefinition,
  type Attribute,
  type AttributeFields,
  affineDim,
  attributeKind,
  type Builder,
  count,
  DenseElementsAttr,
  defineOp,
  i64,
  type NamedAttribute,
  type Operation,
  type OpParser,
  type OpPrinter,
  optional,
  type Region,
  ShapedType,
  TensorType,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { type Payload, payloadRegion } from "./payloads.ts";
import { iteratorsOf, payloadType, shapeOf, structuredBehaviour, structuredFields } from "./structured.ts";
import { AffineMaps, MEMOIZED_MAPS, parseOperands, printOperands } from "./syntax.ts";

export interface NamedView {
  readonly operation: Operation;
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
}

export interface NamedFields {
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
  readonly attributes: readonly NamedAttribute[];
  readonly result_tensors: readonly Type[];
  readonly region: Region;
}

/** `{attributes} ins(...) outs(...) -> results`, with the body that the payload implies. */
export function parseNamed(p: OpParser, payload: Payload): NamedFields {
  const { inputs, outputs, attributes } = parseOperands(p);
  attributes.push(...p.optionalAttributes());
  const result_tensors = p.optionalArrow();
  const region = payloadRegion(p.builder, payload, inputs, outputs, attributes);
  return { inputs, outputs, attributes, result_tensors, region };
}

export function printNamed(p: OpPrinter, { operation, inputs, outputs }: NamedView, spelled: string[] = []): string {
  const attributes = p.attributes(operation, [MEMOIZED_MAPS, ...spelled]);
  return attributes + printOperands(p, inputs, outputs) + p.optionalArrow(operation.resultTypes);
}

export function verifyArity({ operation, inputs, outputs }: NamedView, { arity }: Payload): void {
  if (inputs.length === arity && outputs.length === 1) return;
  throw operation.error(`takes ${count(arity, "input")} and 1 output, got ${inputs.length} and ${outputs.length}`);
}

/** The attribute of a name, on an op that is being read or that exists. */
type Lookup = (name: string) => Attribute | undefined;

interface Row {
  readonly summary: string;
  readonly payload: Payload;
  readonly attributes?: AttributeFields;
  maps(operands: readonly Value[], attribute: Lookup): readonly AffineMap[];
  /** Whether upstream's generic form shows the maps. */
  readonly showsMaps?: boolean;
  verify?(view: NamedView, op: Operation): void;
}

/** A named op: a row of the table in `table.ts`. */
export function namedOp(name: string, row: Row): AnyOpDefinition {
  const { summary, payload, maps } = row;
  return defineOp(`linalg.${name}`, {
    summary,
    ...structuredFields,
    attributes: row.attributes ?? {},
    parse(p) {
      const fields = parseNamed(p, payload);
      if (!row.showsMaps) return fields;
      const lookup: Lookup = (wanted) => fields.attributes.find((each) => each.name === wanted)?.value;
      const shown = { name: MEMOIZED_MAPS, value: AffineMaps.encode(maps([], lookup)) };
      return { ...fields, attributes: [...fields.attributes, shown] };
    },
    print: (view: NamedView, p: OpPrinter) => printNamed(p, view),
    ...structuredBehaviour(
      ({ operation, inputs, outputs }: NamedView) => {
        const indexingMaps = maps([...inputs, ...outputs], (wanted) => operation.attribute(wanted));
        const iteratorTypes = iteratorsOf(indexingMaps.at(-1) ?? AffineMap.identity(0));
        return { inputs, inits: outputs, indexingMaps, iteratorTypes };
      },
      (view, op) => {
        verifyArity(view, payload);
        row.verify?.(view, op);
      },
    ),
  });
}

/** An op of any rank that makes each element of its init from the same element of its inputs, or from scalars. */
export function pointwise(name: string, summary: string, payload: Payload, more: Partial<Row> = {}): AnyOpDefinition {
  const maps = (operands: readonly Value[]): AffineMap[] => {
    const { length: rank } = operands.slice(-1).flatMap(shapeOf);
    return operands.map((each) => (shapeOf(each).length > 0 ? AffineMap.identity(rank) : AffineMap.get(rank, 0, [])));
  };
  return namedOp(name, { summary, payload, maps, ...more });
}

export function verifyFill({ inputs: [value], outputs: [init] }: NamedView, op: Operation): void {
  if (payloadType(value) !== value.type) throw op.error(`fills with a scalar, not with ${value.type}`);
  if (init.is(ShapedType) && value.type !== init.type.elementType) {
    throw op.error(`cannot fill ${init.type} with a value of ${value.type}`);
  }
}

/** The letters of the spatial dimensions. The same letter in upper case is the loop over the window. */
const SPATIAL = "dhw";

/**
 * Indexing maps from a notation like einsum's: `"mnk: mk, kn -> mn"` lists the loops, and then the subscripts of each
 * operand. A scalar is `_`. `[h]` is a sliding window: `h * stride + H * dilation`.
 */
export function indexingMaps(notation: string, attribute: Lookup = () => undefined): AffineMap[] {
  const [loops, ...operands] = notation.split(/: |, | -> /);
  const windows = [...SPATIAL].filter((letter) => notation.includes(`[${letter}]`));
  const loop = (letter: string): AffineExpr => affineDim(loops.indexOf(letter));
  const factor = (name: string, letter: string): bigint => {
    const factors = attribute(name);
    return isFactors(factors, windows.length) ? BigInt(factors.at(windows.indexOf(letter)).value) : 1n;
  };
  const subscript = ([first, letter]: string): AffineExpr =>
    first === "["
      ? loop(letter)
          .mul(factor("strides", letter))
          .add(loop(letter.toUpperCase()).mul(factor("dilations", letter)))
      : loop(first);
  return operands.map((text) => AffineMap.get(loops.length, 0, text.match(/\[.\]|[a-z]/gi)?.map(subscript) ?? []));
}

function isFactors(attribute: Attribute | undefined, rank: number): attribute is DenseElementsAttr {
  if (!(attribute instanceof DenseElementsAttr)) return false;
  return attribute.type.elementType === i64 && attribute.type.rank === 1 && attribute.type.shape[0] === rank;
}

/** An op of fixed ranks. */
export function fixed(name: string, summary: string, notation: string, payload: Payload): AnyOpDefinition {
  return namedOp(name, { summary, payload, maps: () => indexingMaps(notation), showsMaps: true });
}

/** A convolution or a pooling, with `strides` and `dilations`. */
export function windowed(name: string, summary: string, notation: string, payload: Payload): AnyOpDefinition {
  const rank = notation.split("[").length - 1;
  const factors = optional(attributeKind(`a constant of ${rank} i64 values`, (each) => isFactors(each, rank)));
  return namedOp(name, {
    summary,
    payload,
    attributes: { strides: factors, dilations: factors },
    maps: (_, attribute) => indexingMaps(notation, attribute),
    showsMaps: true,
  });
}

/** Creates a named op with the body that `payload` implies, and returns its results. */
export function createNamed(
  b: Builder,
  definition: AnyOpDefinition,
  payload: Payload,
  inputs: readonly Value[],
  init: Value,
): readonly Value[] {
  const result_tensors = init.type instanceof TensorType ? [init.type] : [];
  const region = payloadRegion(b, payload, inputs, [init]);
  return b.create(definition, { inputs, outputs: [init], result_tensors, region }).result_tensors;
}
