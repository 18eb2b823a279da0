import { IoError } from "./errors.ts";

/** An edit descriptor, such as `ES12.4E3`. That of `nX` and `kP` has the number as its width. */
export interface Edit {
  readonly name: string;
  readonly width?: number;
  readonly digits?: number;
  readonly exponentDigits?: number;
  /** Of a literal, whose name is `'`. */
  readonly text?: string;
}

interface Repeated {
  readonly count: number;
  readonly item: Edit | readonly Repeated[];
}

export type Format = readonly Repeated[];

const DATA_EDITS = new Set(["I", "B", "O", "Z", "F", "E", "EN", "ES", "D", "G", "L", "A"]);

export function isDataEdit({ name }: Edit): boolean {
  return DATA_EDITS.has(name);
}

const LITERAL = /'((?:[^']|'')*)'|"((?:[^"]|"")*)"/y;
const COUNT = /[-+]?[\d ]*\d|\*/y;
const CONTROL = /S[PS]?|B[NZ]|R[NCUDZP]|D[CP]|[:$\\]/iy;
const SIZED = /(E[NS]?|T[LR]?|[IBOZFDGLA]) *(\d+)? *(?:\. *(\d+))?/iy;
const EXPONENT = / *E *(\d+)/iy;

export function parseFormat(source: string): Format {
  let offset = 0;
  const error = (message: string): IoError =>
    new IoError("format", `${message} at column ${offset + 1} of the format ${source.trim()}`);
  const take = (pattern: RegExp): RegExpExecArray | null => {
    while (source[offset] === " ") offset++;
    pattern.lastIndex = offset;
    const match = pattern.exec(source);
    offset += match?.[0].length ?? 0;
    return match;
  };
  const optional = (digits: string | undefined): number | undefined =>
    digits === undefined ? undefined : Number(digits);

  const item = (): Repeated => {
    const written = take(COUNT)?.[0].replaceAll(" ", "");
    const count = written === "*" ? Infinity : Number(written ?? 1);
    if (take(/\(/y)) return { count, item: group() };
    if (take(/\//y)) return { count, item: { name: "/" } };
    const counted = take(/[XPH]/iy)?.[0].toUpperCase();
    if (counted === "H") offset += count;
    if (counted)
      return {
        count: 1,
        item:
          counted === "H" ? { name: "'", text: source.slice(offset - count, offset) } : { name: counted, width: count },
      };
    const literal = take(LITERAL);
    if (literal)
      return {
        count,
        item: { name: "'", text: literal[1]?.replaceAll("''", "'") ?? literal[2].replaceAll('""', '"') },
      };
    if (take(/DT|EX/iy)) throw error("DT and EX editing are not supported,");
    const control = take(CONTROL);
    if (control) return { count, item: { name: control[0].toUpperCase() } };
    const sized = take(SIZED);
    if (!sized) throw error("expected an edit descriptor");
    const name = sized[1].toUpperCase();
    const exponentDigits = /^[EG]/.test(name) ? optional(take(EXPONENT)?.[1]) : undefined;
    return { count, item: { name, width: optional(sized[2]), digits: optional(sized[3]), exponentDigits } };
  };
  const group = (): Repeated[] => {
    const items: Repeated[] = [];
    while (!take(/\)/y)) if (!take(/,/y)) items.push(item());
    return items;
  };
  if (!take(/\(/y)) throw error("expected '('");
  return group();
}

function hasData(format: Format): boolean {
  return format.some(({ item }) => ("name" in item ? isDataEdit(item) : hasData(item)));
}

function* expand(format: Format): Generator<Edit> {
  for (const { count, item } of format) {
    if (count === Infinity && !hasData([{ count, item }]))
      throw new IoError("format", "the format repeats for ever without a data edit descriptor");
    for (let i = 0; i < count; i++) {
      if ("name" in item) yield item;
      else yield* expand(item);
    }
  }
}

/** The name of the edit that stands for the last parenthesis. */
export const END_OF_FORMAT = ")";

/** The edits of a format in order. After its end, it goes on from its last group. */
export function* editsOf(format: Format): Generator<Edit, never> {
  const repeated = format.slice(
    Math.max(
      format.findLastIndex(({ item }) => !("name" in item)),
      0,
    ),
  );
  for (let part = format; ; part = repeated) {
    yield* expand(part);
    yield { name: END_OF_FORMAT };
    if (!hasData(repeated)) throw new IoError("format", "the format has no data edit descriptor for an item");
  }
}
