import {
  type Attribute,
  defineAttribute,
  quote,
  TerraceError,
  type TextParser,
  type TextPrinter,
  Token,
  type Type,
} from "@terrace-ir/ir-core";

/** One fact about a type, or about the target under a name. */
export interface Entry {
  readonly key: Type | string;
  readonly value: Attribute;
}

function parseEntry(p: TextParser, separator: string): Entry {
  const key = p.at(Token.String) ? p.string() : p.type();
  p.expect(separator);
  return { key, value: p.attribute() };
}

function keyText({ key }: Entry, p: TextPrinter): string {
  return typeof key === "string" ? quote(key) : p.type(key);
}

export const DataLayoutEntry = defineAttribute<Entry>("dlti.dl_entry", {
  summary: "One entry of a data layout.",
  parse: (p) => p.enclosed("<", ">", () => parseEntry(p, ",")),
  print: (entry, p) => `<${keyText(entry, p)}, ${p.attribute(entry.value)}>`,
});

/** `KEY = VALUE`, or the same as a whole `#dlti.dl_entry`. */
function parseListedEntry(p: TextParser): Entry {
  if (!p.at(Token.Hash)) return parseEntry(p, "=");
  const { offset } = p;
  const attribute = p.attribute();
  if (!DataLayoutEntry.is(attribute)) throw p.error(`expected an entry, got ${attribute}`, offset);
  return attribute.parameters;
}

function entryList(name: string, summary: string) {
  return defineAttribute<{ readonly entries: readonly Entry[] }>(name, {
    summary,
    parse: (p) => ({ entries: p.list("<", ">", () => parseListedEntry(p)) }),
    print: ({ entries }, p) =>
      `<${entries.map((entry) => `${keyText(entry, p)} = ${p.attribute(entry.value)}`).join(", ")}>`,
    verify({ entries }) {
      const keys = new Set<Entry["key"]>();
      for (const { key } of entries) {
        if (keys.has(key)) throw new TerraceError(`#${name} has two entries for ${key}`);
        keys.add(key);
      }
    },
  });
}

export const DataLayoutSpec = entryList(
  "dlti.dl_spec",
  "The sizes and alignments of the machine that a module was written for.",
);
export const DataMap = entryList("dlti.map", "Any facts about a target.");
