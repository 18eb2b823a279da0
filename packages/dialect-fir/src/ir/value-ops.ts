import { arith } from "@terrace-ir/dialect-std";
import {
  AnyAttribute,
  AnyComplex,
  AnyElements,
  AnyType,
  arrayOf,
  DenseElementsAttr,
  type Directive,
  defineOp,
  type ElementsAttr,
  enumeration,
  I64,
  IntegerAttr,
  i1,
  indexType,
  optional,
  Pure,
  quote,
  TensorType,
  Text,
  Token,
  TypeValue,
  toDenseElements,
  typeVariable,
  withDefault,
} from "@terrace-ir/ir-core";
import {
  AnyReference,
  AnyReferenceOrBox,
  CharacterType,
  FieldType,
  fieldPosition,
  SequenceType,
  TypeDescType,
} from "./types.ts";

/** The end of most formats. */
export const SIGNATURE = "attr-dict `:` functional-type(operands, results)";

function valueOfType(name: string, summary: string) {
  return defineOp(`fir.${name}`, {
    summary,
    results: { intype: AnyType },
    traits: [Pure],
    format: "type($intype) attr-dict",
  });
}

export const Undef = valueOfType("undefined", "Any value of a type.");
export const Zero = valueOfType("zero_bits", "The value of a type whose bits are all zero.");
export const Absent = valueOfType("absent", "An optional argument that is left out.");

export const IsPresent = defineOp("fir.is_present", {
  summary: "Whether an optional argument was given.",
  operands: { val: AnyType },
  results: { res: i1 },
  traits: [Pure],
  format: `$val ${SIGNATURE}`,
});

export const Convert = defineOp("fir.convert", {
  summary: "Converts between numbers, logicals, addresses, boxes or procedures.",
  operands: { value: AnyType },
  results: { res: AnyType },
  traits: [Pure],
  format: `$value ${SIGNATURE}`,
  fold({ value, res }) {
    if (value.type === res.type) return value;
    const source = value.definingOp?.name === "fir.convert" ? value.definingOp.operand(0) : undefined;
    const isLossless = res.type === i1 || (AnyReference.is(res.type) && AnyReference.is(value.type));
    return isLossless && source?.type === res.type ? source : undefined;
  },
});

export const VolatileCast = defineOp("fir.volatile_cast", {
  summary: "Adds or removes `volatile`.",
  operands: { value: AnyReferenceOrBox },
  results: { res: AnyReferenceOrBox },
  traits: [Pure],
  format: `$value ${SIGNATURE}`,
});

const T = typeVariable(AnyType);

export const NoReassoc = defineOp("fir.no_reassoc", {
  summary: "Stands for parentheses around a value.",
  operands: { val: T },
  results: { res: T },
  traits: [Pure],
  format: "$val attr-dict `:` type($val)",
});

export const StringLit = defineOp("fir.string_lit", {
  summary: "A string.",
  results: { res: CharacterType },
  attributes: { value: optional(Text), xlist: optional(AnyAttribute), size: I64 },
  traits: [Pure],
  parse(p) {
    const [value, xlist] = p.at(Token.String) ? [p.string(), undefined] : [undefined, p.attribute()];
    return { value, xlist, size: p.enclosed("(", ")", () => p.integer()), res: p.colonType() };
  },
  print: ({ value = "", xlist, size, res }, p) =>
    ` ${xlist ? p.attribute(xlist) : quote(value)}(${size}) : ${p.type(res.type)}`,
});

export const FieldIndex = defineOp("fir.field_index", {
  summary: "Names a component of a derived type.",
  results: { res: FieldType },
  attributes: { field_id: Text, on_type: TypeValue },
  traits: [Pure],
  inferResultTypes: () => [FieldType.get()],
  parse: (p) => ({ field_id: p.identifier(), on_type: p.expect(",") ? p.type() : undefined }),
  print: ({ field_id, on_type }, p) => ` ${field_id}, ${p.type(on_type)}`,
  verify({ field_id, on_type }, op) {
    if (fieldPosition(on_type, field_id) < 0) throw op.error(`names '${field_id}', which is no component of its type`);
  },
});

