import type { AffineExpr } from "../builtin/affine-expr.ts";
import type { AffineMap } from "../builtin/affine-map.ts";
import type { Attribute, NamedAttribute, TypeElision } from "../builtin/attribute.ts";
import type { Resource } from "../builtin/elements.ts";
import { LocationAttr } from "../builtin/location-attribute.ts";
import type { Type } from "../builtin/type.ts";
import { OPAQUE_PROPERTIES } from "../define/op.ts";
import { Terminator } from "../define/traits.ts";
import { syntaxOf } from "../format/op-format.ts";
import type { Block } from "../ir/block.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import { typesOf, type Value } from "../ir/value.ts";
import type { AliasTable } from "./aliases.ts";
import { quote } from "./strings.ts";
import { TextPrinter } from "./text-printer.ts";

export interface PrintOptions {
  /** Prints every op in the generic form, which needs no valid IR. */
  readonly generic?: boolean;
  /** Prints locations. */
  readonly debugInfo?: boolean;
  /** Spells everything in place, with no aliases. */
  readonly localScope?: boolean;
}

export interface RegionOptions {
  /** Off where the op's own syntax has named the entry block's arguments. */
  readonly showArguments?: boolean;
  /** Off to leave out a terminator that has no operands and no attributes. */
  readonly showEmptyTerminator?: boolean;
  /** Off to leave out the terminator, whatever it holds. */
  readonly showTerminator?: boolean;
  /** On to give an empty entry block its label. */
  readonly showEmptyBlock?: boolean;
}

/** Spells operations. An op's hand-written `print` and its directives get one, and should call it in reading order. */
export class OpPrinter extends TextPrinter {
  /** @internal The resources that the text names. */
  readonly resources = new Set<Resource>();
  private readonly options: PrintOptions;
  private readonly aliases: AliasTable;
  private readonly blockNumbers = new Map<Block, number>();
  private indentation = "";
  private defaultDialect: string | undefined = "builtin";
  private inTrailingLocation = false;
  /** Upstream does not look at the attributes of named arguments when it chooses aliases. */
  private inArgumentAttributes = false;
  private readonly spell = (item: Type | Attribute): string => item.print(this, "never");

  /** @internal */
  constructor(options: PrintOptions, aliases: AliasTable) {
    super();
    this.options = options;
    this.aliases = aliases;
  }

  override type(type: Type): string {
    return this.aliased(type);
  }

  override attribute(attribute: Attribute, elision: TypeElision = "never"): string {
    if (elision !== "never" && attribute.type) return attribute.print(this, elision);
    return this.aliased(attribute);
  }

  private aliased(item: Type | Attribute): string {
    const { aliases, spell } = this;
    return this.inArgumentAttributes ? aliases.borrow(item, spell) : aliases.text(item, spell, this.inTrailingLocation);
  }

  /** @internal */
  override resource(resource: Resource): string {
    this.resources.add(resource);
    return super.resource(resource);
  }

  value(value: Value): string {
    return value.label;
  }

  /** `%a, %b` */
  values(values: readonly Value[]): string {
    return values.map((value) => value.label).join(", ");
  }

  /** `i32, f32` for `%a, %b`. */
  typesOf(values: readonly Value[]): string {
    return this.types(typesOf(values));
  }

  /** `%a, %b : i32, f32`, or nothing for no values. */
  typedValues(values: readonly Value[]): string {
    return values.length > 0 ? `${this.values(values)} : ${this.typesOf(values)}` : "";
  }

  /** `(%argument = %initial, ...)` */
  assignments(args: readonly Value[], values: readonly Value[]): string {
    return `(${args.map((argument, i) => `${argument.label} = ${values[i].label}`).join(", ")})`;
  }

  /** `%name: type`, with its attributes and its location. */
  argument(argument: Value, attributes: readonly NamedAttribute[] = []): string {
    const type = this.type(argument.type);
    this.inArgumentAttributes = true;
    const text = `${argument.label}: ${type}${this.optionalDictionary(attributes)}`;
    this.inArgumentAttributes = false;
    if (!this.options.debugInfo) return text;
    const location = LocationAttr.get(argument.location);
    this.attribute(location);
    return `${text} ${location.print(this)}`;
  }

  successor(block: Block): string {
    if (!this.blockNumbers.has(block))
      for (const [i, each] of block.region?.blocks.entries() ?? []) this.blockNumbers.set(each, i);
    return `^bb${this.blockNumbers.get(block) ?? "_detached"}`;
  }

  /** `%i + symbol(%n)` */
  affineExpr(expr: AffineExpr, dims: readonly Value[], symbols: readonly Value[]): string {
    return expr.print(({ kind, position }) =>
      kind === "dim" ? dims[position].label : `symbol(${symbols[position].label})`,
    );
  }

  /** The results of a map over its operands, without brackets: `%i + 1, symbol(%n)`. */
  affineSubscripts(map: AffineMap, operands: readonly Value[]): string {
    const symbols = operands.slice(map.dimCount);
    return map.results.map((result) => this.affineExpr(result, operands, symbols)).join(", ");
  }

  /** ` {a = 1}`, or nothing for no entries. */
  optionalDictionary(entries: readonly NamedAttribute[]): string {
    return entries.length > 0 ? ` ${this.dictionary(entries)}` : "";
  }

