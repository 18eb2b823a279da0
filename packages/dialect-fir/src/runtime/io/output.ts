import { integerOf } from "../arithmetic.ts";
import { categoryOf, kindOf } from "../box-layout.ts";
import type { ElementType, Scalar } from "../storage.ts";
import { IoError } from "./errors.ts";
import type { Edit, Format } from "./format.ts";
import { justify, type Modes, RealText } from "./real-editing.ts";
import type { Cursor } from "./records.ts";
import { FormatControl, type Transfer } from "./transfer.ts";

export const RADIXES: Readonly<Record<string, number | undefined>> = { B: 2, O: 8, Z: 16 };

export function mismatch({ name }: Edit, type: number): IoError {
  return new IoError("format", `the edit descriptor ${name} does not suit an item of type ${categoryOf(type)}`);
}

function integerText(value: bigint, { name, width = 0, digits }: Edit, { hasPlus }: Modes): string {
  const least = name === "G" ? 1 : (digits ?? 1);
  if (value === 0n && least === 0) return " ".repeat(width || 1);
  const sign = value < 0n ? "-" : hasPlus && !RADIXES[name] ? "+" : "";
  return justify(
    sign + (value < 0n ? -value : value).toString(RADIXES[name]).toUpperCase().padStart(least, "0"),
    width,
  );
}

function bitsOf(value: Scalar, type: number): bigint {
  if (categoryOf(type) === "integer" || typeof value === "boolean")
    return BigInt.asUintN(8 * kindOf(type), integerOf(value));
  const view = new DataView(new ArrayBuffer(8));
  if (kindOf(type) === 4) view.setFloat32(4, Number(value));
  else view.setFloat64(0, Number(value));
  return view.getBigUint64(0);
}

/** The text of any item but a complex one. */
function editedText(value: Scalar, type: number, edit: Edit, modes: Modes): string {
  const { name, width } = edit;
  if (typeof value === "string") {
    if (name !== "A" && name !== "G") throw mismatch(edit, type);
    return width ? value.slice(0, width).padStart(width) : value;
  }
  if (RADIXES[name]) return integerText(bitsOf(value, type), edit, modes);
  if (typeof value === "boolean" && (name === "L" || name === "G")) return (value ? "T" : "F").padStart(width ?? 2);
  if (categoryOf(type) === "integer" && (name === "I" || name === "G"))
    return integerText(integerOf(value), edit, modes);
  if (categoryOf(type) === "integer" || typeof value !== "number" || "ILA".includes(name)) throw mismatch(edit, type);
  return new RealText(value, kindOf(type), modes).edited(edit);
}

export function formattedOutput(cursor: Cursor, modes: Modes, format: Format): Transfer {
  const control = new FormatControl(format, cursor, modes, true);
  return {
    write(value, { type }) {
      for (const part of typeof value === "object" ? value : [value]) {
        const edit = control.next();
        cursor.write(editedText(part, type, edit, modes));
      }
    },
    finish: (isAdvancing) => cursor.flush(control.finish() && isAdvancing),
  };
}

/** Items have a blank before them, but for a string after a string, and go to a new line where they do not fit. */
export function listOutput(cursor: Cursor, modes: Modes): Transfer {
  let isAfterString = false;
  const put = (text: string): void => {
    if (!cursor.isAtStart && text.length > cursor.room) cursor.flush(true);
    cursor.write(text);
  };
  /** Before a string or a logical, a new line stands in for the blank. */
  const separate = (length: number, hasBlank: boolean): void => {
    if (!cursor.isAtStart && Number(hasBlank) + length > cursor.room) cursor.flush(true);
    else if (hasBlank) cursor.write(" ");
  };
  const writeString = (text: string): void => {
    const { delimiter } = modes;
    let rest = delimiter ? delimiter + text.replaceAll(delimiter, delimiter.repeat(2)) + delimiter : text;
    separate(Math.min(rest.length, 1), cursor.isAtStart || !isAfterString);
    while (rest.length > cursor.room && cursor.room >= 0) {
      const { room } = cursor;
      cursor.write(rest.slice(0, room));
      rest = rest.slice(room);
      cursor.flush(true);
      if (!delimiter) cursor.write(" ");
    }
    cursor.write(rest);
  };
  const write = (value: Scalar, { type }: ElementType): void => {
    const real = (x: number): string => new RealText(x, kindOf(type), modes).listed();
    if (typeof value === "string") writeString(value);
    else if (typeof value === "boolean") {
      separate(1, true);
      cursor.write(value ? "T" : "F");
    } else if (typeof value === "object") {
      put(` (${real(value[0])}${modes.point === "," ? ";" : ","}`);
      put(`${real(value[1])})`);
    } else
      put(
        ` ${categoryOf(type) === "real" ? real(Number(value)) : integerText(integerOf(value), { name: "I" }, modes)}`,
      );
    isAfterString = typeof value === "string" && !modes.delimiter;
  };
  return { write, finish: () => cursor.flush(true) };
}
