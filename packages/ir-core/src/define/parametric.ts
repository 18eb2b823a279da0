import type { Attribute } from "../builtin/attribute.ts";
import type { TensorType } from "../builtin/shaped-types.ts";
import type { Type } from "../builtin/type.ts";
import { Uniquer } from "../builtin/uniquer.ts";
import { TerraceError } from "../diagnostics/diagnostic.ts";
import { compileParameterFormat, type ParameterSyntax } from "../format/parameter-format.ts";
import { Token } from "../text/lexer.ts";
import type { TextParser } from "../text/text-parser.ts";
import type { TextPrinter } from "../text/text-printer.ts";
import type { AttributeKind, ValueSyntax } from "./attribute-kinds.ts";
import { DialectAttribute, DialectType } from "./dialect-type.ts";
import {
  type Defaulted,
  type Field,
  type FieldValue,
  type Given,
  listFields,
  type Optional,
  type Variadic,
} from "./fields.ts";
import type { TypeConstraint } from "./type-constraints.ts";

type ParameterFields = Readonly<
  Record<string, AttributeKind<any> | Optional<AttributeKind<any>> | Variadic<AttributeKind<any>> | Defaulted<any>>
>;
type ParametersOf<Fields> = { readonly [K in keyof Fields]: FieldValue<Fields[K]> };

/** What the declarations of types and attributes share. */
export interface ParametricSpec<Parameters> {
  /** One sentence, for the reference page. */
  readonly summary: string;
  /** The syntax after the name, in upstream's format language. */
  readonly format?: string;
  /** Hand-written syntax after the name. */
  readonly parse?: (p: TextParser) => Parameters;
  readonly print?: (parameters: Parameters, p: TextPrinter) => string;
  /** Throws a `TerraceError` for parameters that make no sense. */
  readonly verify?: (parameters: Parameters) => void;
  /** The stem of an alias, so that the printer spells it once at the top of the file. */
  readonly alias?: string;
}

export interface TypeSpecification<Parameters> extends ParametricSpec<Parameters> {
  readonly memrefElement?: boolean;
  readonly vectorElement?: boolean;
}

export interface AttributeSpecification<Parameters> extends ParametricSpec<Parameters> {
  /** The type of the value that the attribute stands for. It prints after a colon. */
  readonly typeOf?: (parameters: Parameters) => Type;
  /** Completes the parameters from the type after the colon. */
  readonly withType?: (parameters: Parameters, type: Type) => Parameters;
  /** Throws a `TerraceError` where the attribute cannot be the encoding of a tensor. */
  readonly verifyEncoding?: (parameters: Parameters, tensor: TensorType) => void;
}

