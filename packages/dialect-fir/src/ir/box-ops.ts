import {
  AnyType,
  anyOf,
  count,
  DenseI32Array,
  defineOp,
  enumeration,
  Flag,
  i1,
  i32,
  indexType,
  type OperandName,
  optional,
  Pure,
  reads,
  Token,
  type Type,
  TypeValue,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { AnyIndex, AnyShape } from "./memory-ops.ts";
import {
  AnyBox,
  AnyReference,
  AnyReferenceOrBox,
  BoxCharType,
  BoxProcType,
  extentsOf,
  fieldPosition,
  membersOf,
  RecordType,
  referent,
  SequenceType,
  ShapeShiftType,
  ShapeType,
  ShiftType,
  SliceType,
} from "./types.ts";
import { SIGNATURE } from "./value-ops.ts";

function perDimension(name: string, summary: string, result: typeof ShapeType, each: number) {
  return defineOp(`fir.${name}`, {
    summary,
    operands: { values: variadic(AnyIndex) },
    results: { res: result },
    traits: [Pure],
    format: `operands ${SIGNATURE}`,
    verify({ values, res }, op) {
      const expected = each * res.type.parameters.rank;
      if (values.length !== expected) throw op.error(`expects ${count(expected, "operand")}, got ${values.length}`);
    },
  });
}

export const Shape = perDimension("shape", "Gathers extents.", ShapeType, 1);
export const ShapeShift = perDimension(
  "shape_shift",
  "Gathers a lower bound and an extent for each dimension.",
  ShapeShiftType,
  2,
);
export const Shift = perDimension("shift", "Gathers lower bounds.", ShiftType, 1);

export const Slice = defineOp("fir.slice", {
  summary: "Gathers the triplets of a section. An undefined end and step make a subscript.",
  operands: { triples: variadic(AnyIndex), fields: variadic(AnyType), substr: variadic(AnyIndex) },
  results: { res: SliceType },
  traits: [Pure],
  format: `$triples (\`path\` $fields^)? (\`substr\` $substr^)? ${SIGNATURE}`,
  verify({ triples, res }, op) {
    const expected = 3 * res.type.parameters.rank;
    if (triples.length !== expected)
      throw op.error(`expects ${expected} numbers in its triplets, got ${triples.length}`);
  },
});

const section = { shape: optional(AnyShape), slice: optional(SliceType) };
const SECTION = "(`(` $shape^ `)`)? (`[` $slice^ `]`)?";
const LENGTHS = "(`typeparams` $typeparams^)?";

export const Embox = defineOp("fir.embox", {
  summary: "Describes memory, or a section of it, in a box.",
  operands: { memref: AnyReference, ...section, typeparams: variadic(AnyIndex), sourceBox: optional(AnyBox) },
  results: { res: AnyBox },
  traits: [Pure],
  format: `$memref ${SECTION} ${LENGTHS} (\`source_box\` $sourceBox^)? ${SIGNATURE}`,
});

export const Rebox = defineOp("fir.rebox", {
  summary: "Describes what a box describes with other bounds, or a section of it.",
  operands: { box: AnyBox, ...section },
  results: { res: AnyBox },
  traits: [Pure],
  format: `$box ${SECTION} ${SIGNATURE}`,
});

export const ReboxAssumedRank = defineOp("fir.rebox_assumed_rank", {
  summary: "Copies a box of any rank.",
  operands: { box: AnyReferenceOrBox },
  results: { res: AnyBox },
  attributes: { lbs_modifier: enumeration(["preserve", "ones", "zeroes"], i32) },
  format: `$box \`lbs\` $lbs_modifier ${SIGNATURE}`,
});

export const ArrayCoor = defineOp("fir.array_coor", {
  summary: "The address of an element, by its Fortran subscripts.",
  operands: { memref: AnyReferenceOrBox, ...section, indices: variadic(AnyIndex), typeparams: variadic(AnyIndex) },
  results: { res: AnyReference },
  traits: [Pure],
  format: `$memref ${SECTION} $indices ${LENGTHS} ${SIGNATURE}`,
  verify({ memref, indices }, op) {
    const rank = extentsOf(memref.type).length;
    if (indices.length !== rank) throw op.error(`expects ${count(rank, "subscript")}, got ${indices.length}`);
  },
});

/** Stands in `field_indices` for the next of the `coor` operands. */
export const DYNAMIC_FIELD: number = -(2 ** 31);

/** Follows a path of subscripts and components from a type, and gives the derived type that each step starts from. */
function followPath<Step>(base: Type, steps: readonly Step[], position: (step: Step, type: Type) => number): number[] {
  let [type, subscripts] = [referent(base), 0];
  return steps.map((step) => {
    const member = position(step, type);
    if (!SequenceType.is(type)) type = membersOf(type)[member] ?? type;
    else if (++subscripts >= type.parameters.shape.length) [type, subscripts] = [type.parameters.elementType, 0];
    return member;
  });
}

export const Coordinate = defineOp("fir.coordinate_of", {
  summary: "The address of a component, or of an element by subscripts from zero.",
  operands: { ref: AnyReferenceOrBox, coor: variadic(AnyType) },
  results: { res: AnyReference },
  attributes: { baseType: TypeValue, field_indices: optional(DenseI32Array) },
  traits: [Pure],
  parse(p) {
    const operands = [p.operand()];
    const steps: (string | OperandName)[] = [];
    while (p.eat(",")) steps.push(p.at(Token.Value) ? p.operand() : p.identifier());
    const attributes = p.optionalAttributes();
    const { inputs, results } = p.expect(":") ? p.functionType() : { inputs: [], results: [] };
    const [ref, ...coor] = p.resolveAll([...operands, ...steps.filter((step) => typeof step !== "string")], inputs);
    const indices = followPath(ref.type, steps, (step, type) => {
      const position = typeof step === "string" ? fieldPosition(type, step) : DYNAMIC_FIELD;
      if (position === -1) throw p.opError(`names '${step}', which is no component there`);
      return position;
    });
    const field_indices = coor.length < steps.length ? indices : undefined;
    return { ref, coor, res: results[0], baseType: ref.type, field_indices, attributes };
  },
  print({ operation, ref, coor, field_indices }, p) {
    const operands = [...coor];
    const texts = [p.value(ref)];
    followPath(ref.type, field_indices ?? coor.map(() => DYNAMIC_FIELD), (position, type) => {
      const name = RecordType.is(type) ? type.parameters.fields[position]?.name : undefined;
      texts.push(name ?? p.values(operands.splice(0, 1)));
      return position;
    });
    const signature = p.functionType(
      operation.operands.map(({ type }) => type),
      operation.resultTypes,
    );
    return ` ${texts.join(", ")}${p.attributes(operation, ["baseType", "field_indices"])} : ${signature}`;
  },
  verify({ coor, field_indices }, op) {
    const expected = field_indices?.filter((index) => index === DYNAMIC_FIELD).length ?? coor.length;
    if (expected !== coor.length) throw op.error(`expects ${count(expected, "coordinate")}, got ${coor.length}`);
  },
});

/** The steps of a `fir.coordinate_of`: positions of components, and operands. */
export function coordinatePath(view: {
  coor: readonly Value[];
  field_indices: readonly number[] | undefined;
}): (number | Value)[] {
  let next = 0;
  return view.field_indices?.map((index) => (index === DYNAMIC_FIELD ? view.coor[next++] : index)) ?? [...view.coor];
}

function query(name: string, summary: string, val = anyOf(AnyBox, BoxCharType, BoxProcType)) {
  return defineOp(`fir.${name}`, {
    summary,
    operands: { val },
    results: { res: AnyType },
    traits: [Pure],
    format: `$val ${SIGNATURE}`,
  });
}

export const BoxAddr = query("box_addr", "The address or the procedure in a box.");
export const BoxCharLen = query("boxchar_len", "The length of a string.");
export const BoxEleSize = query("box_elesize", "The bytes of one element.");
export const BoxTypeCode = query("box_typecode", "The C interoperability code of the element type.");
export const BoxTypeDesc = query("box_tdesc", "The dynamic type.");
export const BoxIsAlloc = query("box_isalloc", "Whether a box is that of an allocatable.");
export const BoxIsArray = query("box_isarray", "Whether a box describes an array.");
export const BoxIsPtr = query("box_isptr", "Whether a box is that of a pointer.");
export const BoxTotalElements = query("box_total_elements", "The number of elements.");
export const IsAssumedSize = query("is_assumed_size", "Whether a box describes an array of assumed size.");

export const BoxRank = defineOp("fir.box_rank", {
  summary: "The rank of what a box describes.",
  operands: { box: AnyReferenceOrBox },
  results: { res: AnyIndex },
  format: `$box ${SIGNATURE}`,
  effects: ({ box }) => [reads(box)],
});

export const BoxDims = defineOp("fir.box_dims", {
  summary: "The lower bound, the extent and the stride in bytes of one dimension.",
  operands: { val: AnyBox, dim: AnyIndex },
  results: { lowerBound: indexType, extent: indexType, byteStride: indexType },
  traits: [Pure],
  format: `$val \`,\` $dim ${SIGNATURE}`,
});

export const IsContiguousBox = defineOp("fir.is_contiguous_box", {
  summary: "Whether the elements of an array, or of its first dimension, have no gaps.",
  operands: { box: AnyBox },
  results: { res: i1 },
  attributes: { innermost: Flag },
  traits: [Pure],
  format: `$box (\`innermost\` $innermost^):(\`whole\`)? ${SIGNATURE}`,
});

export const AssumedSizeExtent = defineOp("fir.assumed_size_extent", {
  summary: "The last extent of an array of assumed size.",
  results: { res: indexType },
  traits: [Pure],
  format: "attr-dict `:` type($res)",
});

export const IsAssumedSizeExtent = defineOp("fir.is_assumed_size_extent", {
  summary: "Whether an extent is the last of an array of assumed size.",
  operands: { val: AnyIndex },
  results: { res: i1 },
  traits: [Pure],
  format: `$val ${SIGNATURE}`,
});

export const EmboxChar = defineOp("fir.emboxchar", {
  summary: "Pairs the address of a string with its length.",
  operands: { memref: AnyReference, len: AnyIndex },
  results: { res: BoxCharType },
  traits: [Pure],
  format: `$memref \`,\` $len ${SIGNATURE}`,
});

export const UnboxChar = defineOp("fir.unboxchar", {
  summary: "The address and the length of a string.",
  operands: { boxchar: BoxCharType },
  results: { address: AnyReference, len: AnyIndex },
  traits: [Pure],
  format: `$boxchar ${SIGNATURE}`,
});

export const EmboxProc = defineOp("fir.emboxproc", {
  summary: "Pairs a procedure with the variables of its host.",
  operands: { func: AnyType, host: optional(AnyReference) },
  results: { res: BoxProcType },
  traits: [Pure],
  format: `$func (\`,\` $host^)? ${SIGNATURE}`,
});
