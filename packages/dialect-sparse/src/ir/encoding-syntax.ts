import {
  type AffineExpr,
  AffineMap,
  type Attribute,
  affineDim,
  affineSymbol,
  DYNAMIC,
  didYouMean,
  parseAffineExpr,
  sizeText,
  type TextParser,
  type TextPrinter,
  Token,
} from "@terrace-ir/ir-core";
import { axesOf, LEVEL_FORMATS, LEVEL_PROPERTIES, type LevelType, levelsToDimensions, levelType } from "./levels.ts";

/** The part of a dimension that a slice shows. Each number may be `DYNAMIC`. */
export interface DimensionSlice {
  readonly offset: number;
  readonly size: number;
  readonly stride: number;
}

/** How a sparse tensor is stored. */
export interface Encoding {
  readonly levels: readonly LevelType[];
  /** From the coordinates of dimensions to those of levels. */
  readonly map: AffineMap;
  /** The bits of a stored position, or 0 for `index`. */
  readonly posWidth: number;
  /** The bits of a stored coordinate, or 0 for `index`. */
  readonly crdWidth: number;
  /** The value of every stored entry, where they all have one. */
  readonly explicitVal?: Attribute;
  /** The value of the entries that are not stored. It can only be zero. */
  readonly implicitVal?: Attribute;
  /** One for each dimension, or none. */
  readonly slices: readonly DimensionSlice[];
  /** @internal As upstream, a storage specifier's encoding is not that of any tensor, even where they print alike. */
  readonly isOfSpecifier?: true;
}

const WHOLE: DimensionSlice = { offset: 0, size: DYNAMIC, stride: 1 };

function keyword<Word extends string>(p: TextParser, noun: string, words: readonly Word[]): Word {
  const word = words.find((each) => p.eat(each));
  if (word) return word;
  if (!p.at(Token.Identifier)) throw p.expected(`a ${noun}: ${words.join(", ")}`);
  throw p.error(`'${p.text}' is no ${noun}${didYouMean(p.text, words) || `; there are ${words.join(", ")}`}`);
}

function parseLevelType(p: TextParser): LevelType {
  const format = keyword(p, "level format", LEVEL_FORMATS);
  const { offset } = p;
  const [n, m, ...more] = format === "structured" ? p.list("[", "]", () => p.integer()) : [0, 0];
  if (more.length > 0 || !(n >= 0 && n <= m)) throw p.error("expected structured[n, m] with 0 <= n <= m", offset);
  const properties = p.at("(") ? p.list("(", ")", () => keyword(p, "level property", LEVEL_PROPERTIES)) : [];
  return { ...levelType(format, ...properties), structure: format === "structured" ? [n, m] : undefined };
}

/** `[symbols] {levels} (dimensions) -> (level = expression : type, ...)` */
function parseMap(p: TextParser, parseSlice: () => DimensionSlice): Pick<Encoding, "levels" | "map" | "slices"> {
  const [symbols, levelNames, dimensions]: string[][] = [[], [], []];
  const declare = (names: string[]): void => {
    if ([symbols, levelNames, dimensions].some((each) => each.includes(p.text)))
      throw p.error(`'${p.text}' is declared twice`);
    names.push(p.identifier());
  };
  const expression = (names: readonly string[], noun: string): AffineExpr =>
    parseAffineExpr(p, () => {
      if (names.includes(p.text)) return affineDim(names.indexOf(p.advance()));
      if (symbols.includes(p.text)) return affineSymbol(symbols.indexOf(p.advance()));
      throw p.at(Token.Identifier)
        ? p.error(`'${p.text}' is not a declared ${noun} or symbol`)
        : p.expected(`a ${noun}`);
    });

  const start = p.offset;
  if (p.at("[")) p.list("[", "]", () => declare(symbols));
  if (p.at("{")) p.list("{", "}", () => declare(levelNames));
  const declared = p.list("(", ")", () => {
    declare(dimensions);
    return {
      inverse: p.eat("=") ? expression(levelNames, "level") : undefined,
      slice: p.eat(":") ? parseSlice() : undefined,
    };
  });
  p.expect("->");
  const results: AffineExpr[] = [];
  const levels = p.list("(", ")", () => {
    if (levelNames.length > 0) {
      if (results.length === levelNames.length) throw p.error("there are more levels than the braces declare");
      p.expect(levelNames[results.length]);
      p.expect("=");
    }
    results.push(expression(dimensions, "dimension"));
    p.expect(":");
    return parseLevelType(p);
  });
  if (levels.length < levelNames.length) throw p.error("there are fewer levels than the braces declare", start);

  const map = AffineMap.get(dimensions.length, symbols.length, results);
  const inferred = levelsToDimensions(axesOf(map) ?? []);
  const wrong = declared.findIndex(({ inverse }, d) => inverse && inferred[d] && inverse !== inferred[d]);
  if (wrong >= 0) throw p.error(`the expression of '${dimensions[wrong]}' is not the inverse of its levels'`, start);
  return { levels, map, slices: declared.some(({ slice }) => slice) ? declared.map(({ slice = WHOLE }) => slice) : [] };
}

export function parseEncoding(p: TextParser, parseSlice: () => DimensionSlice): Encoding {
  let encoding: Encoding = { levels: [], map: AffineMap.identity(0), posWidth: 0, crdWidth: 0, slices: [] };
  p.expect("<");
  p.expect("{");
  while (!p.at("}")) {
    const key = keyword(p, "field of an encoding", ["map", "posWidth", "crdWidth", "explicitVal", "implicitVal"]);
    p.expect("=");
    if (key === "map") encoding = { ...encoding, ...parseMap(p, parseSlice) };
    else if (key === "explicitVal" || key === "implicitVal") encoding = { ...encoding, [key]: p.attribute() };
    else {
      encoding = { ...encoding, [key]: p.integer() };
      if (p.eat(":")) p.type();
    }
    if (!p.eat(",")) break;
  }
  p.expect("}");
  p.expect(">");
  return encoding;
}

export function sliceText({ offset, size, stride }: DimensionSlice): string {
  return `(${[offset, size, stride].map(sizeText).join(", ")})`;
}

function levelTypeText({ format, structure, properties }: LevelType): string {
  return (
    format +
    (structure ? `[${structure.join(", ")}]` : "") +
    (properties.length > 0 ? `(${properties.join(", ")})` : "")
  );
}

export function printEncoding(encoding: Encoding, p: TextPrinter): string {
  const { levels, map, posWidth, crdWidth, explicitVal, implicitVal, slices } = encoding;
  const symbols = Array.from({ length: map.symbolCount }, (_, s) => `s${s}`).join(", ");
  const dimensions = Array.from({ length: map.dimCount }, (_, d) =>
    slices[d] ? `d${d} : #sparse_tensor<slice${sliceText(slices[d])}>` : `d${d}`,
  );
  const results = levels.map((level, l) => `${map.results[l]} : ${levelTypeText(level)}`);
  const fields = [
    `map = ${symbols && `[${symbols}]`}(${dimensions.join(", ")}) -> (${results.join(", ")})`,
    posWidth && `posWidth = ${posWidth}`,
    crdWidth && `crdWidth = ${crdWidth}`,
    explicitVal && `explicitVal = ${p.attribute(explicitVal)}`,
    implicitVal && `implicitVal = ${p.attribute(implicitVal)}`,
  ];
  return `<{ ${fields.filter(Boolean).join(", ")} }>`;
}