/** A text that is equal for equal plain data. Uniqued objects count by identity. */
function structuralKey(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (Array.isArray(value)) return `[${value.map(structuralKey)}]`;
  if (Object.getPrototypeOf(value) !== Object.prototype) return `#${(value as { id: number }).id}`;
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{${entries.map(([name, each]) => `${name}:${structuralKey(each)}`).sort()}}`;
}

abstract class ParametricDefinition<Parameters, Input, Instance extends object> {
  readonly dialect: string;
  readonly mnemonic: string;
  readonly summary: string;
  private readonly fields: readonly Field<AttributeKind<unknown>>[];
  private readonly table = new Uniquer<Instance>();
  private compiled: ParameterSyntax | undefined = undefined;

  constructor(
    readonly name: string,
    private readonly common: ParametricSpec<any> & { readonly parameters?: ParameterFields },
    sigil: string,
  ) {
    this.dialect = name.split(".")[0];
    this.mnemonic = name.slice(this.dialect.length + 1);
    this.summary = sigil + name;
    this.fields = listFields(common.parameters);
  }

  protected abstract create(parameters: Parameters): Instance;

  /** The one instance with these parameters. */
  get(...[given]: Record<never, never> extends Input ? [parameters?: Input] : [parameters: Input]): Instance {
    const parameters: Record<string, unknown> = { ...given };
    for (const { name, arity, value } of this.fields) parameters[name] ??= arity === "variadic" ? [] : value;
    return this.table.find(structuralKey(parameters)) ?? this.intern(parameters);
  }

  /** Values go through their stored form, so that two which print alike, as two doubles for one f32 do, are one. */
  private intern(parameters: Record<string, unknown>): Instance {
    for (const { name, arity, of: kind } of this.fields) {
      const stored = (value: unknown): unknown => {
        const attribute = kind.encode(value);
        if (kind.is(attribute)) return kind.decode(attribute);
        throw new TerraceError(`the parameter '${name}' of ${this.summary} must be ${kind.summary}, got ${attribute}`);
      };
      const given = parameters[name];
      if (given !== undefined)
        parameters[name] = arity === "variadic" ? (given as unknown[]).map(stored) : stored(given);
    }
    const key = structuralKey(parameters);
    const found = this.table.find(key);
    if (found) return found;
    this.common.verify?.(parameters);
    return this.table.add(key, this.create(parameters as Parameters));
  }

  /** Reads what follows the name. */
  parseBody(p: TextParser): Parameters {
    return (this.common.parse ?? this.format().parse)(p);
  }

  /** Spells what follows the name. */
  printBody(parameters: Parameters, p: TextPrinter): string {
    return (this.common.print ?? this.format().print)(parameters as Record<string, unknown>, p);
  }

  private format(): ParameterSyntax {
    this.compiled ??= compileParameterFormat(this.name, this.common.format ?? "", this.fields);
    return this.compiled;
  }
}

/** A kind of type. It is also the constraint that accepts its instances. */
export class TypeDefinition<Parameters, Input = Parameters>
  extends ParametricDefinition<Parameters, Input, DialectType<Parameters>>
  implements TypeConstraint<DialectType<Parameters>>
{
  readonly spec: TypeSpecification<any>;

  /** @internal */
  constructor(name: string, spec: TypeSpecification<any>) {
    super(name, spec, "!");
    this.spec = spec;
  }

  is(type: Type): type is DialectType<Parameters> {
    return type instanceof DialectType && type.definition === (this as TypeDefinition<any, any>);
  }

  protected create(parameters: Parameters): DialectType<Parameters> {
    return new DialectType(this as TypeDefinition<any, any>, parameters);
  }
}

/** A kind of attribute. As an op's field, it gives the attribute itself, and a format spells it without its name. */
export class AttributeDefinition<Parameters, Input = Parameters>
  extends ParametricDefinition<Parameters, Input, DialectAttribute<Parameters>>
  implements AttributeKind<DialectAttribute<Parameters>>
{
  readonly spec: AttributeSpecification<any>;
  readonly syntax: ValueSyntax<DialectAttribute<Parameters>> = {
    parse: (p) => {
      if (!p.at(Token.Hash)) return (this as AttributeDefinition<any, any>).get(this.parseBody(p));
      const { offset } = p;
      const attribute = p.attribute();
      if (!this.is(attribute)) throw p.error(`expected ${this.summary}, got ${attribute}`, offset);
      return attribute;
    },
    print: (attribute, p) => (this.spec.alias ? "" : this.printBody(attribute.parameters, p)) || p.attribute(attribute),
    startsHere: (p) => p.at(Token.Hash) || p.at("<"),
  };

  /** @internal */
  constructor(name: string, spec: AttributeSpecification<any>) {
    super(name, spec, "#");
    this.spec = spec;
  }

  is(attribute: Attribute | undefined): attribute is DialectAttribute<Parameters> {
    return attribute instanceof DialectAttribute && attribute.definition === (this as AttributeDefinition<any, any>);
  }

  decode(attribute: DialectAttribute<Parameters>): DialectAttribute<Parameters> {
    return attribute;
  }

  encode(attribute: DialectAttribute<Parameters>): Attribute {
    return attribute;
  }

  protected create(parameters: Parameters): DialectAttribute<Parameters> {
    return new DialectAttribute(this as AttributeDefinition<any, any>, parameters);
  }
}

/**
 * Declares a type, with `parameters` and a `format` like an op's. With hand-written `parse` and `print`, the
 * parameters may be any plain data, types and attributes.
 */
export function defineType<const Fields extends ParameterFields>(
  name: string,
  spec: TypeSpecification<NoInfer<ParametersOf<Fields>>> & { readonly parameters: Fields },
): TypeDefinition<ParametersOf<Fields>, Given<Fields, ParametersOf<Fields>>>;
export function defineType<Parameters extends object = Record<never, never>>(
  name: string,
  spec: TypeSpecification<Parameters>,
): TypeDefinition<Parameters>;
export function defineType(name: string, spec: TypeSpecification<any>): TypeDefinition<any, any> {
  return new TypeDefinition(name, spec);
}

/** Declares an attribute, in the same ways as `defineType`. */
export function defineAttribute<const Fields extends ParameterFields>(
  name: string,
  spec: AttributeSpecification<NoInfer<ParametersOf<Fields>>> & { readonly parameters: Fields },
): AttributeDefinition<ParametersOf<Fields>, Given<Fields, ParametersOf<Fields>>>;
export function defineAttribute<Parameters extends object = Record<never, never>>(
  name: string,
  spec: AttributeSpecification<Parameters>,
): AttributeDefinition<Parameters>;
export function defineAttribute(name: string, spec: AttributeSpecification<any>): AttributeDefinition<any, any> {
  return new AttributeDefinition(name, spec);
}

/** A dialect attribute around one enumeration or flag set. As an op's field, it gives the plain names. */
export interface EnumAttribute<V> extends AttributeKind<V> {
  /** List this in the dialect's `attributes`. */
  readonly definition: AttributeDefinition<{ readonly value: V }>;
}

export function defineEnumAttribute<V>(
  name: string,
  { summary, values, format = "`<` $value `>`" }: { summary: string; values: AttributeKind<V>; format?: string },
): EnumAttribute<V> {
  const definition: AttributeDefinition<{ readonly value: V }, any> = defineAttribute(name, {
    summary,
    parameters: { value: values as AttributeKind<any> },
    format,
  });
  return {
    definition,
    summary: definition.summary,
    is: (attribute) => definition.is(attribute),
    decode: (attribute: DialectAttribute<{ value: V }>) => attribute.parameters.value,
    encode: (value) => definition.get({ value }),
    syntax: {
      parse: (p) => definition.syntax.parse(p).parameters.value,
      print: (value, p) => definition.printBody({ value }, p),
      startsHere: (p) => p.at(Token.Hash) || (format.startsWith("$") ? values.syntax!.startsHere!(p) : p.at("<")),
    },
  };
}
