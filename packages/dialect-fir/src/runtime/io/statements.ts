// A statement is a series of calls: one begins it and gives a handle, others pass specifiers and items, and one ends it.

import { addressesOf, type Box, intrinsicType, stringType } from "../box.ts";
import type { Procedures } from "../signatures.ts";
import { type ElementType, type Scalar, type Span, type Storage, trimBlanks } from "../storage.ts";
import { IOSTAT, IoError } from "./errors.ts";
import { type Format, parseFormat } from "./format.ts";
import { formattedInput, listInput } from "./input.ts";
import { formattedOutput, listOutput } from "./output.ts";
import { backspace, inquiry } from "./positioning.ts";
import { DEFAULT_MODES, type Modes } from "./real-editing.ts";
import { Cursor, internalFile } from "./records.ts";
import type { Transfer } from "./transfer.ts";
import { unformatted } from "./unformatted.ts";
import { fromUtf8, type Unit, type Units } from "./units.ts";

class Statement {
  /** Specifiers, such as `status`. */
  readonly options: Record<string, string | undefined> = {};
  transfer?: Transfer;
  modes?: Modes;
  /** What is left to do when all specifiers and items are given. */
  complete?: () => void;
  inquire?: (keyword: bigint) => boolean;
  unitNumber = 0;
  size = 0;
  error?: IoError;
  catches: (iostat: number) => boolean = () => false;

  constructor(readonly source: readonly [file: number, line: number]) {}

  /** After an error, nothing more is done. */
  attempt(action: (statement: Statement) => void): boolean {
    try {
      if (!this.error) action(this);
    } catch (error) {
      if (!(error instanceof IoError)) throw error;
      this.error = error;
    }
    return !this.error;
  }

  finish(): void {
    const { complete } = this;
    this.complete = undefined;
    if (complete) this.attempt(complete);
  }
}

const ROUNDINGS: Readonly<Record<string, string>> = { up: "U", down: "D", zero: "Z", compatible: "C" };

function applyModes(modes: Modes, { decimal, delim, round, sign }: Statement["options"]): void {
  if (decimal) modes.point = decimal === "comma" ? "," : ".";
  if (delim) modes.delimiter = delim === "quote" ? '"' : delim === "apostrophe" ? "'" : "";
  if (round) modes.rounding = ROUNDINGS[round] ?? "N";
  if (sign) modes.hasPlus = sign === "plus";
}

/** Formats that are made while the program runs could be countless. */
const MOST_FORMATS = 1000;

