import {
  AnyAttribute,
  AnyFloat,
  AnySignlessIntegerOrIndex,
  AnyType,
  anyOf,
  DefinesSymbol,
  DenseI64Array,
  type Directive,
  defineOp,
  enumeration,
  Flag,
  FlatSymbolRef,
  I32,
  I64,
  IsolatedFromAbove,
  i1,
  i8,
  optional,
  Pure,
  StringAttr,
  SymbolName,
  stringToBytes,
  type Type,
  TypeValue,
  typeVariable,
  withDefault,
} from "@terrace-ir/ir-core";
import { ArrayType, LINKAGES, Linkage, PointerType, StructType } from "./types.ts";

export const Zero = defineOp("llvm.mlir.zero", {
  summary: "The null pointer, or the value of any type whose bits are all zero.",
  results: { res: AnyType },
  traits: [Pure],
  format: "attr-dict `:` type($res)",
});

export const Undef = defineOp("llvm.mlir.undef", {
  summary: "A value whose bits do not matter, as C front ends give a variable before its first assignment.",
  results: { res: AnyType },
  traits: [Pure],
  format: "attr-dict `:` type($res)",
});

export const Constant = defineOp("llvm.mlir.constant", {
  summary: "A number.",
  attributes: { value: AnyAttribute },
  results: { res: AnyType },
  traits: [Pure],
  format: "`(` $value `)` attr-dict `:` type($res)",
});

export const PtrToInt = defineOp("llvm.ptrtoint", {
  summary: "An address as an unsigned integer.",
  operands: { arg: PointerType },
  results: { res: AnySignlessIntegerOrIndex },
  traits: [Pure],
  format: "$arg attr-dict `:` qualified(type($arg)) `to` type($res)",
});

export const IntToPtr = defineOp("llvm.inttoptr", {
  summary: "An unsigned integer as an address.",
  operands: { arg: AnySignlessIntegerOrIndex },
  results: { res: PointerType },
  traits: [Pure],
  format: "$arg attr-dict `:` type($arg) `to` qualified(type($res))",
});

const Compared = typeVariable(anyOf(PointerType, AnySignlessIntegerOrIndex));
const Predicate = enumeration(["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]);

const Quoted: Directive = {
  parse: (p) => [Predicate.syntax?.parse(p)],
  print: (_, predicate: string) => `"${predicate}"`,
};

export const ICmp = defineOp("llvm.icmp", {
  summary: "Compares two addresses or integers.",
  operands: { lhs: Compared, rhs: Compared },
  results: { res: i1 },
  attributes: { predicate: Predicate },
  traits: [Pure],
  format: "custom<Quoted>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)",
  directives: { Quoted },
});

const Rounded = typeVariable(AnyFloat);

export const Round = defineOp("llvm.intr.round", {
  summary: "The nearest whole number, halves away from zero.",
  operands: { in: Rounded },
  results: { res: Rounded },
  traits: [Pure],
  format: "`(` operands `)` attr-dict `:` functional-type(operands, results)",
});

export const IsFPClass = defineOp("llvm.intr.is.fpclass", {
  summary: "Whether a float is of one of some classes, such as NaN or subnormal.",
  operands: { in: AnyFloat },
  results: { res: i1 },
  attributes: { bit: I32 },
  traits: [Pure],
});

function memberOf(type: Type, index: number): Type | undefined {
  if (StructType.is(type)) return type.parameters.members[index];
  return ArrayType.is(type) && index >= 0 && index < type.parameters.length ? type.parameters.elementType : undefined;
}

export const ExtractValue = defineOp("llvm.extractvalue", {
  summary: "A member of a struct or an array.",
  operands: { container: anyOf(StructType, ArrayType) },
  results: { res: AnyType },
  attributes: { position: DenseI64Array },
  traits: [Pure],
  format: "$container `` $position attr-dict `:` type($container) ` `",
  inferResultTypes({ container, position }, op) {
    const member = position.reduce<Type | undefined>((type, index) => type && memberOf(type, index), container.type);
    if (!member) throw op.error(`finds no member [${position.join(", ")}] in ${container.type}`);
    return [member];
  },
});

const SPELLED = ["linkage", "constant", "sym_name", "value", "global_type", "unnamed_addr", "visibility_"];

export const Global = defineOp("llvm.mlir.global", {
  summary: "Memory that lasts as long as the program. Without a value, it starts as zeros.",
  attributes: {
    sym_name: SymbolName,
    global_type: TypeValue,
    linkage: Linkage,
    constant: Flag,
    value: optional(AnyAttribute),
    alignment: optional(I64),
    addr_space: withDefault(I32, 0),
    unnamed_addr: withDefault(I64, 0),
    visibility_: withDefault(I64, 0),
  },
  regions: { initializer: "any" },
  traits: [DefinesSymbol, IsolatedFromAbove],
  parse(p) {
    const linkage = LINKAGES.find((name) => p.eat(name)) ?? "external";
    const constant = p.eat("constant");
    const sym_name = p.symbol();
    const value = p.enclosed("(", ")", () => (p.at(")") ? undefined : p.attribute()));
    const attributes = p.optionalAttributes();
    const global_type =
      value instanceof StringAttr && !p.at(":")
        ? ArrayType.get({ length: stringToBytes(value.value).length, elementType: i8 })
        : p.colonType();
    return { linkage, constant, sym_name, value, global_type, attributes };
  },
  print({ linkage, constant, sym_name, value, global_type, operation }, p) {
    const head = ` ${linkage}${constant ? " constant" : ""} ${p.symbol(sym_name)}(${value ? p.attribute(value) : ""})`;
    const attributes = p.optionalDictionary(operation.attributes.filter(({ name }) => !SPELLED.includes(name)));
    return head + attributes + (value instanceof StringAttr ? "" : ` : ${p.type(global_type)}`);
  },
  verify({ initializer }, op) {
    if (!initializer.isEmpty) throw op.error("takes its value from an attribute, not from a region");
  },
});

export const AddressOf = defineOp("llvm.mlir.addressof", {
  summary: "The address of a global.",
  attributes: { global_name: FlatSymbolRef },
  results: { res: PointerType },
  traits: [Pure],
  format: "$global_name attr-dict `:` qualified(type($res))",
  verifySymbolUses({ global_name }, op, symbols) {
    if (!Global.is(symbols.lookup(op, global_name))) throw op.error(`finds no 'llvm.mlir.global' @${global_name}`);
  },
});
