import type { Attribute } from "../builtin/attribute.ts";
import { Module } from "../builtin/ops.ts";
import type { Type } from "../builtin/type.ts";
import { SourceFile } from "../diagnostics/source-file.ts";
import { Block } from "../ir/block.ts";
import type { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";
import { Region } from "../ir/region.ts";
import { verify } from "../ir/verifier.ts";
import { type ExternalResources, externalResourcesOf, parseFileMetadata } from "./file-metadata.ts";
import { Token } from "./lexer.ts";
import { OpParser } from "./op-parser.ts";
import { TextParser } from "./text-parser.ts";

export interface ParseOptions {
  /** The part of the source to read, as offsets. */
  readonly range?: readonly [start: number, end: number];
  /** Whether to verify what was read. It is on unless turned off. */
  readonly verify?: boolean;
}

function toSource(source: string | SourceFile): SourceFile {
  return typeof source === "string" ? new SourceFile("<input>", source) : source;
}

function defineAlias(p: TextParser): void {
  const { offset } = p;
  const isType = p.at(Token.Bang);
  const name = p.advance();
  if (name.includes("."))
    throw p.error(`an alias cannot have a '.' in its name, which would make ${name} a dialect's`, offset);
  if (p.aliases.has(name)) throw p.error(`the alias ${name} is already defined`, offset);
  p.expect("=");
  p.defineAlias(name, () => (isType ? p.type() : p.attribute()));
}

/** Reads MLIR text into a `builtin.module`, which is implied unless the text is exactly one. */
export function parseModule(context: Context, text: string | SourceFile, options: ParseOptions = {}): Operation {
  const source = toSource(text);
  const p = new OpParser(context, source, ...(options.range ?? []));
  const block = new Block();
  const external: ExternalResources = new Map();
  p.names.enter();
  while (!p.at(Token.End)) {
    if (p.at(Token.Hash) || p.at(Token.Bang)) defineAlias(p);
    else if (p.at("{-#")) parseFileMetadata(p, external);
    else block.insert(p.operation());
  }
  p.names.leave();
  p.resolveDeferredLocations();

  let module = block.first;
  if (module && module === block.last && Module.is(module)) module.detach();
  else
    module = Module.build(
      context,
      { kind: "file", file: source.name, line: 0, column: 0 },
      { body: new Region([block]) },
    );
  if (external.size > 0) externalResourcesOf.set(module, external);
  if (options.verify ?? true) verify(module);
  return module;
}

function parseWhole<T>(context: Context, text: string, parse: (p: TextParser) => T): T {
  const p = new TextParser(context, toSource(text));
  const result = parse(p);
  p.expect(Token.End);
  return result;
}

export function parseType(context: Context, text: string): Type {
  return parseWhole(context, text, (p) => p.type());
}

export function parseAttribute(context: Context, text: string): Attribute {
  return parseWhole(context, text, (p) => p.attribute());
}
