import { IntegerAttr } from "../builtin/attributes.ts";
import { type IntegerType, i64 } from "../builtin/types.ts";
import { didYouMean } from "../diagnostics/suggestion.ts";
import { Token } from "../text/lexer.ts";
import { keywordOrString } from "../text/strings.ts";
import type { TextParser } from "../text/text-parser.ts";
import type { AttributeKind } from "./attribute-kinds.ts";

function parseCase<Name extends string>(p: TextParser, names: readonly Name[]): Name {
  const { offset } = p;
  const word = p.at(Token.String) ? p.string() : p.at(Token.Identifier) ? p.identifier() : undefined;
  const name = names.find((each) => each === word);
  if (name !== undefined) return name;
  throw p.error(`expected one of ${names.join(", ")}${word ? didYouMean(word, names) : ""}`, offset);
}

/** One of several names, stored as an integer: its position in a list, or the number that a record gives it. */
export function enumeration<const Name extends string>(
  cases: readonly Name[] | Readonly<Record<Name, number>>,
  storage: IntegerType = i64,
): AttributeKind<Name> {
  const entries = Array.isArray(cases) ? cases.map((name, i) => [name, i]) : Object.entries(cases);
  const numbers = new Map(entries as [Name, number][]);
  const byNumber = new Map([...numbers].map(([name, number]) => [BigInt(number), name]));
  const names = [...numbers.keys()];
  return {
    summary: `one of ${names.join(", ")}`,
    is: (attribute) => attribute instanceof IntegerAttr && attribute.type === storage && byNumber.has(attribute.value),
    decode: (attribute: IntegerAttr) => byNumber.get(attribute.value)!,
    encode: (name) => IntegerAttr.get(storage, numbers.get(name)!),
    syntax: {
      parse: (p) => parseCase(p, names),
      print: keywordOrString,
      startsHere: (p) => p.at(Token.String) || names.some((name) => p.at(name)),
    },
  };
}

export interface FlagSetOptions {
  /** The word for no flags. */
  readonly none?: string;
  /** The word for all flags, if there is one. */
  readonly all?: string;
  /** What stands between flags, spaces included. */
  readonly separator?: string;
  readonly storage?: IntegerType;
}

/** Any subset of some names, stored as bits from the lowest up. */
export function flagSet<const Name extends string>(
  names: readonly Name[],
  { none = "none", all, separator = ", ", storage = i64 }: FlagSetOptions = {},
): AttributeKind<readonly Name[]> {
  const words = [none, ...names, ...(all ? [all] : [])];
  return {
    summary: `a set of ${names.join(", ")}`,
    is: (attribute) =>
      attribute instanceof IntegerAttr &&
      attribute.type === storage &&
      attribute.unsigned >> BigInt(names.length) === 0n,
    decode: (attribute: IntegerAttr) => names.filter((_, bit) => (attribute.unsigned >> BigInt(bit)) & 1n),
    encode: (flags) =>
      IntegerAttr.get(
        storage,
        names.reduce((bits, name, bit) => bits | (Number(flags.includes(name)) << bit), 0),
      ),
    syntax: {
      parse(p) {
        const given = [parseCase(p, words)];
        while (p.eat(separator.trim())) given.push(parseCase(p, words));
        return names.filter((name) => given.some((word) => word === name || word === all));
      },
      print: (flags) => (flags.length === names.length && all) || flags.join(separator) || none,
      startsHere: (p) => words.some((word) => p.at(word)),
    },
  };
}
