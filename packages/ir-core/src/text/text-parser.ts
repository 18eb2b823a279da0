import type { AffineMap } from "../builtin/affine-map.ts";
import type { Attribute, NamedAttribute } from "../builtin/attribute.ts";
import type { DistinctAttr, FloatAttr } from "../builtin/attributes.ts";
import type { Resource } from "../builtin/elements.ts";
import { DYNAMIC } from "../builtin/layout.ts";
import type { Type } from "../builtin/type.ts";
import { type FloatType, FunctionType, type IntegerOrIndexType, i64 } from "../builtin/types.ts";
import { locate, type TerraceError } from "../diagnostics/diagnostic.ts";
import type { SourceFile } from "../diagnostics/source-file.ts";
import type { Context } from "../ir/context.ts";
import { parseAffineMap } from "./affine-parser.ts";
import { parseAttribute, parseDictionary, startsAttribute } from "./attribute-parser.ts";
import { Lexer, Token } from "./lexer.ts";
import { MAX_ALIAS_EXPANSION, MAX_INPUT_LENGTH, MAX_NESTING, MAX_PARTS, MAX_RANK, WEIGHTS } from "./limits.ts";
import { floatOf, integerOf, parseNumber } from "./number-parser.ts";
import { unescapeString } from "./strings.ts";
import { parseType, startsType } from "./type-parser.ts";

const TOKEN_KINDS = new Set<string>(Object.values(Token));
const PLAIN_BRACKETS = /<[\w?*, ]*>/y;
const DIMENSION = /(\?|\d+|\[\s*\d+\s*\])(\s*x)?\s*/y;

/** What an alias stands for, with how long and how deep that is when it is spelled out. */
interface Alias {
  readonly value: Type | Attribute;
  readonly length: number;
  readonly depth: number;
}

/** Reads tokens, types and attributes. Its methods throw a located error when the input is not what they expect. */
export class TextParser extends Lexer {
  /** @internal Aliases by their name with its sigil. */
  readonly aliases = new Map<string, Alias>();
  /** @internal */
  readonly distinct = new Map<string, DistinctAttr>();
  /** @internal */
  readonly resources = new Map<string, Resource>();
  /** Types by their spelling, since a file repeats a few of them many times. */
  private readonly knownTypes = new Map<string, Type>();
  private depth = 0;
  private deepest = 0;
  private parts = 0;
  /** The characters that the aliases read so far stand for: all, and those that print in full. */
  private expanded = 0;
  private printed = 0;

  constructor(
    readonly context: Context,
    source: SourceFile,
    start: number = 0,
    limit: number = source.text.length,
  ) {
    super(source, start, limit);
    if (limit - start > MAX_INPUT_LENGTH)
      throw this.error(`the input has more than ${MAX_INPUT_LENGTH} characters`, start);
    this.advance();
  }

  /** Whether the token is this punctuation, this keyword, or of this `Token` kind. */
  at(token: string): boolean {
    return this.kind === token || (this.kind === Token.Identifier && this.text === token);
  }

  /** Moves past the token if it is there. */
  eat(token: string): boolean {
    if (!this.at(token)) return false;
    this.advance();
    return true;
  }

  /** Moves past a token that must be there, and returns its text. */
  expect(token: string): string {
    if (!this.at(token)) throw this.expected(TOKEN_KINDS.has(token) ? token : `'${token}'`);
    return this.advance();
  }

  /** An error about what is missing, placed where it is missing when the next token is on another line. */
  expected(what: string): TerraceError {
    const found = this.at(Token.End) ? Token.End : `'${this.text.slice(0, 40)}'`;
    return this.error(`expected ${what}, got ${found}`, this.startsLine ? this.previousEnd : this.offset);
  }

  /** Reads something that can contain itself. It bounds the nesting, and locates errors that have no location. */
  nested<T>(parse: (p: this) => T): T {
    const { offset } = this;
    this.reach(++this.depth, offset);
    try {
      return parse(this);
    } catch (error) {
      throw locate(error, this.locationAt(offset));
    } finally {
      this.depth--;
    }
  }

