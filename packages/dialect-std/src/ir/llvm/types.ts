import {
  DialectType,
  defineEnumAttribute,
  defineType,
  enumeration,
  i32,
  quote,
  type TextParser,
  type TextPrinter,
  Token,
  type Type,
} from "@terrace-ir/ir-core";

export const PointerType = defineType<{ readonly addressSpace: number }>("llvm.ptr", {
  summary: "The address of anything in memory. It has 32 bits.",
  memrefElement: true,
  vectorElement: true,
  parse: (p) => ({ addressSpace: p.at("<") ? p.enclosed("<", ">", () => p.integer(i32)) : 0 }),
  print: ({ addressSpace }) => (addressSpace === 0 ? "" : `<${addressSpace}>`),
});

/** `!llvm.ptr` */
export const ptr = PointerType.get({ addressSpace: 0 });

export const ArrayType = defineType<{ readonly length: number; readonly elementType: Type }>("llvm.array", {
  summary: "A fixed number of elements, one after another.",
  parse: (p) =>
    p.enclosed("<", ">", () => {
      const { offset } = p;
      const [length, ...rest] = p.dimensions();
      if (!(length >= 0) || rest.length > 0) throw p.error("expected the array's length", offset);
      return { length, elementType: parseMember(p) };
    }),
  print: ({ length, elementType }, p) => `<${length} x ${printMember(elementType, p)}>`,
});

export const StructType = defineType<{
  readonly name?: string;
  readonly packed: boolean;
  readonly members: readonly Type[];
}>("llvm.struct", {
  summary: "Members of several types, one after another.",
  parse: (p) =>
    p.enclosed("<", ">", () => {
      const name = p.at(Token.String) ? p.string() : undefined;
      if (name !== undefined) p.expect(",");
      return { name, packed: p.eat("packed"), members: p.list("(", ")", () => parseMember(p)) };
    }),
  print: ({ name, packed, members }, p) =>
    `<${name === undefined ? "" : `${quote(name)}, `}${packed ? "packed " : ""}(${members.map((member) => printMember(member, p)).join(", ")})>`,
});

/** Inside an LLVM type, another one may leave out its `!llvm.`. */
function parseMember(p: TextParser): Type {
  return p.nested((): Type => {
    if (p.eat("ptr")) return PointerType.get(PointerType.parseBody(p));
    if (p.eat("array")) return ArrayType.get(ArrayType.parseBody(p));
    return p.eat("struct") ? StructType.get(StructType.parseBody(p)) : p.type();
  });
}

function printMember(type: Type, p: TextPrinter): string {
  if (!(type instanceof DialectType) || type.definition.dialect !== "llvm") return p.type(type);
  return type.definition.mnemonic + type.definition.printBody(type.parameters, p);
}

export const LINKAGES = [
  "external",
  "available_externally",
  "linkonce",
  "linkonce_odr",
  "weak",
  "weak_odr",
  "appending",
  "internal",
  "private",
  "extern_weak",
  "common",
] as const;

export const Linkage = defineEnumAttribute("llvm.linkage", {
  summary: "Which other modules see a symbol.",
  values: enumeration(LINKAGES),
});
