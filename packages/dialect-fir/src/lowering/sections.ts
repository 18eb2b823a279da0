import { arith, IndexMath, llvm } from "@terrace-ir/dialect-std";
import {
  type Builder,
  type Converter,
  constantIndex,
  DYNAMIC,
  i1,
  i32,
  indexType,
  type MixedIndex,
  type Operation,
  type OpView,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { type Box, type Boxes, type Dimension, packed } from "./boxes.ts";
import { bytesOf, layoutOf } from "./layout.ts";

/** Any integer as an index. */
export function toIndex(b: Builder, value: MixedIndex): MixedIndex {
  return typeof value === "number" ? value : (constantIndex(value) ?? arith.convert(b, value, indexType));
}

/** The bytes of one element, given the length of a string whose type does not tell it. */
export function elementBytes(b: Builder, type: Type, [length]: readonly Value[]): MixedIndex {
  const element = fir.SequenceType.is(type) ? type.parameters.elementType : type;
  if (!fir.CharacterType.is(element) || layoutOf(element).size !== DYNAMIC) return bytesOf(element);
  return length ? new IndexMath(b).mul(toIndex(b, length), element.parameters.kind) : 0;
}

/** What a `fir.shape`, a `fir.shift` or a `fir.shape_shift` gathers. */
export function boundsOf(
  b: Builder,
  user: Operation,
  shape: Value | undefined,
): { lowers?: MixedIndex[]; extents?: MixedIndex[] } {
  const op = shape?.definingOp;
  const values = op?.operands.map((value) => toIndex(b, value)) ?? [];
  if (fir.Shape.is(op)) return { extents: values };
  if (fir.Shift.is(op)) return { lowers: values };
  if (fir.ShapeShift.is(op))
    return { lowers: values.filter((_, i) => i % 2 === 0), extents: values.filter((_, i) => i % 2 === 1) };
  if (shape) throw user.error("needs a shape that is made by a 'fir.shape' or its kin");
  return {};
}

export interface Described {
  readonly operation: Operation;
  readonly memref: Value;
  readonly shape?: Value | undefined;
  readonly typeparams?: readonly Value[];
}

/** The whole array that an op addresses. Its lower bounds are those of the op's shape, or else ones. */
export function wholeArray(
  b: Builder,
  c: Converter,
  boxes: Boxes,
  { operation, memref, shape, typeparams = [] }: Described,
): Box {
  const { lowers, extents } = boundsOf(b, operation, shape);
  if (fir.AnyBox.is(memref.type)) {
    const box = boxes.of(b, c, memref);
    return { ...box, dimensions: box.dimensions.map((each, d) => ({ ...each, lower: lowers?.[d] ?? 1 })) };
  }
  const element = boxes.types.complete(fir.scalarOf(memref.type));
  const sizes = extents ?? fir.extentsOf(memref.type).map((size) => (size === DYNAMIC ? 0 : size));
  const unit = elementBytes(b, element, typeparams);
  return {
    base: c.one(memref),
    isPresent: arith.constant(b, i1, 1),
    type: arith.constant(b, i32, boxes.types.code(element)),
    elementBytes: unit,
    dimensions: packed(
      b,
      sizes.map((extent, d) => ({ lower: lowers?.[d] ?? 1, extent })),
      unit,
    ),
  };
}

/** Follows components and subscripts from zero, and gives the distance in bytes and the type at the end. */
export function follow(
  b: Builder,
  op: Operation,
  start: Type,
  path: readonly MixedIndex[],
): { offset: MixedIndex; type: Type } {
  const math = new IndexMath(b);
  const steps = [...path];
  let [offset, type]: [MixedIndex, Type] = [0, start];
  while (steps.length > 0) {
    if (fir.SequenceType.is(type)) {
      const { shape, elementType } = type.parameters;
      if (shape.slice(0, -1).includes(DYNAMIC)) throw op.error(`needs the extents of ${type}`);
      const strides = math.strides(shape.toReversed(), bytesOf(elementType)).reverse();
      offset = math.dot(
        steps.splice(0, Math.max(shape.length, 1)).map((step) => toIndex(b, step)),
        strides,
        offset,
      );
      type = elementType;
      continue;
    }
    const [step] = steps.splice(0, 1);
    if (fir.CharacterType.is(type))
      return { offset: math.dot([toIndex(b, step)], [type.parameters.kind], offset), type };
    const field = typeof step === "number" ? undefined : fir.FieldIndex.producing(step);
    const position = field ? fir.fieldPosition(type, field.field_id) : (constantIndex(step) ?? -1);
    const member: Type | undefined = fir.membersOf(type)[position];
    if (!member) throw op.error("names a component that its type does not have");
    [offset, type] = [math.add(offset, layoutOf(type).offsets[position]), member];
  }
  return { offset, type };
}

export function sliceOf(user: Operation, slice: Value): OpView<typeof fir.Slice> {
  const view = fir.Slice.producing(slice);
  if (!view) throw user.error("needs a slice that is made by a 'fir.slice'");
  return view;
}

/** A dimension of a slice. Without a step it is one subscript. */
export function triplet(
  b: Builder,
  { triples }: OpView<typeof fir.Slice>,
  d: number,
): { first: MixedIndex; last?: MixedIndex; step?: MixedIndex } {
  const [first, last, step] = triples.slice(3 * d, 3 * d + 3);
  return fir.Undef.is(last.definingOp)
    ? { first: toIndex(b, first) }
    : { first: toIndex(b, first), last: toIndex(b, last), step: toIndex(b, step) };
}

/** Narrows each element to the component and the substring that a slice names. */
export function partOfElements(
  b: Builder,
  op: Operation,
  boxes: Boxes,
  whole: Box,
  element: Type,
  { fields, substr }: OpView<typeof fir.Slice>,
): Box {
  if (fields.length + substr.length === 0) return whole;
  const math = new IndexMath(b);
  const { offset, type } = follow(b, op, boxes.types.complete(element), fields);
  const kind = fir.CharacterType.is(type) ? type.parameters.kind : 1;
  const [start = 0, length] = substr.map((value) => math.mul(toIndex(b, value), kind));
  return {
    ...whole,
    base: llvm.gep(b, whole.base, math.add(offset, start)),
    type: arith.constant(b, i32, boxes.types.code(type)),
    elementBytes: length ?? bytesOf(type),
  };
}

/** The section of an array that a slice selects. Its lower bounds are ones. */
export function section(b: Builder, op: Operation, whole: Box, slice: OpView<typeof fir.Slice>): Box {
  if (slice.triples.length !== 3 * whole.dimensions.length)
    throw op.error("has a slice of another rank than its array");
  const math = new IndexMath(b);
  let offset: MixedIndex = 0;
  const dimensions = whole.dimensions.flatMap(({ lower, stride }, d): Dimension | [] => {
    const { first, last, step } = triplet(b, slice, d);
    offset = math.dot([math.sub(first, lower)], [stride], offset);
    if (last === undefined || step === undefined) return [];
    const span = math.value(math.add(math.sub(last, first), step));
    return { lower: 1, extent: math.max(arith.divsi(b, span, math.value(step)), 0), stride: math.mul(stride, step) };
  });
  return { ...whole, base: llvm.gep(b, whole.base, offset), dimensions };
}
