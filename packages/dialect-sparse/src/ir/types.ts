import {
  AffineMap,
  defineType,
  parseValue,
  TerraceError,
  type TextParser,
  type TypeDefinition,
} from "@terrace-ir/ir-core";
import { EncodingAttr } from "./encoding.ts";
import type { Encoding } from "./encoding-syntax.ts";

/** The levels from `lo` up to `hi` of tensors of one encoding. */
export interface LevelRange {
  readonly encoding: Encoding;
  readonly lo: number;
  readonly hi: number;
}

/** `2`, or `2 to 4`. */
export function parseLevelRange(p: TextParser): [lo: number, hi: number] {
  const lo = p.integer();
  const hi = p.eat("to") ? p.integer() : lo + 1;
  if (lo < 0 || hi <= lo) throw new TerraceError(`the range of levels from ${lo} to ${hi} is empty or negative`);
  return [lo, hi];
}

export function levelRangeText(lo: number, hi: number): string {
  return hi === lo + 1 ? String(lo) : `${lo} to ${hi}`;
}

function levelRangeType(name: string, summary: string): TypeDefinition<LevelRange> {
  return defineType<LevelRange>(`sparse_tensor.${name}`, {
    summary,
    parse: (p) =>
      p.enclosed("<", ">", () => {
        const encoding = parseValue(EncodingAttr, p).parameters;
        for (const token of [",", "lvls", "="]) p.expect(token);
        const [lo, hi] = parseLevelRange(p);
        return { encoding, lo, hi };
      }),
    print: ({ encoding, lo, hi }, p) =>
      `<${p.attribute(EncodingAttr.get(encoding))}, lvls = ${levelRangeText(lo, hi)}>`,
  });
}

export const IterSpaceType = levelRangeType("iter_space", "The stored coordinates of some levels below one position.");
export const IteratorType = levelRangeType("iterator", "One stored entry of an iteration space.");

/** Only what decides which sizes a specifier holds, so that tensors that differ in nothing else share a type. */
function normalized({ levels, slices }: Encoding): Encoding {
  return {
    levels: levels.map((level) => ({ ...level, properties: level.properties.filter((each) => each === "soa") })),
    map: AffineMap.identity(levels.length),
    posWidth: 0,
    crdWidth: 0,
    slices,
    isOfSpecifier: true,
  };
}

export const StorageSpecifierType = defineType<{ readonly encoding: Encoding }>("sparse_tensor.storage_specifier", {
  summary: "The sizes of a sparse tensor's levels, and how much of each of its buffers is used.",
  parse: (p) => ({ encoding: normalized(p.enclosed("<", ">", () => parseValue(EncodingAttr, p).parameters)) }),
  print: ({ encoding }, p) => `<${p.attribute(EncodingAttr.get(encoding))}>`,
});
