import { Attribute, type TypeElision } from "../builtin/attribute.ts";
import { Type } from "../builtin/type.ts";
import { dialectSymbol, type TextPrinter } from "../text/text-printer.ts";
import type { AttributeDefinition, TypeDefinition } from "./parametric.ts";

/** A type that a dialect defines. `definition.is(type)` tells its kind and types its parameters. */
export class DialectType<Parameters = unknown> extends Type {
  readonly definition: TypeDefinition<any>;
  readonly parameters: Parameters;

  /** @internal */
  constructor(definition: TypeDefinition<Parameters>, parameters: Parameters) {
    super();
    this.definition = definition;
    this.parameters = parameters;
  }

  override get alias(): string | undefined {
    return this.definition.spec.alias;
  }

  print(p: TextPrinter): string {
    const { dialect, mnemonic } = this.definition;
    return `!${dialectSymbol(dialect, mnemonic + this.definition.printBody(this.parameters, p))}`;
  }
}

/** An attribute that a dialect defines. `definition.is(attribute)` tells its kind and types its parameters. */
export class DialectAttribute<Parameters = unknown> extends Attribute {
  readonly definition: AttributeDefinition<any>;
  readonly parameters: Parameters;
  override readonly type: Type | undefined;

  /** @internal */
  constructor(definition: AttributeDefinition<Parameters>, parameters: Parameters) {
    super();
    this.definition = definition;
    this.parameters = parameters;
    this.type = definition.spec.typeOf?.(parameters);
  }

  override get alias(): string | undefined {
    return this.definition.spec.alias;
  }

  print(p: TextPrinter, elision: TypeElision): string {
    const { dialect, mnemonic } = this.definition;
    const text = `#${dialectSymbol(dialect, mnemonic + this.definition.printBody(this.parameters, p))}`;
    return this.type && elision !== "always" ? `${text} : ${p.type(this.type)}` : text;
  }
}