export function statements(storage: Storage, units: Units): Procedures {
  /** Those that have begun: an item may call a function that makes another. A handle is a position from one. */
  const active: Statement[] = [];
  const formats = new Map<string, Format>();

  const begin = (start: (statement: Statement) => void): number => {
    const statement = new Statement([storage.sourceFile, storage.sourceLine]);
    statement.attempt(start);
    return active.push(statement);
  };
  const later = (complete: (statement: Statement) => void): number =>
    begin((statement) => {
      statement.complete = () => complete(statement);
    });
  const step = (handle: number, action: (statement: Statement) => void): boolean => active[handle - 1].attempt(action);

  const formatOf = (text: Span, array: Box | undefined): Format => {
    const source = array ? array.values.join("") : storage.text(text);
    const format = formats.get(source) ?? parseFormat(source);
    if (formats.size < MOST_FORMATS) formats.set(source, format);
    return format;
  };
  const permitted = (number: number, isOutput: boolean): Unit => {
    const unit = units.get(number, isOutput);
    if (unit.options.action !== (isOutput ? "read" : "write")) return unit;
    throw new IoError(
      isOutput ? "writeToReadOnly" : "readFromWriteOnly",
      `the unit ${number} is not open for ${isOutput ? "output" : "input"}`,
    );
  };
  const internal = (addresses: ArrayLike<number>, length: number) => ({
    cursor: new Cursor(internalFile(storage, addresses, length)),
    modes: DEFAULT_MODES,
  });
  const start = (statement: Statement, transfer: Transfer): void => {
    statement.transfer = transfer;
    statement.complete = () => transfer.finish(statement.options.advance !== "no");
  };

  const procedures: Record<string, Procedures[string]> = {};
  for (const [direction, isOutput] of [
    ["Output", true],
    ["Input", false],
  ] as const) {
    const formatted = (place: () => Pick<Unit, "cursor" | "modes">, text?: Span, array?: Box): number =>
      begin((statement) => {
        const { cursor, modes: connected } = place();
        const [modes, format] = [{ ...connected }, text && formatOf(text, array)];
        statement.modes = modes;
        const count = (length: number): void => {
          statement.size += length;
        };
        if (!format) start(statement, (isOutput ? listOutput : listInput)(cursor, modes));
        else if (isOutput) start(statement, formattedOutput(cursor, modes, format));
        else
          start(
            statement,
            formattedInput(cursor, modes, format, () => statement.options.advance !== "no", count),
          );
      });
    const inString = ({ address, length }: Span, text?: Span, array?: Box): number =>
      formatted(() => internal([address], length), text, array);
    const inArray = ({ addresses, elementBytes }: Box, text?: Span, array?: Box): number =>
      formatted(() => internal(addresses, elementBytes), text, array);
    Object.assign(procedures, {
      [`ioBeginExternalList${direction}`]: (number: number) => formatted(() => permitted(number, isOutput)),
      [`ioBeginExternalFormatted${direction}`]: (text: Span, array: Box | undefined, number: number) =>
        formatted(() => permitted(number, isOutput), text, array),
      [`ioBeginInternalList${direction}`]: inString,
      [`ioBeginInternalFormatted${direction}`]: inString,
      [`ioBeginInternalArrayList${direction}`]: inArray,
      [`ioBeginInternalArrayFormatted${direction}`]: inArray,
      [`ioBeginUnformatted${direction}`]: (number: number) =>
        begin((statement) => start(statement, unformatted(storage, permitted(number, isOutput), isOutput))),
    });
  }

  for (const name of [
    "Advance",
    "Decimal",
    "Delim",
    "Round",
    "Sign",
    "File",
    "Status",
    "Action",
    "Access",
    "Form",
    "Position",
  ]) {
    procedures[`ioSet${name}`] = (handle: number, span: Span) =>
      step(handle, ({ options, modes }) => {
        const text = fromUtf8(trimBlanks(storage.text(span)));
        options[name.toLowerCase()] = name === "File" ? text : text.toLowerCase();
        if (modes) applyModes(modes, options);
      });
  }

  /** Transfers the elements at some addresses. Those of a derived type go component by component. */
  const transferAt = (statement: Statement, element: ElementType, addresses: Iterable<number>): void => {
    const { transfer } = statement;
    const components = storage.derived(element.type)?.components;
    for (const address of addresses) {
      for (const each of components ?? []) {
        if (each.attribute)
          throw new Error(
            "a derived type with allocatable or pointer components needs defined I/O, which is not supported",
          );
        transferAt(
          statement,
          each,
          addressesOf(address + each.offset, [{ extent: each.count, stride: each.elementBytes }]),
        );
      }
      if (components) continue;
      transfer?.write?.(storage.reader(element)(address), element);
      const value = transfer?.read?.(element);
      if (value !== undefined) storage.writer(element)(address, value);
    }
  };
  const variable = (handle: number, element: ElementType, addresses: Iterable<number>): boolean =>
    step(handle, (statement) => transferAt(statement, element, addresses));
  const value = (handle: number, element: ElementType, item: Scalar): boolean =>
    step(handle, ({ transfer }) => transfer?.write?.(item, element));
  for (const kind of [1, 2, 4, 8])
    procedures[`ioOutputInteger${8 * kind}`] = (handle: number, item: bigint) =>
      value(handle, intrinsicType("integer", kind), item);
  for (const kind of [4, 8]) {
    const [real, complex] = [intrinsicType("real", kind), intrinsicType("complex", kind)];
    procedures[`ioOutputReal${8 * kind}`] = (handle: number, item: number) => value(handle, real, item);
    procedures[`ioOutputComplex${8 * kind}`] = (handle: number, re: number, im: number) =>
      value(handle, complex, [re, im]);
    procedures[`ioInputReal${8 * kind}`] = (handle: number, address: number) => variable(handle, real, [address]);
    procedures[`ioInputComplex${8 * kind}`] = (handle: number, address: number) => variable(handle, complex, [address]);
  }
  for (const direction of ["Output", "Input"]) {
    const boxed = (handle: number, box: Box): boolean => variable(handle, box, box.addresses);
    procedures[`io${direction}Descriptor`] = boxed;
    procedures[`io${direction}DerivedType`] = boxed;
    procedures[`io${direction}Ascii`] = (handle: number, { address, length }: Span) =>
      variable(handle, stringType(length), [address]);
  }

  const open = (number: number): number =>
    later((statement) => {
      const { options } = statement;
      const { modes, file } = units.open(number, options.file, options);
      applyModes(modes, options);
      if (file && options.recl) file.recordLength = Number(options.recl);
      statement.unitNumber = number;
    });
  const reposition = (move: (unit: Unit) => void) => (number: number) =>
    later(() => {
      const unit = units.get(number, false);
      unit.cursor.settle();
      move(unit);
    });
  const finished = (handle: number): Statement => {
    active[handle - 1].finish();
    return active[handle - 1];
  };

  return {
    ...procedures,
    ioOutputLogical: (handle: number, item: boolean) => value(handle, intrinsicType("logical", 4), item),
    ioInputLogical: (handle: number, address: number) => variable(handle, intrinsicType("logical", 1), [address]),
    ioInputInteger: (handle: number, address: number, kind: number) =>
      variable(handle, intrinsicType("integer", kind), [address]),
    ioCheckUnitNumberInRange64(number: bigint, isCaught: boolean, message: Span) {
      if (BigInt.asIntN(32, number) === number) return 0;
      const error = new IoError("unitOverflow", `the unit number ${number} is out of range`);
      if (!isCaught) throw error;
      if (message.address) storage.setText(message, error.message);
      return IOSTAT[error.condition];
    },
    ioBeginOpenUnit: (number: number) =>
      number < 0 && !units.find(number) ? later(() => units.get(number, true)) : open(number),
    ioBeginOpenNewUnit: () => open(units.unusedNumber),
    ioBeginClose: (number: number) => later(({ options }) => units.close(number, options.status === "delete")),
    ioBeginFlush: (number: number) => later(() => units.flush(units.get(number, true))),
    ioBeginRewind: reposition(({ file }) => file && Object.assign(file, { position: 0 })),
    ioBeginEndfile: reposition(({ file }) => file?.writeLine("", false)),
    ioBeginBackspace: reposition(backspace),
    ioBeginInquireUnit: (number: number) =>
      begin((statement) => {
        statement.inquire = inquiry({
          exist: number >= 0 || units.find(number) !== undefined,
          opened: units.find(number) !== undefined,
          named: units.find(number)?.path !== undefined,
        });
      }),
    ioBeginInquireFile: (name: Span) =>
      begin((statement) => {
        const path = fromUtf8(trimBlanks(storage.text(name)));
        statement.inquire = inquiry({
          exist: units.isOpen(path) || units.stored(path) !== undefined,
          opened: units.isOpen(path),
          named: true,
        });
      }),
    ioInquireLogical: (handle: number, keyword: bigint, address: number) =>
      step(handle, ({ inquire }) => storage.writer(intrinsicType("logical", 1))(address, inquire?.(keyword) ?? false)),
    ioSetRecl: (handle: number, length: number) =>
      step(handle, ({ options }) => Object.assign(options, { recl: String(length) })),
    ioGetNewUnit: (handle: number, address: number, kind: number) =>
      finished(handle).attempt(({ unitNumber }) => storage.writer(intrinsicType("integer", kind))(address, unitNumber)),
    ioGetSize: (handle: number) => finished(handle).size,
    ioGetIoMsg(handle: number, span: Span) {
      const { error } = finished(handle);
      if (error) storage.setText(span, error.message);
    },
    ioEnableHandlers(handle: number, hasIostat: boolean, hasErr: boolean, hasEnd: boolean, hasEor: boolean) {
      active[handle - 1].catches = (iostat) =>
        hasIostat || (iostat === IOSTAT.end ? hasEnd : iostat === IOSTAT.endOfRecord ? hasEor : hasErr);
    },
    ioEndIoStatement(handle: number) {
      const { error, catches, source } = finished(handle);
      active.length = handle - 1;
      [storage.sourceFile, storage.sourceLine] = source;
      if (error && !catches(IOSTAT[error.condition])) throw error;
      return error ? IOSTAT[error.condition] : 0;
    },
  };
}
