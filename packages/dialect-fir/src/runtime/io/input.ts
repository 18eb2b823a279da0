import { categoryOf, kindOf } from "../box-layout.ts";
import type { ElementType, Scalar } from "../storage.ts";
import { IoError } from "./errors.ts";
import type { Edit, Format } from "./format.ts";
import { mismatch, RADIXES } from "./output.ts";
import type { Modes } from "./real-editing.ts";
import type { Cursor } from "./records.ts";
import { FormatControl, type Transfer } from "./transfer.ts";

const INTEGERS: Readonly<Record<string, readonly [RegExp, prefix: string] | undefined>> = {
  B: [/^[01]*$/, "0b0"],
  O: [/^[0-7]*$/, "0o0"],
  Z: [/^[\da-f]*$/i, "0x0"],
};

function parseInteger(text: string, kind: number, { name }: Edit): bigint {
  const [pattern, prefix] = INTEGERS[name] ?? [/^([-+]?\d+)?$/, ""];
  if (!pattern.test(text)) throw new IoError("generic", `'${text}' is not an integer`);
  const value = BigInt(prefix + text);
  if (value !== (prefix ? BigInt.asUintN : BigInt.asIntN)(8 * kind, value))
    throw new IoError("integerOverflow", `${text} does not fit an integer(${kind})`);
  return value;
}

function parseReal(text: string, { digits = 0 }: Edit, { point, scale }: Modes): number {
  const special = /^([-+]?)(inf(?:inity)?|nan(?:\(.*\))?)$/i.exec(text);
  if (special) return /^n/i.test(special[2]) ? Number.NaN : Number(`${special[1]}Infinity`);
  const [, sign, whole, fraction, lettered, signed] =
    /^([-+]?)(\d*)(?:\.(\d*))?(?:[edq]([-+]?\d+)|([-+]\d+))?$/i.exec(text.replace(point, ".")) ?? [];
  if (whole === undefined || (text !== "" && whole + (fraction ?? "") === ""))
    throw new IoError("badReal", `'${text}' is not a real number`);
  const exponent = Number(lettered ?? signed ?? -scale) - (fraction === undefined ? digits : 0);
  return Number(`${sign}0${whole}.${fraction ?? ""}e${exponent}`);
}

/** The value of a field for any item but a string or a complex one. */
function parseField(text: string, type: number, edit: Edit, modes: Modes): Scalar {
  const category = categoryOf(type);
  if (category === "integer") return parseInteger(text, kindOf(type), edit);
  if (category !== "logical") return parseReal(text, edit, modes);
  if (!/^\.?[tf]/i.test(text)) throw new IoError("generic", `'${text}' is not a logical value`);
  return /^\.?t/i.test(text);
}

function suits({ name }: Edit, type: number): boolean {
  const category = categoryOf(type);
  if (name === "G") return true;
  if (category === "integer") return name === "I" || name in RADIXES;
  return category === "character" ? name === "A" : category === "logical" ? name === "L" : /^[FED]/.test(name);
}

/** `counted` is told how many characters each field has. */
export function formattedInput(
  cursor: Cursor,
  modes: Modes,
  format: Format,
  isAdvancing: () => boolean,
  counted: (length: number) => void,
): Transfer {
  const control = new FormatControl(format, cursor, modes, false);
  /** A statement that does not advance has met the end of the record. Its last item is still read. */
  let isShort = false;
  const failIfShort = (): void => {
    if (!isShort) return;
    cursor.skip();
    throw new IoError("endOfRecord", "End of record during non-advancing input");
  };
  const field = ({ type, elementBytes }: ElementType): Scalar => {
    failIfShort();
    const edit = control.next();
    if (!suits(edit, type)) throw mismatch(edit, type);
    const isString = categoryOf(type) === "character";
    const width = edit.width || (isString ? elementBytes : Infinity);
    const whole = cursor.record.slice(cursor.column, cursor.column + width);
    const separator = isString ? -1 : whole.indexOf(modes.point === "," ? ";" : ",");
    isShort = !isAdvancing() && separator < 0 && whole.length < width;
    cursor.column += separator < 0 ? width : separator + 1;
    counted(whole.length);
    if (isString) return whole.padEnd(width).slice(-elementBytes);
    const text = (separator < 0 ? whole : whole.slice(0, separator)).trimStart();
    return parseField(text.replace(/\s/g, modes.blanksAreZeros ? "0" : ""), type, edit, modes);
  };
  return {
    read: (element) =>
      categoryOf(element.type) === "complex" ? [Number(field(element)), Number(field(element))] : field(element),
    finish(isAdvancing) {
      failIfShort();
      control.finish();
      if (isAdvancing) cursor.skip();
    },
  };
}

export function listInput(cursor: Cursor, modes: Modes): Transfer {
  /** The last value, which is undefined if null, and how many more items it is for. */
  let [token, repeats]: [string | undefined, number] = [undefined, 0];
  let isFirst = true;
  const comma = (): string => (modes.point === "," ? ";" : ",");

  const take = (pattern: RegExp): string => {
    pattern.lastIndex = cursor.column;
    const text = pattern.exec(cursor.record)?.[0] ?? "";
    cursor.column += text.length;
    return text;
  };
  /** The next character that is not blank, in this record or a later one. */
  const peek = (): string => {
    for (take(/\s*/y); cursor.column >= cursor.record.length; take(/\s*/y)) cursor.skip();
    return cursor.record[cursor.column];
  };
  /** Text up to a closing character, which may be in a later record. */
  const enclosed = (close: string): string => {
    const inside = new RegExp(close === ")" ? "[^)]*" : `(?:[^${close}]|${close}${close})*`, "y");
    cursor.column++;
    let text = take(inside);
    for (; cursor.column >= cursor.record.length; text += take(inside)) cursor.skip();
    cursor.column++;
    return text.replaceAll(close + close, close);
  };
  const scan = (category: string): void => {
    if (!isFirst && peek() === comma()) cursor.column++;
    isFirst = false;
    [token, repeats] = [undefined, peek() === "/" ? Infinity : Number.parseInt(take(/\d+\*/y), 10) || 1];
    const first = cursor.record[cursor.column];
    if (category === "character" && (first === "'" || first === '"')) token = enclosed(first);
    else if (category === "complex" && first === "(") token = enclosed(")");
    else token = take(comma() === "," ? /[^\s,/]*/y : /[^\s;/]*/y) || undefined;
  };
  return {
    read({ type }) {
      const category = categoryOf(type);
      if (repeats === 0) scan(category);
      repeats--;
      if (token === undefined || category === "character") return token;
      const parts = token.split(comma()).map((part) => parseField(part.trim(), type, { name: "G" }, modes));
      if (category !== "complex") return parts[0];
      if (parts.length !== 2) throw new IoError("generic", `'${token}' is not a complex number`);
      return [Number(parts[0]), Number(parts[1])];
    },
    finish: () => cursor.skip(),
  };
}
