import { type AffineExpr, affineDim, affineSymbol } from "../builtin/affine-expr.ts";
import { AffineMap } from "../builtin/affine-map.ts";
import { type NamedAttribute, withAttribute } from "../builtin/attribute.ts";
import { DictionaryAttr } from "../builtin/attributes.ts";
import { LocationAttr } from "../builtin/location-attribute.ts";
import { Type } from "../builtin/type.ts";
import { withDefaults } from "../define/build.ts";
import { type AnyOpDefinition, OPAQUE_PROPERTIES } from "../define/op.ts";
import { ensureTerminator } from "../define/terminator.ts";
import { count, locate, TerraceError } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/suggestion.ts";
import { syntaxOf } from "../format/op-format.ts";
import { Block } from "../ir/block.ts";
import { Builder } from "../ir/builder.ts";
import { type Location, unknownLocation } from "../ir/location.ts";
import { Operation } from "../ir/operation.ts";
import { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";
import { parseAffineExpr } from "./affine-parser.ts";
import { Token } from "./lexer.ts";
import { WEIGHTS } from "./limits.ts";
import { parseLocation } from "./location-parser.ts";
import { NameScopes, type OperandName } from "./name-scopes.ts";
import { TextParser } from "./text-parser.ts";

export type { OperandName };

const RESULT_NAMES = /(?::\d+)?(?:\s*,\s*%[\w$.-]+(?::\d+)?)*\s*=/y;

/** An argument that an op's own syntax declares for a region, such as an induction variable. */
export interface RegionArgument {
  readonly name: OperandName;
  readonly type: Type;
  readonly location?: PendingLocation;
}

/** A trailing `loc(...)`: known, or an alias that the file defines further down. */
type PendingLocation = Location | { readonly kind: "alias"; readonly name: string; readonly offset: number };

/** `%name`, or `%name:size` for several results. */
interface ResultBinding {
  readonly name: string;
  readonly size: number;
  readonly offset: number;
}

const NO_BINDINGS: readonly ResultBinding[] = [];

/** Affine expressions over operands, as in `%i + symbol(%n)`. */
export interface AffineOperands {
  readonly dims: OperandName[];
  readonly symbols: OperandName[];
}

/** Reads operations. An op's hand-written `parse` and its directives get one. */
export class OpParser extends TextParser {
  /** The location of the op that is being read. */
  opLocation: Location = unknownLocation;
  /** Whether the text names the results of the op that is being read. It holds until a region is read. */
  namesResults = false;
  private definition: AnyOpDefinition | undefined = undefined;
  private defaultDialect: string | undefined = "builtin";
  /** @internal */
  readonly names = new NameScopes(this);
  private readonly deferred: { name: string; offset: number; set: (location: Location) => void }[] = [];

  /** A builder with the op's location, for what the syntax implies. */
  get builder(): Builder {
    return new Builder(this.context, this.opLocation);
  }

  /** An error at the op that is being read, to be thrown. */
  opError(message: string): TerraceError {
    return new TerraceError(`'${this.definition?.name}' op ${message}`, this.opLocation);
  }

  /** Whether an operand comes next, and not the name of the next op's result. */
  atOperand(): boolean {
    if (!this.at(Token.Value) || !this.startsLine) return this.at(Token.Value);
    RESULT_NAMES.lastIndex = this.end;
    return !RESULT_NAMES.test(this.input);
  }

  operand(): OperandName {
    const { offset } = this;
    const name = this.expect(Token.Value);
    if (!this.at(Token.Hash) || !/^#\d/.test(this.text)) return { name, number: 0, offset };
    return { name, number: Number(this.advance().slice(1)), offset };
  }

  /** Any number of operands: between two marks if they are given, or else for as long as they go on. */
  operands(open?: string, close?: string): OperandName[] {
    if (open && close) return this.list(open, close, () => this.operand());
    return this.atOperand() ? this.commaSeparated(() => this.operand()) : [];
  }

  resolve(operand: OperandName, type: Type): Value {
    return this.names.resolve(operand, type);
  }

  /** Resolves operands that all have one type, or each its own. */
  resolveAll(operands: readonly OperandName[], types: Type | readonly Type[]): Value[] {
    if (types instanceof Type) return operands.map((operand) => this.resolve(operand, types));
    if (types.length !== operands.length)
      throw this.opError(`has ${count(operands.length, "operand")} for ${count(types.length, "type")}`);
    return operands.map((operand, i) => this.resolve(operand, types[i]));
  }

  /** `%a, %b : i32, f32`, or nothing. */
  typedOperands(): Value[] {
    const operands = this.operands();
    if (operands.length === 0) return [];
    this.expect(":");
    return this.resolveAll(operands, this.types());
  }

  /** `: type` */
  colonType(): Type {
    this.expect(":");
    return this.type();
  }

  /** `(%argument = %initial, ...)` */
  assignments(): { readonly names: OperandName[]; readonly values: OperandName[] } {
    const pairs = this.list("(", ")", () => [this.operand(), this.expect("=") && this.operand()] as OperandName[]);
    return { names: pairs.map(([name]) => name), values: pairs.map(([, value]) => value) };
  }

  /** `%name: type`, with its attributes where `onAttributes` takes them, and its location. */
  argument(onAttributes?: (attributes: NamedAttribute[]) => void): RegionArgument {
    const name = this.operand();
    const type = this.colonType();
    onAttributes?.(this.optionalAttributes());
    return { name, type, location: this.optionalLocation() };
  }

  successor(): Block {
    const { offset } = this;
    return this.names.block(this.expect(Token.Block), offset);
  }

  /** `{a = 1}`, or nothing. */
  optionalAttributes(): NamedAttribute[] {
    return this.at("{") ? this.dictionary() : [];
  }

  /** `attributes {a = 1}`, or nothing. */
  keywordAttributes(): NamedAttribute[] {
    return this.eat("attributes") ? this.dictionary() : [];
  }

  /** An expression over operands, which it adds to `operands` unless they are there. */
  affineExpr(operands: AffineOperands): AffineExpr {
    return parseAffineExpr(this, () => {
      const isSymbol = this.eat("symbol");
      const operand = isSymbol ? this.enclosed("(", ")", () => this.operand()) : this.operand();
      const same = (other: OperandName): boolean => other.name === operand.name && other.number === operand.number;
      if (operands.dims.some(same)) return affineDim(operands.dims.findIndex(same));
      if (operands.symbols.some(same)) return affineSymbol(operands.symbols.findIndex(same));
      return isSymbol ? affineSymbol(operands.symbols.push(operand) - 1) : affineDim(operands.dims.push(operand) - 1);
    });
  }

  /** `[%i + 1, symbol(%n)]` as a map and its operands, dimensions first. */
  affineSubscripts(open = "[", close = "]"): { readonly map: AffineMap; readonly operands: OperandName[] } {
    const operands: AffineOperands = { dims: [], symbols: [] };
    const results = this.list(open, close, () => this.affineExpr(operands));
    const { dims, symbols } = operands;
    return { map: AffineMap.get(dims.length, symbols.length, results), operands: [...dims, ...symbols] };
  }

  /** `{ ... }`. With `args`, the entry block has those arguments and no label of its own. */
  region(args: readonly RegionArgument[] = []): Region {
    const { opLocation, definition } = this;
    const region = this.nested(() => this.enclosed("{", "}", () => this.regionBody(args)));
    this.opLocation = opLocation;
    this.definition = definition;
    return region;
  }

  /** A region with at least one block, completed with the op's implicit terminator. */
  body(args: readonly RegionArgument[] = []): Region {
    return ensureTerminator(this.region(args), this.builder, this.definition!, true);
  }

  private regionBody(args: readonly RegionArgument[]): Region {
    const region = new Region();
    this.names.enter();
    if (args.length > 0 && this.at(Token.Block))
      throw this.error("the op names this block's arguments, so it takes no label");
    if (args.length > 0 || !(this.at("}") || this.at(Token.Block))) this.blockBody(region.append(new Block()), args);
    while (this.at(Token.Block)) {
      const { offset, text } = this;
      const block = this.successor();
      if (block.region) throw this.error(`the block ${text} is already defined`, offset);
      const declared = this.at("(") ? this.list("(", ")", () => this.argument()) : [];
      this.expect(":");
      this.blockBody(region.append(block), declared);
    }
    this.names.leave();
    return region;
  }

  private blockBody(block: Block, args: readonly RegionArgument[]): void {
    this.count(WEIGHTS.block);
    for (const { name, type, location } of args) {
      if (name.number !== 0 || this.input[name.offset + name.name.length] === "#")
        throw this.error("an argument's name cannot have a result number", name.offset);
      const argument = block.addArgument(type, this.locationAt(name.offset));
      if (location) this.whenKnown(location, (known) => Object.assign(argument, { argumentLocation: known }));
      this.names.define(name.name, [argument], name.offset);
    }
    while (!this.at("}") && !this.at(Token.Block)) block.insert(this.operation());
  }

  /** @internal */
  operation(): Operation {
    this.count(WEIGHTS.op);
    const bindings = this.at(Token.Value) ? this.resultBindings() : NO_BINDINGS;
    const location = this.locationAt(this.offset);
    this.opLocation = location;
    this.namesResults = bindings.length > 0;
    let op: Operation;
    try {
      op = this.at(Token.String) ? this.genericOperation(location) : this.customOperation();
    } catch (error) {
      throw locate(error, location);
    }
    const explicit = this.optionalLocation();
    if (explicit) this.whenKnown(explicit, (known) => Object.assign(op, { location: known }));

    let named = 0;
    for (let i = 0; i < bindings.length; i++) named += bindings[i].size;
    if (named > 0 && named !== op.results.length) {
      throw this.error(
        `'${op.name}' op has ${count(op.results.length, "result")}, but ${named} are named`,
        bindings[0].offset,
      );
    }
    let start = 0;
    for (let i = 0; i < bindings.length; i++) {
      const { name, size, offset } = bindings[i];
      this.names.define(name, size === named ? op.results : op.results.slice(start, start + size), offset);
      start += size;
    }
    return op;
  }

  private resultBindings(): readonly ResultBinding[] {
    const bindings = this.commaSeparated(() => {
      const { offset } = this;
      const name = this.expect(Token.Value);
      const size = this.eat(":") ? this.integer() : 1;
      if (size < 1) throw this.error("a name must stand for at least one result", offset);
      return { name, size, offset };
    });
    this.expect("=");
    return bindings;
  }

  private customOperation(): Operation {
    if (!this.at(Token.Identifier))
      throw this.error(`expected an operation, got ${this.at(Token.End) ? Token.End : `'${this.text}'`}`);
    const { ops } = this.context;
    const { text, defaultDialect } = this;
    const definition = ops.get(text) ?? (text.includes(".") ? undefined : ops.get(`${defaultDialect}.${text}`));
    if (!definition) throw this.unknownOp(text);
    const syntax = syntaxOf(definition);
    if (!syntax) throw this.error(`'${definition.name}' op has no custom form; write it as "${definition.name}"(...)`);
    this.advance();
    this.definition = definition;
    this.defaultDialect = definition.spec.defaultDialect ?? defaultDialect;
    const op = syntax.parse(this);
    this.defaultDialect = defaultDialect;
    const isStray = this.at(Token.Identifier) && !this.startsLine && !this.at("loc") && !this.text.includes(".");
    if (isStray && !ops.has(`${defaultDialect}.${this.text}`)) {
      throw this.error(`unexpected '${this.text}' after the end of '${definition.name}'`);
    }
    return op;
  }

  private unknownOp(name: string): TerraceError {
    const dialect = name.split(".")[0];
    const missing = name.includes(".") && !this.context.dialect(dialect);
    const nearest = didYouMean(name.includes(".") ? name : `${this.defaultDialect}.${name}`, this.context.ops.keys());
    return this.error(`op '${name}' is unknown${missing ? `: ${this.context.missingDialect(dialect)}` : ""}${nearest}`);
  }

  private genericOperation(location: Location): Operation {
    const { context, offset } = this;
    const name = this.string();
    if (name === "" || name.includes("\0"))
      throw this.error("the name of an op cannot be empty or hold a null character", offset);
    const registered = context.ops.get(name);
    const dialect = name.split(".")[0];
    if (!registered && context.dialect(dialect)) {
      throw this.error(`the dialect '${dialect}' has no op '${name}'${didYouMean(name, context.ops.keys())}`, offset);
    }
    if (!registered && !context.allowUnregistered) {
      this.seek(offset);
      throw this.unknownOp(name);
    }
    const definition = registered ?? context.unregisteredOp(name);
    this.definition = definition;
    const operands = this.operands("(", ")");
    const successors = this.at("[") ? this.enclosed("[", "]", () => this.commaSeparated(() => this.successor())) : [];
    const properties = this.at("<") ? this.enclosed("<", ">", () => this.attribute()) : undefined;
    const regions = this.at("(") ? this.enclosed("(", ")", () => this.commaSeparated(() => this.region())) : [];
    let attributes: readonly NamedAttribute[] = this.optionalAttributes();
    this.expect(":");
    const type = this.functionType();

    if (!registered) attributes = withAttribute(attributes, OPAQUE_PROPERTIES, properties);
    else if (properties) {
      if (!(properties instanceof DictionaryAttr))
        throw this.opError(`expects its properties in a dictionary, got ${properties}`);
      for (const { name, value } of properties.entries)
        if (definition.isProperty(name)) attributes = withAttribute(attributes, name, value);
    }
    return new Operation(context, definition, location, {
      operands: this.resolveAll(operands, type.inputs),
      resultTypes: type.results,
      attributes: withDefaults(definition, attributes),
      regions,
      successors,
    });
  }

  /** `loc(...)`, or nothing. */
  optionalLocation(): PendingLocation | undefined {
    if (!this.eat("loc")) return undefined;
    return this.enclosed("(", ")", () => {
      const { offset, text } = this;
      const isLater = this.at(Token.Hash) && !text.includes(".") && !this.aliases.has(text);
      return isLater ? { kind: "alias", name: this.advance(), offset } : this.nested(parseLocation);
    });
  }

  private whenKnown(location: PendingLocation, set: (location: Location) => void): void {
    if (location.kind === "alias") this.deferred.push({ ...location, set });
    else set(location);
  }

  /** @internal Sets the locations whose aliases came after their use. */
  resolveDeferredLocations(): void {
    for (const { name, offset, set } of this.deferred) {
      const alias = this.aliases.get(name)?.value;
      if (!(alias instanceof LocationAttr)) throw this.error(`${name} is not defined as a location`, offset);
      set(alias.location);
    }
  }
}
