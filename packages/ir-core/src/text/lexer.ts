import { TerraceError } from "../diagnostics/diagnostic.ts";
import type { SourceFile } from "../diagnostics/source-file.ts";
import type { Location } from "../ir/location.ts";

/** The kinds of token that are not punctuation. Each reads well after "expected". */
export const Token = {
  Identifier: "an identifier",
  Value: "a value, such as %x",
  Block: "a block, such as ^bb1",
  Symbol: "a symbol, such as @name",
  Hash: "a name that starts with #",
  Bang: "a name that starts with !",
  Integer: "an integer",
  Float: "a float",
  String: "a string",
  End: "the end of the input",
} as const;

const LETTER = 1;
const DIGIT = 2;
const IDENTIFIER_PART = 4;
const SUFFIX_PART = 8;
const HEX = 16;
const CLASSES = new Uint8Array(128).map((_, code) => {
  const character = String.fromCharCode(code);
  const classes = [/[a-zA-Z_]/, /\d/, /[\w$.]/, /[\w$.-]/, /[0-9a-fA-F]/];
  return classes.reduce((bits, pattern, bit) => bits | (Number(pattern.test(character)) << bit), 0);
});
const PUNCTUATION = Array.from({ length: 128 }, (_, code) =>
  ["(", ")", "[", "]", "{", "}", "<", ">", ",", ":", "=", "+", "-", "*", "?", "|", "/"].find(
    (each) => each.charCodeAt(0) === code,
  ),
);
const FRACTION = /\.\d*(?:[eE][+-]?\d+)?/y;
const STRING_STOP = /["\\\n\v\f]/g;
/** How many words a lexer remembers: a power of two. */
const RECENT_WORDS = 2048;

/** Reads one token at a time, in place, so that lexing allocates only the text of new names. */
export class Lexer {
  /** The current token: one of `Token`, or the punctuation itself. */
  kind: string = Token.End;
  /** The token's text. A name keeps its sigil, and a string its quotes. */
  text = "";
  /** Where the token starts. */
  offset = 0;
  protected end = 0;
  protected previousEnd = 0;
  protected readonly input: string;
  /** Words recur, and a string that has been a map's key before is found again without being hashed or compared. */
  private readonly recent: string[];

  constructor(
    readonly source: SourceFile,
    start: number,
    limit: number,
  ) {
    this.input = source.text.slice(0, limit);
    this.end = start;
    this.recent = new Array(Math.min(RECENT_WORDS, 2 ** (32 - Math.clz32((limit - start) >> 4)))).fill("");
  }

  locationAt(offset: number): Location {
    return { kind: "offset", source: this.source, offset };
  }

  /** An error at an offset, to be thrown. */
  error(message: string, offset: number = this.offset): TerraceError {
    return new TerraceError(message, this.locationAt(offset));
  }

  /** Moves to the next token, and returns the text of the one that it leaves. */
  advance(): string {
    const { text } = this;
    this.seek(this.end);
    return text;
  }

  /** Moves to the first token at or after an offset. */
  seek(from: number): void {
    const { input } = this;
    this.previousEnd = from;
    let at = from;
    let code = 0;
    for (; at < input.length; at++) {
      code = input.charCodeAt(at);
      if (code === 0x2f && input.charCodeAt(at + 1) === 0x2f) {
        at = input.indexOf("\n", at);
        if (at < 0) at = input.length - 1;
      } else if (code !== 0x20 && code !== 0x0a && code !== 0x09 && code !== 0x0d) break;
    }
    this.offset = at;
    if (at >= input.length) this.take(Token.End, at);
    else if (code === 0x25) this.name(Token.Value, at);
    else if (code < 128 && CLASSES[code] & LETTER) this.word(Token.Identifier, IDENTIFIER_PART);
    else if (code < 128 && CLASSES[code] & DIGIT) this.number(at);
    else this.punctuation(code, at);
  }

  private punctuation(code: number, at: number): void {
    const { input } = this;
    let mark = PUNCTUATION[code];
    if (code === 0x2d && input.charCodeAt(at + 1) === 0x3e) mark = "->";
    else if (code === 0x7b && input.startsWith("{-#", at)) mark = "{-#";
    else if (code === 0x23 && input.startsWith("#-}", at)) mark = "#-}";
    else if (code === 0x2e && input.startsWith("...", at)) mark = "...";
    if (mark) {
      this.kind = this.text = mark;
      this.end = at + mark.length;
    } else if (code === 0x22) this.take(Token.String, this.stringEnd(at));
    else if (code === 0x5e) this.name(Token.Block, at);
    else if (code === 0x23) this.name(Token.Hash, at);
    else if (code === 0x21) this.name(Token.Bang, at);
    else if (code === 0x40) this.symbolName(at);
    else throw this.error(unexpected(input.codePointAt(at)!), at);
  }

  private take(kind: string, end: number): void {
    this.kind = kind;
    this.end = end;
    this.text = this.input.slice(this.offset, end);
  }

  /** Takes the token's first character and all of the given classes that follow it. */
  private word(kind: string, classes: number): void {
    const { input, offset, recent } = this;
    let hash = input.charCodeAt(offset);
    let end = offset + 1;
    for (; end < input.length; end++) {
      const code = input.charCodeAt(end);
      if (code >= 128 || (CLASSES[code] & classes) === 0) break;
      hash = (Math.imul(hash, 37) + code) | 0;
    }
    const slot = hash & (recent.length - 1);
    const known = recent[slot];
    let same = 0;
    if (known.length === end - offset)
      while (same < known.length && known.charCodeAt(same) === input.charCodeAt(offset + same)) same++;
    if (offset + same !== end) recent[slot] = input.slice(offset, end);
    this.kind = kind;
    this.end = end;
    this.text = recent[slot];
  }

  private has(at: number, classes: number): boolean {
    if (at >= this.input.length) return false;
    const code = this.input.charCodeAt(at);
    return code < 128 && (CLASSES[code] & classes) !== 0;
  }

  private skip(at: number, classes: number): number {
    const { input } = this;
    for (; at < input.length; at++) {
      const code = input.charCodeAt(at);
      if (code >= 128 || (CLASSES[code] & classes) === 0) break;
    }
    return at;
  }

  private name(kind: string, at: number): void {
    this.word(kind, this.has(at + 1, DIGIT) ? DIGIT : SUFFIX_PART);
    if (this.end === at + 1) throw this.error(`expected a name after '${this.input[at]}'`, at);
  }

  private symbolName(at: number): void {
    if (this.input[at + 1] === '"') this.take(Token.Symbol, this.stringEnd(at + 1));
    else if (this.has(at + 1, LETTER)) this.take(Token.Symbol, this.skip(at + 1, IDENTIFIER_PART));
    else throw this.error("expected a letter, '_' or a string after '@'", at);
  }

  private number(at: number): void {
    if (this.input.charCodeAt(at + 1) === 0x78 && this.input[at] === "0" && this.has(at + 2, HEX)) {
      this.take(Token.Integer, this.skip(at + 2, HEX));
      return;
    }
    const end = this.skip(at, DIGIT);
    FRACTION.lastIndex = end;
    if (this.input[end] === "." && FRACTION.test(this.input)) this.take(Token.Float, FRACTION.lastIndex);
    else this.take(Token.Integer, end);
  }

  protected stringEnd(start: number): number {
    for (STRING_STOP.lastIndex = start + 1; ; STRING_STOP.lastIndex++) {
      const stop = STRING_STOP.exec(this.input);
      if (stop?.[0] === '"') return STRING_STOP.lastIndex;
      if (stop?.[0] !== "\\") throw this.error("this string has no closing quote on its line", start);
      const at = stop.index + 1;
      if (!/^[nt"\\]/.test(this.input[at] ?? "") && !(this.has(at, HEX) && this.has(at + 1, HEX))) {
        throw this.error(
          'unknown escape in a string; the escapes are \\n, \\t, \\", \\\\ and two hex digits',
          stop.index,
        );
      }
    }
  }
}

function unexpected(code: number): string {
  const point = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  if (code === 0 || code === 0xfffd) return `unexpected character ${point}; the input must be MLIR text in UTF-8`;
  return `unexpected character ${code > 0x20 && code < 0x7f ? `'${String.fromCharCode(code)}'` : point}`;
}
