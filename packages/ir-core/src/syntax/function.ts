import type { NamedAttribute } from "../builtin/attribute.ts";
import { DictionaryAttr } from "../builtin/attributes.ts";
import { sameItems, type Type } from "../builtin/type.ts";
import { FunctionType } from "../builtin/types.ts";
import { AnyDictionary, arrayOf, FunctionTypeValue, SymbolName, Text } from "../define/attribute-kinds.ts";
import { optional } from "../define/fields.ts";
import { count } from "../diagnostics/diagnostic.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import { typesOf } from "../ir/value.ts";
import { Token } from "../text/lexer.ts";
import type { OpParser, RegionArgument } from "../text/op-parser.ts";
import type { OpPrinter } from "../text/op-printer.ts";

/** The attributes that every function-like op declares. */
export const functionAttributes = {
  sym_name: SymbolName,
  function_type: FunctionTypeValue,
  sym_visibility: optional(Text),
  arg_attrs: optional(arrayOf(AnyDictionary)),
  res_attrs: optional(arrayOf(AnyDictionary)),
};

/** The fields that a signature spells. */
export interface Signature {
  readonly function_type: FunctionType;
  readonly arg_attrs: readonly DictionaryAttr[] | undefined;
  readonly res_attrs: readonly DictionaryAttr[] | undefined;
}

function dictionaries(lists: readonly (readonly NamedAttribute[])[]): DictionaryAttr[] | undefined {
  return lists.some((list) => list.length > 0) ? lists.map((list) => DictionaryAttr.get(list)) : undefined;
}

/** Reads `(%a: i32 {attrs}, ...) -> (f32 {attrs})`. `args` is empty where the arguments have no names. */
export function parseSignature(p: OpParser): { readonly signature: Signature; readonly args: RegionArgument[] } {
  const args: RegionArgument[] = [];
  const argumentAttributes: NamedAttribute[][] = [];
  const resultAttributes: NamedAttribute[][] = [];
  const unnamed = (attributes: NamedAttribute[][]): Type => {
    const type = p.type();
    attributes.push(p.optionalAttributes());
    p.optionalLocation();
    return type;
  };
  const inputs = p.list("(", ")", () => {
    if (argumentAttributes.length > 0 && p.at(Token.Value) !== args.length > 0)
      throw p.error("either all arguments have names, or none has");
    if (!p.at(Token.Value)) return unnamed(argumentAttributes);
    args.push(p.argument((attributes) => argumentAttributes.push(attributes)));
    return args.at(-1)!.type;
  });
  const results = !p.eat("->") ? [] : p.at("(") ? p.list("(", ")", () => unnamed(resultAttributes)) : [p.type()];
  const function_type = FunctionType.get(inputs, results);
  return {
    args,
    signature: {
      function_type,
      arg_attrs: dictionaries(argumentAttributes),
      res_attrs: dictionaries(resultAttributes),
    },
  };
}

export function printSignature(p: OpPrinter, { function_type, arg_attrs, res_attrs }: Signature, body: Region): string {
  const { inputs, results } = function_type;
  const args = inputs.map((type, i) => {
    const attributes = arg_attrs?.[i].entries ?? [];
    return body.isEmpty
      ? p.type(type) + p.optionalDictionary(attributes)
      : p.argument(body.entry.arguments[i], attributes);
  });
  if (!res_attrs?.some(({ entries }) => entries.length > 0)) return `(${args.join(", ")})${p.optionalArrow(results)}`;
  const texts = results.map((type, i) => p.type(type) + p.optionalDictionary(res_attrs[i].entries));
  return `(${args.join(", ")}) -> (${texts.join(", ")})`;
}

/** The fields that stand between a function-like op's name and its attributes. */
export interface FunctionHead extends Signature {
  readonly sym_name: string;
  readonly sym_visibility: string | undefined;
}

/** Reads `private @name(%a: i32) -> f32`. */
export function parseFunctionHead(p: OpParser): { readonly head: FunctionHead; readonly args: RegionArgument[] } {
  const sym_visibility = ["public", "private", "nested"].find((keyword) => p.eat(keyword));
  const sym_name = p.symbol();
  const { signature, args } = parseSignature(p);
  return { head: { sym_name, sym_visibility, ...signature }, args };
}

export function printFunctionHead(p: OpPrinter, head: FunctionHead, body: Region): string {
  const visibility = head.sym_visibility ? ` ${head.sym_visibility}` : "";
  return `${visibility} ${p.symbol(head.sym_name)}${printSignature(p, head, body)}`;
}

/** Checks a function's attribute lists, and that its body starts with the arguments that its type names. */
export function verifySignature(op: Operation, { function_type, arg_attrs, res_attrs }: Signature, body: Region): void {
  const { inputs, results } = function_type;
  for (const [noun, lists, types] of [
    ["argument", arg_attrs, inputs],
    ["result", res_attrs, results],
  ] as const) {
    if (lists && lists.length !== types.length)
      throw op.error(`has ${count(types.length, noun)}, but attributes for ${lists.length}`);
    const stray = lists?.flatMap(({ entries }) => entries).find(({ name }) => !name.includes("."));
    if (stray) throw op.error(`takes only ${noun} attributes with a dialect's prefix, got '${stray.name}'`);
  }
  for (const attribute of arg_attrs?.flatMap(({ entries }) => entries) ?? []) {
    op.context.dialect(attribute.name.split(".")[0])?.verifyArgumentAttribute?.(op, attribute);
  }
  const actual = body.isEmpty ? inputs : typesOf(body.entry.arguments.slice(0, inputs.length));
  if (!sameItems(actual, inputs))
    throw op.error(`takes (${inputs.join(", ")}), but its body takes (${actual.join(", ")})`);
}