export const TypeDesc = defineOp("fir.type_desc", {
  summary: "What the runtime knows of a type.",
  results: { res: TypeDescType },
  attributes: { in_type: TypeValue },
  traits: [Pure],
  inferResultTypes: ({ in_type }) => [TypeDescType.get({ elementType: in_type })],
  parse: (p) => ({ in_type: p.type(), attributes: p.optionalAttributes() }),
  print: ({ in_type, operation }, p) => ` ${p.type(in_type)}${p.attributes(operation, ["in_type"])}`,
});

export const ExtractValue = defineOp("fir.extract_value", {
  summary: "A member of an aggregate.",
  operands: { adt: AnyType },
  results: { res: AnyType },
  attributes: { coor: arrayOf(AnyAttribute) },
  traits: [Pure],
  format: `$adt \`,\` $coor ${SIGNATURE}`,
});

export const InsertValue = defineOp("fir.insert_value", {
  summary: "An aggregate with one member replaced.",
  operands: { adt: T, val: AnyType },
  results: { res: T },
  attributes: { coor: arrayOf(AnyAttribute) },
  traits: [Pure],
  format: `$adt \`,\` $val \`,\` $coor ${SIGNATURE}`,
});

/** The first and the last subscripts of a range, which are stored in pairs. */
export function rangeOf(coor: ElementsAttr): { from: number[]; to: number[] } {
  const data = toDenseElements(coor);
  const numbers = Array.from({ length: coor.type.elementCount }, (_, i) =>
    Number(data?.data.integer(data.data.length === 1 ? 0 : i)),
  );
  return { from: numbers.filter((_, i) => i % 2 === 0), to: numbers.filter((_, i) => i % 2 === 1) };
}

const Range: Directive = {
  parse(p) {
    const [from, to] = ["from", "to"].map((word) => (p.expect(word) ? p.list("(", ")", () => p.integer()) : []));
    if (from.length !== to.length) throw p.opError("expects as many subscripts after 'to' as after 'from'");
    const pairs = from.flatMap((first, d) => [first, to[d]]).map((n) => IntegerAttr.get(indexType, n));
    return [DenseElementsAttr.get(TensorType.get([pairs.length], indexType), pairs)];
  },
  print(_, coor: ElementsAttr) {
    const { from, to } = rangeOf(coor);
    return `from (${from.join(", ")}) to (${to.join(", ")})`;
  },
};

export const InsertOnRange = defineOp("fir.insert_on_range", {
  summary: "An array with a run of elements replaced by one value.",
  operands: { seq: SequenceType, val: AnyType },
  results: { res: SequenceType },
  attributes: { coor: AnyElements },
  traits: [Pure],
  format: `$seq \`,\` $val custom<Range>($coor) ${SIGNATURE}`,
  directives: { Range },
});

const Z = typeVariable(AnyComplex);
const fastmath = withDefault(arith.FastMath, []);

function complexBinary(name: string, summary: string) {
  return defineOp(`fir.${name}`, {
    summary,
    operands: { lhs: Z, rhs: Z },
    results: { result: Z },
    attributes: { fastmath },
    traits: [Pure],
    format: "$lhs `,` $rhs attr-dict `:` type($result)",
  });
}

export const Addc = complexBinary("addc", "Adds complex numbers.");
export const Subc = complexBinary("subc", "Subtracts complex numbers.");
export const Mulc = complexBinary("mulc", "Multiplies complex numbers.");
export const Divc = complexBinary("divc", "Divides complex numbers.");

export const Negc = defineOp("fir.negc", {
  summary: "Negates a complex number.",
  operands: { operand: Z },
  results: { result: Z },
  traits: [Pure],
  format: "$operand attr-dict `:` type($result)",
});

const Equality = enumeration({ oeq: 1, one: 6, ueq: 8, une: 13 });
const Quoted: Directive = { parse: (p) => [Equality.syntax?.parse(p)], print: (_, name: string) => quote(name) };

export const Cmpc = defineOp("fir.cmpc", {
  summary: "Compares complex numbers for equality.",
  operands: { lhs: Z, rhs: Z },
  results: { res: i1 },
  attributes: { predicate: Equality, fastmath },
  traits: [Pure],
  format: "custom<Quoted>($predicate) `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
  directives: { Quoted },
});
