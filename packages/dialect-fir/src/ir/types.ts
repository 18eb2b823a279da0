import {
  anyOf,
  ComplexType,
  type DialectType,
  DYNAMIC,
  defineType,
  sizeText,
  type TextParser,
  type TextPrinter,
  Token,
  TupleType,
  type Type,
  type TypeConstraint,
} from "@terrace-ir/ir-core";

export interface Wrapped {
  readonly elementType: Type;
  readonly isVolatile?: true;
}

function wrapper(name: string, summary: string) {
  return defineType<Wrapped>(`fir.${name}`, {
    summary,
    parse: (p) =>
      p.enclosed("<", ">", () => ({
        elementType: p.type(),
        isVolatile: p.eat(",") && p.expect("volatile") ? true : undefined,
      })),
    print: ({ elementType, isVolatile }, p) => `<${p.type(elementType)}${isVolatile ? ", volatile" : ""}>`,
  });
}

export const ReferenceType = wrapper("ref", "The address of a variable.");
export const HeapType = wrapper("heap", "The address of allocated memory.");
export const PointerType = wrapper("ptr", "The address that a Fortran pointer holds.");
export const LLVMPointerType = wrapper("llvm_ptr", "The address of anything, another address included.");
export const BoxType = wrapper("box", "An address with the bounds, strides and element size of what lies there.");
export const ClassType = wrapper("class", "A box that also holds a dynamic type.");
export const BoxProcType = wrapper("boxproc", "A procedure, with the variables of its host if it has one.");
export const TypeDescType = wrapper("tdesc", "What the runtime knows of a type.");

/** No kind and no rank is larger. */
const LARGEST_COUNT = 16;

function small(p: TextParser): number {
  const { offset } = p;
  const value = p.integer();
  if (value < 0 || value > LARGEST_COUNT) throw p.error(`expected a number from 0 to ${LARGEST_COUNT}`, offset);
  return value;
}

function kinded(name: string, summary: string) {
  return defineType<{ readonly kind: number }>(`fir.${name}`, {
    summary,
    parse: (p) => ({ kind: p.enclosed("<", ">", () => small(p)) }),
    print: ({ kind }) => `<${kind}>`,
  });
}

function ranked(name: string, summary: string) {
  return defineType<{ readonly rank: number }>(`fir.${name}`, {
    summary,
    parse: (p) => ({ rank: p.enclosed("<", ">", () => small(p)) }),
    print: ({ rank }) => `<${rank}>`,
  });
}

export const LogicalType = kinded("logical", "A Fortran logical of `kind` bytes.");
export const BoxCharType = kinded("boxchar", "The address and the length of a string.");
export const ShapeType = ranked("shape", "The extents of an array.");
export const ShapeShiftType = ranked("shapeshift", "The lower bounds and extents of an array.");
export const ShiftType = ranked("shift", "The lower bounds of an array.");
export const SliceType = ranked("slice", "The triplets, components and substring that select a section.");

export const FieldType = defineType("fir.field", { summary: "The name of a component." });
export const DummyScopeType = defineType("fir.dscope", { summary: "One activation of a procedure." });

export const CharacterType = defineType<{ readonly kind: number; readonly length: number }>("fir.char", {
  summary: "A string of a length that may be `?`.",
  parse: (p) => p.enclosed("<", ">", () => ({ kind: small(p), length: p.eat(",") ? p.size() : 1 })),
  print: ({ kind, length }) => `<${kind}${length === 1 ? "" : `,${sizeText(length)}`}>`,
});

export const SequenceType = defineType<{ readonly shape: readonly number[]; readonly elementType: Type }>("fir.array", {
  summary: "An array in column-major order. Without extents, its rank is assumed.",
  parse: (p) =>
    p.enclosed("<", ">", () => {
      const isAssumedRank = p.eat("*") && p.expect(":");
      const shape = isAssumedRank ? [] : p.dimensions();
      if (!isAssumedRank && shape.length === 0) throw p.expected("the array's extents");
      return { shape, elementType: p.type() };
    }),
  print: ({ shape, elementType }, p) =>
    `<${shape.map((size) => `${sizeText(size)}x`).join("") || "*:"}${p.type(elementType)}>`,
});

/** A component of a derived type. */
export interface Field {
  readonly name: string;
  readonly type: Type;
}

export interface RecordParameters {
  readonly name: string;
  readonly lengths: readonly Field[];
  /** Empty where a type is named inside itself. */
  readonly fields: readonly Field[];
  readonly isPacked: boolean;
}

