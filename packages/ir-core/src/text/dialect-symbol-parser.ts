import type { Attribute } from "../builtin/attribute.ts";
import { OpaqueAttr } from "../builtin/attributes.ts";
import type { Type } from "../builtin/type.ts";
import { OpaqueType } from "../builtin/types.ts";
import type { AttributeDefinition, TypeDefinition } from "../define/parametric.ts";
import { didYouMean } from "../diagnostics/suggestion.ts";
import { Token } from "./lexer.ts";
import type { TextParser } from "./text-parser.ts";

type Parsed<Definition> =
  | { readonly form: "alias"; readonly value: Type | Attribute }
  | { readonly form: "opaque"; readonly dialect: string; readonly body: string }
  | { readonly form: "defined"; readonly definition: Definition; readonly parameters: unknown };

/** Reads `!alias`, `!dialect.name<body>` or `!dialect<name body>`, and the same with `#`. */
function parseSymbol<Definition extends { parseBody(p: TextParser): unknown }>(
  p: TextParser,
  noun: string,
  definitions: ReadonlyMap<string, Definition>,
): Parsed<Definition> {
  const { offset } = p;
  const text = p.advance();
  const [, dialect, mnemonic] = /^.([^.]*)(?:\.(.*))?$/.exec(text)!;
  const hasBody = p.at("<") && p.isAdjacent;
  if (mnemonic === undefined && !hasBody) {
    const value = p.useAlias(text, offset);
    if (!value) throw p.error(`the alias ${text} is not defined${didYouMean(text, p.aliases.keys())}`, offset);
    return { form: "alias", value };
  }
  if (!p.context.dialect(dialect)) {
    if (!/^[a-zA-Z_][\w$]*$/.test(dialect)) throw p.error(`'${dialect}' cannot be the name of a dialect`, offset);
    if (!p.context.allowUnregistered)
      throw p.error(`${noun} ${text} is unknown: ${p.context.missingDialect(dialect)}`, offset);
    const body = hasBody ? p.balancedText() : "";
    return { form: "opaque", dialect, body: mnemonic === undefined ? body.slice(1, -1) : mnemonic + body };
  }
  if (mnemonic === undefined) p.expect("<");
  const name = `${dialect}.${mnemonic ?? (p.at(Token.Identifier) ? p.advance() : "")}`;
  const definition = definitions.get(name);
  if (!definition)
    throw p.error(`the dialect '${dialect}' has no ${noun} '${name}'${didYouMean(name, definitions.keys())}`, offset);
  const parameters = definition.parseBody(p);
  if (mnemonic === undefined) p.expect(">");
  return { form: "defined", definition, parameters };
}

export function parseDialectType(p: TextParser): Type {
  const parsed = parseSymbol<TypeDefinition<unknown>>(p, "type", p.context.types);
  if (parsed.form === "alias") return parsed.value as Type;
  return parsed.form === "opaque"
    ? OpaqueType.get(parsed.dialect, parsed.body)
    : parsed.definition.get(parsed.parameters);
}

export function parseDialectAttribute(p: TextParser, given: Type | undefined): Attribute {
  const parsed = parseSymbol<AttributeDefinition<unknown>>(p, "attribute", p.context.attributes);
  if (parsed.form === "alias") return parsed.value as Attribute;
  const readType = (): Type | undefined => given ?? (p.eat(":") ? p.type() : undefined);
  if (parsed.form === "opaque") return OpaqueAttr.get(parsed.dialect, parsed.body, readType());
  const { definition, parameters } = parsed;
  if (!definition.spec.withType) {
    const attribute = definition.get(parameters);
    const stated = attribute.type && readType();
    if (stated && stated !== attribute.type) throw p.error(`expected an attribute of type ${stated}, got ${attribute}`);
    return attribute;
  }
  const type = readType();
  if (!type) throw p.expected(`':' and the type of ${definition.summary}`);
  return definition.get(definition.spec.withType(parameters, type));
}
