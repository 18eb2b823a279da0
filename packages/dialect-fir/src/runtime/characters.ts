import { type Box, intrinsicType, stringType } from "./box.ts";
import type { Procedures } from "./signatures.ts";
import { type Span, type Storage, trimBlanks } from "./storage.ts";

/** The shorter is padded with blanks. */
export function compareStrings(x: string, y: string): number {
  const [left, right] = [x.padEnd(y.length), y.padEnd(x.length)];
  return left < right ? -1 : left > right ? 1 : 0;
}

/** Gives a position from one, or zero. */
type Search = (text: string, wanted: string, isBack: boolean) => number;

function membership(isMember: boolean): Search {
  return (text, set, isBack) =>
    1 + [...text][isBack ? "findLastIndex" : "findIndex"]((character) => set.includes(character) === isMember);
}

const SEARCHES: Readonly<Record<string, Search>> = {
  Index: (text, wanted, isBack) => 1 + (isBack ? text.lastIndexOf(wanted) : text.indexOf(wanted)),
  Scan: membership(true),
  Verify: membership(false),
};

export function characters(storage: Storage): Procedures {
  const scalar = (result: Box, text: string): void => {
    result.establish(stringType(text.length), []).values = [text];
  };
  const elemental = (adjust: (text: string) => string) => (result: Box, source: Box) => {
    result.establish(source, source.extents).values = source.values.map((text) => adjust(String(text)));
  };
  const procedures: Record<string, Procedures[string]> = {
    CharacterCompareScalar1: (x: number, y: number, xLength: number, yLength: number) =>
      compareStrings(storage.text({ address: x, length: xLength }), storage.text({ address: y, length: yLength })),
    Trim: (result: Box, source: Box) => scalar(result, trimBlanks(String(source.values[0]))),
    Repeat(result: Box, source: Box, copies: number) {
      if (copies < 0) throw new Error(`repeat is asked for ${copies} copies`);
      scalar(result, String(source.values[0]).repeat(copies));
    },
    Adjustl: elemental((text) => text.replace(/^ +/, "")),
    Adjustr: elemental((text) => trimBlanks(text).padStart(text.length)),
  };
  for (const [name, search] of Object.entries(SEARCHES)) {
    procedures[`${name}1`] = (text: Span, wanted: Span, isBack: boolean) =>
      search(storage.text(text), storage.text(wanted), isBack);
    procedures[name] = (result: Box, text: Box, wanted: Box, back: Box | undefined, kind: number) => {
      const { count, extents } = [text, wanted, back].find((each) => each?.rank) ?? text;
      const columns = [text.values, wanted.values, back?.values ?? [false]];
      result.establish(intrinsicType("integer", kind), extents).values = Array.from({ length: count }, (_, i) => {
        const [x, y, isBack] = columns.map((values) => values[i % values.length]);
        return search(String(x), String(y), Boolean(isBack));
      });
    };
  }
  return procedures;
}
