import { TextPrinter } from "../text/text-printer.ts";
import type { Type } from "./type.ts";
import { nextId } from "./uniquer.ts";

/** When an attribute's `: type` is left out: never, where it is the default for the literal, or always. */
export type TypeElision = "never" | "default" | "always";

/** A constant. Attributes are uniqued: compare them with `===`, and tell their kind with `instanceof`. */
export abstract class Attribute {
  /** Distinguishes the attribute from all other attributes and types, for use in keys. */
  readonly id: number = nextId();
  /** The type of the value, for attributes that stand for one. */
  declare readonly type?: Type;
  /** @internal The list of this attribute alone that was last made, for the many ops that have no other. */
  alone: readonly NamedAttribute[] | undefined = undefined;
  declare private readonly attributeBrand: never;

  /** The stem of the alias under which the attribute prints, if it has one. */
  get alias(): string | undefined {
    return undefined;
  }

  abstract print(p: TextPrinter, elision: TypeElision): string;

  toString(): string {
    return this.print(new TextPrinter(), "never");
  }
}

/** An attribute that stands for a value of a type. */
export type TypedAttribute = Attribute & { readonly type: Type };

export interface NamedAttribute {
  readonly name: string;
  readonly value: Attribute;
}

export function findAttribute(attributes: readonly NamedAttribute[], name: string): Attribute | undefined {
  for (let i = 0; i < attributes.length; i++) if (attributes[i].name === name) return attributes[i].value;
  return undefined;
}

/** A copy of a sorted list with one entry set, or removed when `value` is undefined. */
export function withAttribute(
  attributes: readonly NamedAttribute[],
  name: string,
  value: Attribute | undefined,
): readonly NamedAttribute[] {
  if (value && attributes.length === 0) {
    if (value.alone?.[0].name !== name) value.alone = [{ name, value }];
    return value.alone;
  }
  let index = 0;
  while (index < attributes.length && attributes[index].name < name) index++;
  const replaced = attributes[index]?.name === name ? 1 : 0;
  return value ? attributes.toSpliced(index, replaced, { name, value }) : attributes.toSpliced(index, replaced);
}

export function sortAttributes(attributes: readonly NamedAttribute[]): NamedAttribute[] {
  return attributes.toSorted((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
}