  private reach(depth: number, offset: number): void {
    if (depth > MAX_NESTING) throw this.error(`the input nests more than ${MAX_NESTING} levels deep`, offset);
    if (depth > this.deepest) this.deepest = depth;
  }

  /** @internal Counts one more part of the input against the limit on its size. */
  count(weight: number): void {
    this.parts += weight;
    if (this.parts > MAX_PARTS) throw this.error("the input is too large; the limit is about a million ops");
  }

  /** @internal Reads what an alias stands for. */
  defineAlias(name: string, parse: () => Type | Attribute): void {
    const { offset, expanded, printed } = this;
    this.deepest = 0;
    const value = parse();
    const inner = this.expanded - expanded;
    if (inner > MAX_ALIAS_EXPANSION)
      throw this.error(`the aliases in ${name} stand for more than ${MAX_ALIAS_EXPANSION} characters`, offset);
    this.printed = printed;
    this.aliases.set(name, { value, length: this.previousEnd - offset + inner, depth: this.deepest });
  }

  /** @internal What an alias stands for, if it is defined. */
  useAlias(name: string, offset: number): Type | Attribute | undefined {
    const alias = this.aliases.get(name);
    if (!alias) return undefined;
    this.reach(this.depth + alias.depth - 1, offset);
    this.expanded += alias.length;
    if (!alias.value.alias) this.printed += alias.length;
    if (this.printed > MAX_INPUT_LENGTH)
      throw this.error(`the input's aliases stand for more than ${MAX_INPUT_LENGTH} characters`, offset);
    return alias.value;
  }

  /** One or more items. */
  commaSeparated<T>(item: () => T): T[] {
    const items = [item()];
    while (this.eat(",")) {
      this.count(WEIGHTS.listItem);
      items.push(item());
    }
    return items;
  }

  /** Any number of items between two marks. */
  list<T>(open: string, close: string, item: () => T): T[] {
    return this.enclosed(open, close, () => (this.at(close) ? [] : this.commaSeparated(item)));
  }

  enclosed<T>(open: string, close: string, inside: () => T): T {
    this.expect(open);
    const result = inside();
    this.expect(close);
    return result;
  }

  identifier(): string {
    return this.expect(Token.Identifier);
  }

  string(): string {
    return unescapeString(this.expect(Token.String).slice(1, -1));
  }

  identifierOrString(): string {
    return this.at(Token.String) ? this.string() : this.identifier();
  }

  /** `@name`, without the sigil. */
  symbol(): string {
    const text = this.expect(Token.Symbol);
    return text[1] === '"' ? unescapeString(text.slice(2, -1)) : text.slice(1);
  }

  /** An integer that fits a type. */
  bigint(type: IntegerOrIndexType = i64): bigint {
    return integerOf(this, parseNumber(this), type);
  }

  /** An integer that fits a type, and that a double holds exactly. */
  integer(type: IntegerOrIndexType = i64): number {
    const { offset } = this;
    const value = this.bigint(type);
    if (BigInt(Number(value)) !== value) throw this.error(`${value} is too large here; the limit is 2^53`, offset);
    return Number(value);
  }

  /** An integer, or `?` for `DYNAMIC`. */
  size(): number {
    return this.eat("?") ? DYNAMIC : this.integer();
  }

  float(type: FloatType): FloatAttr {
    return floatOf(this, parseNumber(this), type);
  }

  /** `4x?x`, the sizes before an element type; or `4x?` with `trailing` off. `scalable` allows and records `[4]`. */
  dimensions({ trailing = true, scalable }: { trailing?: boolean; scalable?: boolean[] } = {}): number[] {
    const sizes: number[] = [];
    let at = this.offset;
    for (let more = true; more; ) {
      DIMENSION.lastIndex = at;
      const match = DIMENSION.exec(this.input);
      if (!match || (match[1][0] === "[" && !scalable)) break;
      more = match[2] !== undefined;
      if (trailing && !more) throw this.error("expected 'x' after a size", at + match[1].length);
      const digits = match[1].replace(/\D/g, "");
      if (digits.length > 15 && (Number(digits) >= 2 ** 63 || BigInt(Number(digits)) !== BigInt(digits))) {
        throw this.error(`the size ${digits} is too large; the limit is 2^53`, at);
      }
      if (sizes.length === MAX_RANK) throw this.error(`a shape has at most ${MAX_RANK} dimensions`, at);
      sizes.push(digits ? Number(digits) : DYNAMIC);
      scalable?.push(match[1][0] === "[");
      at = DIMENSION.lastIndex;
    }
    if (sizes.length > 0) this.seek(at);
    return sizes;
  }

