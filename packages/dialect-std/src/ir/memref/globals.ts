import {
  AnyAttribute,
  AnyMemRef,
  type Attribute,
  DefinesSymbol,
  type Directive,
  defineOp,
  Flag,
  FlatSymbolRef,
  isElementsAttr,
  type MemRefType,
  optional,
  Pure,
  SymbolName,
  sameItems,
  TensorType,
  Text,
  typeKind,
  UnitAttr,
  where,
} from "@terrace-ir/ir-core";
import { Alignment } from "./constraints.ts";

const StaticMemRef = where(AnyMemRef, "a memref of static shape", (type) => type.hasStaticShape);

/** `memref<2xf32> = dense<1.0>`, `... = uninitialized`, or only the type. */
const TypeAndValue: Directive = {
  parse(p) {
    const type = p.typeOf(StaticMemRef);
    if (!p.eat("=")) return [type, undefined];
    return [
      type,
      p.eat("uninitialized") ? UnitAttr.instance : p.attribute(TensorType.get(type.shape, type.elementType)),
    ];
  },
  print(p, type: MemRefType, value: Attribute | undefined) {
    if (!value) return p.type(type);
    return `${p.type(type)} = ${value instanceof UnitAttr ? "uninitialized" : p.attribute(value, "always")}`;
  },
};

export const Global = defineOp("memref.global", {
  summary: "Defines or declares a buffer that lasts as long as the program.",
  attributes: {
    sym_name: SymbolName,
    sym_visibility: optional(Text),
    type: typeKind(StaticMemRef),
    initial_value: optional(AnyAttribute),
    constant: Flag,
    alignment: Alignment,
  },
  traits: [DefinesSymbol],
  format:
    "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<TypeAndValue>($type, $initial_value) attr-dict",
  directives: { TypeAndValue },
  verify({ type, initial_value: value }, op) {
    if (!value || value instanceof UnitAttr) return;
    if (!isElementsAttr(value)) throw op.error(`expects elements or 'uninitialized' as its value, got ${value}`);
    if (value.type.elementType !== type.elementType || !sameItems(value.type.shape, type.shape)) {
      throw op.error(`expects a value of the shape and elements of ${type}, got ${value.type}`);
    }
  },
});

export const GetGlobal = defineOp("memref.get_global", {
  summary: "Gives the buffer of a global.",
  attributes: { name: FlatSymbolRef },
  results: { result: StaticMemRef },
  traits: [Pure],
  format: "$name `:` type($result) attr-dict",
  verifySymbolUses({ name, result }, op, symbols) {
    const global = Global.match(symbols.lookup(op, name));
    if (!global) throw op.error(`names @${name}, which is no 'memref.global'`);
    if (global.type !== result.type) throw op.error(`gives ${result.type}, but @${name} is of type ${global.type}`);
  },
});
