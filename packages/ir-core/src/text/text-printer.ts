import type { Attribute, NamedAttribute, TypeElision } from "../builtin/attribute.ts";
import type { Resource } from "../builtin/elements.ts";
import type { Type } from "../builtin/type.ts";
import { keywordOrString } from "./strings.ts";

/** Spells types and attributes. Every method returns text, so syntax is written as template strings. */
export class TextPrinter {
  private distinctIds: Map<Attribute, number> | undefined;

  type(type: Type): string {
    return type.print(this);
  }

  attribute(attribute: Attribute, elision: TypeElision = "never"): string {
    return attribute.print(this, elision);
  }

  /** `a, b` */
  types(types: readonly Type[]): string {
    return types.map((type) => this.type(type)).join(", ");
  }

  /** What follows an arrow: one type, or any other number of them in parentheses. */
  resultTypes(types: readonly Type[]): string {
    const text = this.types(types);
    return types.length === 1 && text[0] !== "(" ? text : `(${text})`;
  }

  /** ` -> results`, or nothing when there are none. */
  optionalArrow(types: readonly Type[]): string {
    return types.length > 0 ? ` -> ${this.resultTypes(types)}` : "";
  }

  /** `(inputs) -> results` */
  functionType(inputs: readonly Type[], results: readonly Type[]): string {
    return `(${this.types(inputs)}) -> ${this.resultTypes(results)}`;
  }

  /** `@name` */
  symbol(name: string): string {
    return `@${keywordOrString(name)}`;
  }

  /** `{a = 1, b}` */
  dictionary(entries: readonly NamedAttribute[]): string {
    const texts = entries.map(({ name, value }) => {
      const text = this.attribute(value);
      return text === "unit" ? keywordOrString(name) : `${keywordOrString(name)} = ${text}`;
    });
    return `{${texts.join(", ")}}`;
  }

  /** @internal */
  distinctId(attribute: Attribute): number {
    this.distinctIds ??= new Map();
    if (!this.distinctIds.has(attribute)) this.distinctIds.set(attribute, this.distinctIds.size);
    return this.distinctIds.get(attribute)!;
  }

  /** @internal */
  resource(resource: Resource): string {
    return keywordOrString(resource.name);
  }
}

/** `dialect.body` where the body is a name with an optional `<...>`, or else `dialect<body>`. */
export function dialectSymbol(dialect: string, body: string): string {
  return /^[a-zA-Z][\w.]*(<.*>)?$/s.test(body) ? `${dialect}.${body}` : `${dialect}<${body}>`;
}
