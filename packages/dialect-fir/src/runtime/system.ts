// The end of a program, clocks, and the environment.

import type { Box } from "./box.ts";
import { fromUtf8, toUtf8, type Units } from "./io/units.ts";
import type { Procedures } from "./signatures.ts";
import { type Span, type Storage, trimBlanks } from "./storage.ts";

/** Flang's values of `status=`. */
const STATUS = { missingVariable: 1, noSuchArgument: 107, tooShort: -1 } as const;
/** What a shell reports for C's `abort`. */
const ABORTED = 134;

/** Gives a text to the optional arguments `value` and `length` of an inquiry. */
function answer(text: string, value: Box | undefined, length: Box | undefined): number {
  if (value) value.values = [text];
  if (length) length.values = [text.length];
  return value && value.elementBytes < text.length ? STATUS.tooShort : 0;
}

function dateAndTime(storage: Storage, spans: readonly Span[], values: Box | undefined): void {
  const now = new Date();
  const zone = -now.getTimezoneOffset();
  const [date, time] = new Date(now.getTime() + zone * 60_000).toISOString().slice(0, -1).split("T");
  const zoneText = (zone < 0 ? "-" : "+") + new Date(Math.abs(zone) * 60_000).toISOString().slice(11, 16);
  for (const [i, text] of [date.replaceAll("-", ""), time, zoneText].entries()) {
    if (spans[i].address) storage.setText(spans[i], text.replaceAll(":", ""));
  }
  if (values) values.values = [...date.split("-"), zone, ...time.split(/[:.]/)].map(Number);
}

export function system(storage: Storage, units: Units): Procedures {
  const { host } = storage;
  const started = performance.now();
  const end = (status: number, isError: boolean, message?: string): never => {
    units.closeAll();
    if (message !== undefined) host.writeError(`${message}\n`);
    return isError ? host.abort(status) : host.exit(status);
  };
  const statement = (isError: boolean): string => `Fortran ${isError ? "ERROR STOP" : "STOP"}`;
  const clockRate = (kind: number): number => (kind >= 8 ? 1e9 : kind >= 2 ? 1e3 : 10);
  const clockLimit = (kind: number): bigint => (1n << BigInt(8 * Math.min(kind, 8) - 1)) - 1n;
  return {
    ProgramEndStatement: () => units.closeAll(),
    StopStatement: (code: number, isError: boolean, isQuiet: boolean) =>
      end(code, isError, isQuiet ? undefined : statement(isError) + (code === 0 ? "" : `: code ${code}`)),
    StopStatementText: (text: Span, isError: boolean, isQuiet: boolean) =>
      end(isError ? 1 : 0, isError, isQuiet ? undefined : `${statement(isError)}: ${fromUtf8(storage.text(text))}`),
    FailImageStatement: () => end(1, true, "Fortran FAIL IMAGE"),
    Exit: (status: number) => end(status, false),
    Abort: () => end(ABORTED, true),
    ReportFatalUserError(message: number) {
      throw new Error(host.readString(message));
    },
    Flush: (number: number) => units.flush(units.get(number, true)),
    Sleep(seconds: number) {
      host.flush();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * seconds);
    },
    CpuTime: () => (performance.now() - started) / 1000,
    SystemClockCount: (kind: number) =>
      BigInt(Math.floor((performance.now() / 1000) * clockRate(kind))) % (clockLimit(kind) + 1n),
    SystemClockCountRate: clockRate,
    SystemClockCountMax: clockLimit,
    DateAndTime: (date: Span, time: Span, zone: Span, values?: Box) => dateAndTime(storage, [date, time, zone], values),
    ArgumentCount: () => 0,
    GetCommandArgument: (_: number, value?: Box, length?: Box) => answer("", value, length) || STATUS.noSuchArgument,
    GetEnvVariable(name: Box, value: Box | undefined, length: Box | undefined) {
      const found = host.env[fromUtf8(trimBlanks(String(name.values[0])))];
      return answer(toUtf8(found ?? ""), value, length) || (found === undefined ? STATUS.missingVariable : 0);
    },
  };
}
