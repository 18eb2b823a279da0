import type { Span, Storage } from "../storage.ts";
import { IoError } from "./errors.ts";

/** What a unit is connected to. Its texts have one character for each byte. */
export interface Connection {
  /** The most characters in a record. */
  readonly recordLength?: number;
  /** The next record, or undefined at the end. */
  readLine(): string | undefined;
  /** Adds to the current record, and may end it. */
  writeLine(text: string, isEnd: boolean): void;
}

/** A string, or an array of them, as a file. */
export function internalFile(storage: Storage, addresses: ArrayLike<number>, recordLength: number): Connection {
  let position = 0;
  const next = (): Span => ({ address: addresses[position++], length: recordLength });
  return {
    recordLength,
    readLine: () => (position < addresses.length ? storage.text(next()) : undefined),
    writeLine(text) {
      if (position >= addresses.length)
        throw new IoError("internalWriteOverrun", "the output has more records than the internal file");
      storage.setText(next(), text);
    },
  };
}

/** The line length of list-directed output, where the connection has none. */
const LIST_WIDTH = 79;

/** The record that formatted statements are at. It lasts from one to the next where they do not advance. */
export class Cursor {
  /** The part of the record that is not passed on or passed over yet. */
  private line: string | undefined;
  /** The length of the part that is. */
  private done = 0;
  /** In `line`. */
  column = 0;
  private isWriting = false;

  constructor(readonly connection: Connection) {}

  get isAtStart(): boolean {
    return this.done + this.column === 0;
  }

  /** What is left of a line of list-directed output. */
  get room(): number {
    return (this.connection.recordLength ?? LIST_WIDTH) - this.done - this.column;
  }

  write(text: string): void {
    const { line = "", column, connection } = this;
    const fitting = text.slice(0, connection.recordLength === undefined ? undefined : Math.max(this.room, 0));
    if (fitting)
      this.line =
        column >= line.length
          ? line.padEnd(column) + fitting
          : line.slice(0, column) + fitting + line.slice(column + fitting.length);
    this.column += fitting.length;
    if (fitting !== text)
      throw new IoError(
        "recordWriteOverrun",
        `the output is longer than the record's ${connection.recordLength} characters`,
      );
  }

  /** Passes on what has been written, and may end the record. */
  flush(isEnd: boolean): void {
    const { line = "", done, column } = this;
    this.reset();
    if (!isEnd)
      [this.done, this.column, this.isWriting] = [done + line.length, Math.max(column - line.length, 0), true];
    this.connection.writeLine(line, isEnd);
  }

  /** The record that is being read. */
  get record(): string {
    this.line ??= this.connection.readLine();
    if (this.line === undefined) throw new IoError("end", "End of file during input");
    return this.line;
  }

  /** Passes over the rest of the record that is being read. */
  skip(): void {
    void this.record;
    this.reset();
  }

  /** Ends a record that a statement has left open. */
  settle(): void {
    if (this.isWriting) this.flush(true);
    this.reset();
  }

  private reset(): void {
    [this.line, this.done, this.column, this.isWriting] = [undefined, 0, 0, false];
  }
}
