import {
  AnyAttribute,
  AnyDictionary,
  type Attribute,
  arrayOf,
  confined,
  DefinesSymbol,
  type DialectAttribute,
  type DictionaryAttr,
  type Directive,
  defineAttribute,
  defineOp,
  IntegerAttr,
  optional,
  parseValue,
  printValue,
  quote,
  SymbolName,
  TerraceError,
  Text,
  type TextParser,
  TypeValue,
} from "@terrace-ir/ir-core";
import { VendorAttribute } from "./functions.ts";

const KernelMetadata = defineAttribute("gpu.kernel_metadata", {
  summary: "Describes one kernel of a compiled object.",
  parameters: {
    name: Text,
    function_type: TypeValue,
    arg_attrs: optional(arrayOf(AnyDictionary)),
    metadata: optional(AnyDictionary),
  },
  format: "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`",
  verify({ name }) {
    if (name === "") throw new TerraceError("a kernel's name cannot be empty");
  },
});

type Kernels = { readonly kernels: readonly DialectAttribute<{ readonly name: string }>[] };

const KernelTable = defineAttribute<Kernels>("gpu.kernel_table", {
  summary: "The kernels of a compiled object, sorted by name.",
  parse(p) {
    const kernels = p.enclosed("<", ">", () =>
      p.at("[") ? p.list("[", "]", () => parseValue(KernelMetadata, p)) : [],
    );
    return { kernels: kernels.sort((a, b) => (a.parameters.name < b.parameters.name ? -1 : 1)) };
  },
  print: ({ kernels }, p) =>
    kernels.length > 0 ? `<[${kernels.map((kernel) => p.attribute(kernel)).join(", ")}]>` : "<>",
  verify({ kernels }) {
    const names = new Set(kernels.map(({ parameters }) => parameters.name));
    if (names.size < kernels.length) throw new TerraceError("the kernels of a table must have different names");
  },
});

interface CompiledObject {
  readonly target: Attribute;
  readonly properties: DictionaryAttr | undefined;
  readonly kernels: DialectAttribute<Kernels> | undefined;
  readonly format: string;
  readonly object: string;
}

/** `name = value,`, or nothing. */
function entry<T>(p: TextParser, name: string, value: () => T): T | undefined {
  return p.eat(name) ? p.enclosed("=", ",", value) : undefined;
}

const ObjectAttr = defineAttribute<CompiledObject>("gpu.object", {
  summary: "Compiled code for one target.",
  parse(p) {
    const target = p.enclosed("<", ",", () => parseValue(VendorAttribute, p));
    const properties = entry(p, "properties", () => parseValue(AnyDictionary, p));
    const kernels = entry(p, "kernels", () => parseValue(KernelTable, p));
    const format = ["offload", "assembly", "bin", "fatbin"].find((word) => p.eat(word) && p.expect("=")) ?? "fatbin";
    const object = p.string();
    p.expect(">");
    return { target, properties, kernels, format, object };
  },
  print({ target, properties, kernels, format, object }, p) {
    const parts = [
      p.attribute(target),
      properties && `properties = ${p.attribute(properties)}`,
      kernels && `kernels = ${printValue(KernelTable, kernels, p)}`,
      `${format === "fatbin" ? "" : `${format} = `}${quote(object)}`,
    ];
    return `<${parts.filter(Boolean).join(", ")}>`;
  },
});

const SelectObject = defineAttribute("gpu.select_object", {
  summary: "Chooses an object of a binary, by its place or its target.",
  parameters: { target: optional(AnyAttribute) },
  format: "(`<` $target^ `>`)?",
  verify({ target }) {
    if (!target || (target instanceof IntegerAttr ? target.value >= 0n : VendorAttribute.is(target))) return;
    throw new TerraceError(`an object is chosen by a target or a place from 0, not by ${target}`);
  },
});

export const binaryAttributes = [KernelMetadata, KernelTable, ObjectAttr, SelectObject];

const Handler: Directive = {
  parse: (p) => [p.at("<") ? p.enclosed("<", ">", () => p.attribute()) : SelectObject.get()],
  print: (p, handler?: Attribute) => (handler && handler !== SelectObject.get() ? `<${p.attribute(handler)}>` : ""),
};

export const Binary = defineOp("gpu.binary", {
  summary: "A module that is already compiled, for one or more targets.",
  attributes: {
    sym_name: SymbolName,
    offloadingHandler: optional(VendorAttribute),
    objects: confined(arrayOf(ObjectAttr), "one or more #gpu.object", (objects) => objects.length > 0),
  },
  traits: [DefinesSymbol],
  format: "$sym_name custom<Handler>($offloadingHandler) attr-dict $objects",
  directives: { Handler },
});