  atType(): boolean {
    return startsType(this);
  }

  type(): Type {
    const spelling = this.plainTypeText();
    const known = spelling && this.knownTypes.get(spelling);
    if (known) {
      this.seek(this.offset + spelling.length);
      return known;
    }
    const { offset } = this;
    const type = this.nested(parseType);
    if (spelling && this.previousEnd === offset + spelling.length) this.knownTypes.set(spelling, type);
    return type;
  }

  /** The text of the type that starts here, if it is a word, or a word and brackets with no others inside. */
  private plainTypeText(): string | undefined {
    if (this.kind !== Token.Identifier) return undefined;
    if (this.input.charCodeAt(this.end) !== 0x3c) return this.text;
    PLAIN_BRACKETS.lastIndex = this.end;
    return PLAIN_BRACKETS.test(this.input) ? this.input.slice(this.offset, PLAIN_BRACKETS.lastIndex) : undefined;
  }

  /** A type that must meet a constraint. */
  typeOf<T extends Type>(constraint: { readonly summary: string; is(type: Type): type is T }): T {
    const { offset } = this;
    const type = this.type();
    if (!constraint.is(type)) throw this.error(`expected ${constraint.summary}, got ${type}`, offset);
    return type;
  }

  /** One or more types. */
  types(): Type[] {
    return this.commaSeparated(() => this.type());
  }

  /** What follows an arrow: one type, or any number of them in parentheses. */
  resultTypes(): Type[] {
    return this.at("(") ? this.list("(", ")", () => this.type()) : [this.type()];
  }

  /** `-> results`, or no types when there is no arrow. */
  optionalArrow(): Type[] {
    return this.eat("->") ? this.resultTypes() : [];
  }

  functionType(): FunctionType {
    return this.typeOf({ summary: "a function type", is: (type) => type instanceof FunctionType });
  }

  atAttribute(): boolean {
    return startsAttribute(this);
  }

  /** With `type`, a literal takes that type and no `: type` follows it. */
  attribute(type?: Type): Attribute {
    this.count(WEIGHTS.attribute);
    return this.nested(() => parseAttribute(this, type));
  }

  /** `{a = 1, b}`, sorted by name. */
  dictionary(): NamedAttribute[] {
    return parseDictionary(this);
  }

  /** `(d0)[s0] -> (d0 + s0)`, without `affine_map<>` around it. */
  affineMap(): AffineMap {
    return parseAffineMap(this);
  }

  /** The text between the current `<` and its partner, both included. */
  balancedText(): string {
    const closers: Record<string, string> = { "<": ">", "[": "]", "(": ")", "{": "}" };
    const start = this.offset;
    const open: string[] = [];
    let at = start;
    do {
      const character = this.input[at];
      if (character === undefined) throw this.error(`this '<' has no matching '>'`, start);
      if (character === '"') at = this.stringEnd(at) - 1;
      else if (character === "-" && this.input[at + 1] === ">") at++;
      else if (character in closers) open.push(closers[character]);
      else if (">])}".includes(character) && open.pop() !== character)
        throw this.error(`unbalanced '${character}'`, at);
      at++;
    } while (open.length > 0);
    this.seek(at);
    return this.input.slice(start, at);
  }

  /** Whether the token stands on a later line than the one before. */
  get startsLine(): boolean {
    if (this.previousEnd === 0) return false;
    for (let at = this.previousEnd; at < this.offset; at++) if (this.input.charCodeAt(at) === 0x0a) return true;
    return false;
  }

  /** Whether the token follows the one before with no space between. */
  get isAdjacent(): boolean {
    return this.offset === this.previousEnd;
  }
}
