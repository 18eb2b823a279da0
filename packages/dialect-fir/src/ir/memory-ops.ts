import {
  AllocatesOnStack,
  AnyInteger,
  AnyType,
  allocates,
  anyOf,
  type Builder,
  ComplexType,
  defineOp,
  derivedType,
  Flag,
  frees,
  IntegerType,
  indexType,
  integerKind,
  isScalar,
  type Operation,
  type OpParser,
  type OpPrinter,
  optional,
  Promotable,
  reads,
  SlotAccess,
  Text,
  type Type,
  TypeValue,
  typeVariable,
  type Value,
  variadic,
  withDefault,
  writes,
} from "@terrace-ir/ir-core";
import { VariableFlags } from "./attributes.ts";
import {
  AnyReference,
  AnyReferenceOrBox,
  DummyScopeType,
  HeapType,
  LogicalType,
  ReferenceType,
  ref,
  ShapeShiftType,
  ShapeType,
  ShiftType,
} from "./types.ts";
import { Zero } from "./value-ops.ts";

export const AnyIndex = anyOf(AnyInteger, indexType);
export const AnyShape = anyOf(ShapeType, ShapeShiftType, ShiftType);

const allocation = {
  operands: { typeparams: variadic(AnyIndex), shape: variadic(AnyIndex) },
  attributes: { in_type: TypeValue, uniq_name: optional(Text), bindc_name: optional(Text), pinned: Flag },
  parse(p: OpParser) {
    const in_type = p.type();
    const typeparams = p.at("(") ? p.enclosed("(", ")", () => p.typedOperands()) : [];
    const shape = p.eat(",") ? p.resolveAll(p.operands(), indexType) : [];
    return { in_type, typeparams, shape, attributes: p.optionalAttributes() };
  },
  print(
    view: { operation: Operation; in_type: Type; typeparams: readonly Value[]; shape: readonly Value[] },
    p: OpPrinter,
  ) {
    const { operation, in_type, typeparams, shape } = view;
    const lengths = typeparams.length > 0 ? `(${p.typedValues(typeparams)})` : "";
    const extents = shape.map((extent) => `, ${p.value(extent)}`).join("");
    return ` ${p.type(in_type)}${lengths}${extents}${p.attributes(operation, ["in_type"])}`;
  },
} as const;

/** Whether a value of the type is a few numbers, and so can do without memory. */
export function fitsRegisters(type: Type): boolean {
  return isScalar(type) || type instanceof ComplexType || LogicalType.is(type) || AnyReferenceOrBox.is(type);
}

export const Alloca = defineOp("fir.alloca", {
  summary: "Reserves a variable on the stack.",
  ...allocation,
  results: { res: ReferenceType },
  traits: [AllocatesOnStack],
  inferResultTypes: ({ in_type }) => [ref(in_type)],
  effects: ({ res }) => [allocates(res)],
  interfaces: (implement) => [
    implement(Promotable, ({ res, in_type, shape }) =>
      shape.length === 0 && fitsRegisters(in_type)
        ? { pointer: res, type: in_type, initialValue: (b: Builder) => b.value(Zero, { intype: in_type }) }
        : undefined,
    ),
  ],
});

export const AllocMem = defineOp("fir.allocmem", {
  summary: "Allocates a variable on the heap.",
  ...allocation,
  results: { res: HeapType },
  inferResultTypes: ({ in_type }) => [HeapType.get({ elementType: in_type })],
  effects: ({ res }) => [allocates(res)],
});

export const FreeMem = defineOp("fir.freemem", {
  summary: "Frees what `fir.allocmem` or the runtime allocated.",
  operands: { heapref: HeapType },
  format: "$heapref attr-dict `:` qualified(type($heapref))",
  effects: ({ heapref }) => [frees(heapref)],
});

const Address = typeVariable(AnyReference);
const Held = derivedType(Address, "what the address holds", (type) => type.parameters.elementType);

export const Load = defineOp("fir.load", {
  summary: "Reads a value from an address.",
  operands: { memref: Address },
  results: { res: Held },
  format: "$memref attr-dict `:` type($memref)",
  effects: ({ memref }) => [reads(memref)],
  interfaces: (implement) => [implement(SlotAccess, ({ memref }) => ({ pointer: memref }))],
});

export const Store = defineOp("fir.store", {
  summary: "Writes a value to an address.",
  operands: { value: Held, memref: Address },
  format: "$value `to` $memref attr-dict `:` type($memref)",
  effects: ({ memref }) => [writes(memref)],
  interfaces: (implement) => [implement(SlotAccess, ({ memref, value }) => ({ pointer: memref, stored: value }))],
});

export const Copy = defineOp("fir.copy", {
  summary: "Copies an array, a string or a derived type of constant size.",
  operands: { source: AnyReference, destination: AnyReference },
  attributes: { no_overlap: Flag },
  format: "$source `to` $destination (`no_overlap` $no_overlap^)? attr-dict `:` type(operands)",
  effects: ({ source, destination }) => [reads(source), writes(destination)],
});

export const SaveResult = defineOp("fir.save_result", {
  summary: "Names the memory for an array, a box or a derived type that a call returns.",
  operands: { value: AnyType, memref: AnyReference, shape: optional(AnyShape), typeparams: variadic(AnyIndex) },
  format: "$value `to` $memref (`(` $shape^ `)`)? (`typeparams` $typeparams^)? attr-dict `:` type(operands)",
  effects: ({ memref }) => [writes(memref)],
});

export const CharConvert = defineOp("fir.char_convert", {
  summary: "Copies characters from one kind to another.",
  operands: { from: AnyReference, count: AnyIndex, to: AnyReference },
  format: "$from `for` $count `to` $to attr-dict `:` type(operands)",
  effects: ({ from, to }) => [reads(from), writes(to)],
});

export const DummyScope = defineOp("fir.dummy_scope", {
  summary: "Stands for the activation that dummy arguments belong to.",
  results: { res: DummyScopeType },
  format: "attr-dict `:` qualified(type($res))",
  effects: ({ res }) => [allocates(res)],
});

export const Declare = defineOp("fir.declare", {
  summary: "Gives memory the name, the bounds and the attributes of a Fortran variable.",
  operands: {
    memref: AnyReferenceOrBox,
    shape: optional(AnyShape),
    typeparams: variadic(AnyIndex),
    dummy_scope: optional(DummyScopeType),
    storage: optional(AnyReference),
  },
  results: { res: AnyReferenceOrBox },
  attributes: {
    storage_offset: withDefault(integerKind(IntegerType.get(64, "unsigned")), 0),
    uniq_name: Text,
    fortran_attrs: optional(VariableFlags),
    dummy_arg_no: optional(integerKind(IntegerType.get(32, "unsigned"))),
  },
  format: `$memref (\`(\` $shape^ \`)\`)? (\`typeparams\` $typeparams^)?
    (\`dummy_scope\` $dummy_scope^ (\`arg\` $dummy_arg_no^)?)? (\`storage\` \`(\` $storage^ \`[\` $storage_offset \`]\` \`)\`)?
    attr-dict \`:\` functional-type(operands, results)`,
  effects: ({ res }) => [allocates(res)],
  verify({ memref, res }, op) {
    if (memref.type !== res.type) throw op.error(`must give the type that it takes, ${memref.type}`);
  },
});
