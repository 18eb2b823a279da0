import type { Resource } from "../builtin/elements.ts";
import type { Operation } from "../ir/operation.ts";
import { resourceNamed } from "./elements-parser.ts";
import { Token } from "./lexer.ts";
import { bytesToHex, hexToBytes, keywordOrString, quote } from "./strings.ts";
import type { TextParser } from "./text-parser.ts";

/** The `external_resources` of a file, which other tools own: each group's entries, as text. */
export type ExternalResources = Map<string, string[]>;

/** Keeps a file's external resources with its module, so that they print back. */
export const externalResourcesOf: WeakMap<Operation, ExternalResources> = new WeakMap();

function parseEntries(p: TextParser, open: string, close: string, entry: (key: string, offset: number) => void): void {
  p.list(open, close, () => {
    const { offset } = p;
    const key = p.identifierOrString();
    p.expect(":");
    entry(key, offset);
  });
}

/** A blob is its alignment in four bytes, then its data. */
function parseBlob(p: TextParser): NonNullable<Resource["blob"]> {
  const { offset } = p;
  const bytes = hexToBytes(p.string());
  if (!bytes || bytes.length < 4)
    throw p.error("expected a blob in hex that starts with four bytes of alignment", offset);
  const alignment = new DataView(bytes.buffer).getUint32(0, true);
  if (alignment & (alignment - 1))
    throw p.error(`the alignment of a blob must be a power of two, got ${alignment}`, offset);
  return { alignment, bytes: bytes.subarray(4) };
}

function blobText({ alignment, bytes }: NonNullable<Resource["blob"]>): string {
  const header = Uint8Array.from([0, 8, 16, 24], (shift) => alignment >>> shift);
  return `"${bytesToHex(header)}${bytesToHex(bytes).slice(2)}"`;
}

function parseExternalValue(p: TextParser): string {
  if (p.at("true") || p.at("false")) return p.advance();
  return p.at(Token.String) && p.text.startsWith('"0x') ? blobText(parseBlob(p)) : quote(p.string());
}

/** Reads `{-# ... #-}`. */
export function parseFileMetadata(p: TextParser, external: ExternalResources): void {
  parseEntries(p, "{-#", "#-}", (section, offset) => {
    if (section !== "dialect_resources" && section !== "external_resources") {
      throw p.error(`expected dialect_resources or external_resources, got '${section}'`, offset);
    }
    parseEntries(p, "{", "}", (group, groupOffset) => {
      if (section === "dialect_resources" && group !== "builtin")
        throw p.error(`the dialect '${group}' has no resources`, groupOffset);
      parseEntries(p, "{", "}", (key) => {
        if (section === "dialect_resources") resourceNamed(p, key).blob = parseBlob(p);
        else external.set(group, [...(external.get(group) ?? []), `${keywordOrString(key)}: ${parseExternalValue(p)}`]);
      });
    });
  });
}

/** The `{-# ... #-}` section for the resources that were printed, or nothing if there is nothing to say. */
export function fileMetadataText(root: Operation, resources: Iterable<Resource>): string {
  const blobs = [...resources].flatMap(({ name, blob }) => (blob ? `${keywordOrString(name)}: ${blobText(blob)}` : []));
  const section = (name: string, groups: ExternalResources): string[] => {
    const texts = [...groups].map(([group, entries]) => `    ${group}: {\n      ${entries.join(",\n      ")}\n    }`);
    return texts.length > 0 ? [`  ${name}: {\n${texts.join(",\n")}\n  }`] : [];
  };
  const sections = [
    ...section("dialect_resources", new Map(blobs.length > 0 ? [["builtin", blobs]] : [])),
    ...section("external_resources", externalResourcesOf.get(root) ?? new Map()),
  ];
  return sections.length > 0 ? `\n{-#\n${sections.join(",\n")}\n#-}\n` : "";
}