function parseFields(p: TextParser, open: string, close: string): Field[] {
  if (!p.at(open)) return [];
  return p.list(open, close, () => {
    const name = p.identifier();
    p.expect(":");
    return { name, type: p.type() };
  });
}

function printFields(p: TextPrinter, open: string, fields: readonly Field[], close: string): string {
  return fields.length > 0 ? open + fields.map(({ name, type }) => `${name}:${p.type(type)}`).join(",") + close : "";
}

// Flang spells a derived type in full at each use, in up to thousands of characters, so each is read and spelled once.
const parsedRecords = new WeakMap<TextParser, Map<string, RecordParameters>>();
const printedRecords = new WeakMap<RecordParameters, string>();

function parseRecord(p: TextParser): RecordParameters {
  if (!p.at("<")) throw p.expected("'<'");
  const known = parsedRecords.get(p) ?? new Map<string, RecordParameters>();
  parsedRecords.set(p, known);
  const { offset } = p;
  const text = p.balancedText();
  const found = known.get(text);
  if (found) return found;
  p.seek(offset);
  const record = p.enclosed("<", ">", () => {
    const name = p.expect(Token.Identifier);
    const lengths = parseFields(p, "(", ")");
    const isPacked = p.eat("<");
    const fields = parseFields(p, "{", "}");
    if (isPacked) p.expect(">");
    return { name, lengths, fields, isPacked };
  });
  known.set(text, record);
  return record;
}

export const RecordType = defineType<RecordParameters>("fir.type", {
  summary: "A derived type.",
  parse: parseRecord,
  print(record, p) {
    const { name, lengths, fields, isPacked } = record;
    const text =
      printedRecords.get(record) ??
      `<${name}${printFields(p, "(", lengths, ")")}${printFields(p, isPacked ? "<{" : "{", fields, isPacked ? "}>" : "}")}>`;
    printedRecords.set(record, text);
    return text;
  },
});

/** `!fir.ref`, `!fir.heap`, `!fir.ptr` or `!fir.llvm_ptr`. */
export const AnyReference: TypeConstraint<DialectType<Wrapped>> = anyOf(
  ReferenceType,
  HeapType,
  PointerType,
  LLVMPointerType,
);
/** `!fir.box` or `!fir.class`. */
export const AnyBox: TypeConstraint<DialectType<Wrapped>> = anyOf(BoxType, ClassType);
export const AnyReferenceOrBox: TypeConstraint<DialectType<Wrapped>> = anyOf(AnyReference, AnyBox);

/** `!fir.ref<T>` */
export const ref = (elementType: Type): DialectType<Wrapped> => ReferenceType.get({ elementType });
/** `!fir.box<T>` */
export const box = (elementType: Type): DialectType<Wrapped> => BoxType.get({ elementType });
/** `!fir.array<2x?xT>` */
export const array = (shape: readonly number[], elementType: Type): Type => SequenceType.get({ shape, elementType });
/** `!fir.char<1,?>`, or of a known length. */
export const char = (length: number = DYNAMIC): Type => CharacterType.get({ kind: 1, length });

/** The array or scalar behind any references and boxes. */
export function referent(type: Type): Type {
  return AnyReferenceOrBox.is(type) ? referent(type.parameters.elementType) : type;
}

/** The scalar behind any references, boxes and arrays. */
export function scalarOf(type: Type): Type {
  const inner = referent(type);
  return SequenceType.is(inner) ? inner.parameters.elementType : inner;
}

/** The extents of the array behind any references and boxes; none for a scalar. */
export function extentsOf(type: Type): readonly number[] {
  const inner = referent(type);
  return SequenceType.is(inner) ? inner.parameters.shape : [];
}

/** The types of the members of a derived type, a tuple or a complex number. */
export function membersOf(type: Type): readonly Type[] {
  if (RecordType.is(type)) return type.parameters.fields.map((field) => field.type);
  if (type instanceof ComplexType) return [type.elementType, type.elementType];
  return type instanceof TupleType ? type.types : [];
}

/** The position of a component, or -1. */
export function fieldPosition(type: Type, name: string): number {
  return RecordType.is(type) ? type.parameters.fields.findIndex((field) => field.name === name) : -1;
}

function addressKind(type: Type): Type {
  return AnyBox.is(type) ? type.parameters.elementType : type;
}

/** Whether an address or a box is that of an allocatable. */
export function isAllocatable(type: Type): boolean {
  return HeapType.is(addressKind(type));
}

/** Whether an address or a box is that of a pointer. */
export function isPointer(type: Type): boolean {
  return PointerType.is(addressKind(type));
}