  /** ` {a = 1}`: the op's attributes but for those spelled elsewhere, segment sizes, and defaults. */
  attributes(op: Operation, spelled: readonly string[] = []): string {
    if (op.attributes === op.definition.layout.defaults) return "";
    let shown: NamedAttribute[] | undefined;
    for (const each of op.attributes) {
      if (spelled.includes(each.name) || isImplied(op, each)) continue;
      shown ??= [];
      shown.push(each);
    }
    return shown ? this.optionalDictionary(shown) : "";
  }

  /** The same after the word `attributes`. */
  keywordAttributes(op: Operation, spelled: readonly string[] = []): string {
    const text = this.attributes(op, spelled);
    return text && ` attributes${text}`;
  }

  /** A line break, and the indentation of the op. */
  newline(): string {
    return `\n${this.indentation}`;
  }

  /** Text in which lines and regions stand one level deeper. */
  indented(text: () => string): string {
    const { indentation } = this;
    this.indentation += "  ";
    const result = text();
    this.indentation = indentation;
    return result;
  }

  region(
    region: Region,
    {
      showArguments = true,
      showEmptyTerminator = true,
      showTerminator = true,
      showEmptyBlock = false,
    }: RegionOptions = {},
  ): string {
    const { indentation, defaultDialect } = this;
    const lines = ["{"];
    this.indentation += "  ";
    this.defaultDialect = region.parentOp?.definition.spec.defaultDialect;
    for (const block of region.blocks) {
      const needsLabel =
        !block.isEntry || (showArguments && block.arguments.length > 0) || (showEmptyBlock && !block.first);
      if (needsLabel) lines.push(indentation + this.label(block));
      for (let op = block.first; op; op = op.next) {
        const isLeftOut =
          block.isEntry && !op.next && (!showTerminator || (!showEmptyTerminator && isBareTerminator(op)));
        if (!isLeftOut) lines.push(this.indentation + this.operation(op));
      }
    }
    this.indentation = indentation;
    this.defaultDialect = defaultDialect;
    lines.push(`${indentation}}`);
    return lines.join("\n");
  }

  private label(block: Block): string {
    const args = block.arguments.map((argument) => this.argument(argument)).join(", ");
    const text = `${this.successor(block)}${args && `(${args})`}:`;
    const names = block.predecessors.map((each) => this.successor(each));
    names.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
    if (names.length === 0) return block.isEntry ? text : `${text}  // no predecessors`;
    return `${text}  // ${names.length === 1 ? "pred" : `${names.length} preds`}: ${names.join(", ")}`;
  }

  /** @internal */
  operation(op: Operation): string {
    let location = "";
    if (this.options.debugInfo) {
      this.inTrailingLocation = true;
      location = this.attribute(LocationAttr.get(op.location));
      location = location.startsWith("#") ? ` loc(${location})` : ` ${location}`;
      this.inTrailingLocation = false;
    }
    return resultNames(op) + this.unnamedOp(op) + location;
  }

  /** An op without the names of its results and without its location, for a syntax that holds one inline. */
  unnamedOp(op: Operation): string {
    const syntax = this.options.generic ? undefined : syntaxOf(op.definition);
    return syntax ? this.opName(op) + syntax.print(this, op) : this.generic(op);
  }

  private opName({ name, definition: { dialect } }: Operation): string {
    return dialect === this.defaultDialect && name.lastIndexOf(".") === dialect.length
      ? name.slice(dialect.length + 1)
      : name;
  }

  /** The parts are spelled in the order in which upstream numbers their aliases: regions, types, attributes. */
  private generic(op: Operation): string {
    const regions = op.regions.map((region) => this.region(region, { showEmptyBlock: true })).join(", ");
    const type = this.functionType(typesOf(op.operands), op.resultTypes);
    const { isRegistered } = op.definition;
    const isProperty = ({ name }: NamedAttribute): boolean =>
      isRegistered ? op.definition.isProperty(name) : name === OPAQUE_PROPERTIES;
    for (const { value } of op.attributes) this.attribute(value);
    const properties = op.attributes.filter(isProperty);
    const successors = op.successors.map((block) => this.successor(block)).join(", ");
    return [
      `${quote(op.name)}(${this.values(op.operands)})${successors && `[${successors}]`}`,
      properties.length > 0
        ? ` <${isRegistered ? this.dictionary(properties) : this.attribute(properties[0].value)}>`
        : "",
      regions && ` (${regions})`,
      this.optionalDictionary(op.attributes.filter((attribute) => !isProperty(attribute))),
      ` : ${type}`,
    ].join("");
  }
}

function isImplied(op: Operation, { name, value }: NamedAttribute): boolean {
  const { operands, results, attributes } = op.definition.layout;
  return (
    name === operands.sizesAttribute ||
    name === results.sizesAttribute ||
    attributes.some((field) => field.name === name && field.fallback === value)
  );
}

function isBareTerminator(op: Operation): boolean {
  return (
    op.hasTrait(Terminator) &&
    op.operandUses.length + op.attributes.length + op.results.length === 0 &&
    op.regions.length === 0
  );
}

/** `%0:2, %x = `, from the labels `%0#0`, `%0#1` and `%x`. */
function resultNames({ results }: Operation): string {
  if (results.length <= 1) return results.length === 1 ? `${results[0].label} = ` : "";
  const groups = new Map<string, number>();
  for (const { label } of results) {
    const [name] = label.split("#");
    groups.set(name, (groups.get(name) ?? 0) + 1);
  }
  return `${[...groups].map(([name, size]) => (size > 1 ? `${name}:${size}` : name)).join(", ")} = `;
}
