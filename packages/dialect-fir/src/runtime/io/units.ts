import type { Host } from "@terrace-ir/dialect-std/abi";
import { byteString, stringBytes } from "../storage.ts";
import { IoError } from "./errors.ts";
import { DEFAULT_MODES, type Modes } from "./real-editing.ts";
import { type Connection, Cursor } from "./records.ts";

export function fromUtf8(text: string): string {
  return /[\x80-\xff]/.test(text) ? new TextDecoder().decode(stringBytes(text)) : text;
}

export function toUtf8(text: string): string {
  return byteString(new TextEncoder().encode(text));
}

/** A file's bytes. It is read as far as needed, and written whole when it is flushed or closed. */
export class File implements Connection {
  content = "";
  position = 0;
  isChanged = false;
  recordLength?: number;

  constructor(private readonly unread?: Iterator<Uint8Array>) {}

  /** Reads on until something holds, or to the end. */
  load(isEnough: () => boolean = () => false): void {
    while (this.unread && !isEnough()) {
      const { done, value } = this.unread.next();
      if (done) return;
      this.content += byteString(value);
    }
  }

  readLine(): string | undefined {
    this.load(() => this.content.includes("\n", this.position));
    const { content, position } = this;
    if (position >= content.length) return undefined;
    const end = content.indexOf("\n", position);
    this.position = end < 0 ? content.length : end + 1;
    return content.slice(position, this.position).replace(position === 0 ? /^\xef\xbb\xbf|\r?\n$/g : /\r?\n$/, "");
  }

  /** What follows is lost. */
  writeLine(text: string, isEnd: boolean): void {
    const before = this.position < this.content.length ? this.content.slice(0, this.position) : this.content;
    this.content = before + text + (isEnd ? "\n" : "");
    [this.position, this.isChanged] = [this.content.length, true];
  }
}

export interface Unit {
  readonly cursor: Cursor;
  readonly modes: Modes;
  readonly file?: File;
  /** A scratch file has none. */
  readonly path?: string;
  /** The specifiers that it was opened with, in lower case. */
  readonly options: Readonly<Record<string, string | undefined>>;
}

function unitOn(connection: Connection, rest: Partial<Unit>): Unit {
  return { cursor: new Cursor(connection), modes: { ...DEFAULT_MODES }, options: {}, ...rest };
}

function terminal(write: (text: string) => void): Unit {
  const decoder = new TextDecoder();
  const writeLine = (text: string, isEnd: boolean): void =>
    write(decoder.decode(stringBytes(isEnd ? `${text}\n` : text), { stream: true }));
  return unitOn({ readLine: () => undefined, writeLine }, { options: { action: "write" } });
}

/** The first number that `newunit=` gives. */
const FIRST_NEW_UNIT = -10;

/** The external units of a program. */
export class Units {
  private readonly connected = new Map<number, Unit>();
  /** The host cannot delete a file, so these are emptied if they were written, and no longer found. */
  private readonly deleted = new Set<string>();

  constructor(private readonly host: Host) {
    const input = new File(
      (function* () {
        yield* host.files.read("/dev/stdin");
      })(),
    );
    this.connected.set(5, unitOn(input, { options: { action: "read" } }));
    this.connected.set(
      6,
      terminal((text) => host.write(text)),
    );
    this.connected.set(
      0,
      terminal((text) => host.writeError(text)),
    );
  }

  find(number: number): Unit | undefined {
    return this.connected.get(number);
  }

  /** A unit that was never opened is connected to `fort.N`. */
  get(number: number, isOutput: boolean): Unit {
    if (number < 0 && !this.connected.has(number)) throw new IoError("generic", `the unit ${number} is not open`);
    return this.connected.get(number) ?? this.open(number, undefined, { status: isOutput ? "replace" : "old" });
  }

  get unusedNumber(): number {
    let number = FIRST_NEW_UNIT;
    while (this.connected.has(number)) number--;
    return number;
  }

  isOpen(path: string): boolean {
    return [...this.connected.values()].some((unit) => unit.path === path);
  }

  /** The file that is stored under a path, if there is one. */
  stored(path: string): File | undefined {
    if (this.deleted.has(path)) return undefined;
    try {
      const file = new File(this.host.files.read(path)[Symbol.iterator]());
      file.load();
      return file;
    } catch {
      return undefined;
    }
  }

  open(number: number, name: string | undefined, options: Unit["options"]): Unit {
    const { status, position, access } = options;
    const present = this.connected.get(number);
    if (present && status !== "scratch" && (name === undefined || name === present.path)) return present;
    if (access === "direct") throw new IoError("keyword", "direct access is not supported");
    const path = status === "scratch" ? undefined : (name ?? `fort.${number}`);
    this.close(number, false);
    const stored = path === undefined || status === "replace" ? undefined : this.stored(path);
    if (!stored && (status === "old" || options.action === "read"))
      throw new IoError("noSuchFile", `the file '${path}' cannot be read`);
    if (stored && status === "new") throw new IoError("fileExists", `the file '${path}' exists`);
    const file = stored ?? new File();
    file.isChanged = !stored;
    if (position === "append" || access === "append") file.position = file.content.length;
    const unit = unitOn(file, { file, path, options });
    this.connected.set(number, unit);
    if (path !== undefined) this.deleted.delete(path);
    return unit;
  }

  flush({ file, path }: Unit): void {
    this.host.flush();
    if (!file?.isChanged || path === undefined) return;
    file.isChanged = false;
    try {
      this.host.files.write(path, [stringBytes(file.content)]);
    } catch (error) {
      throw new IoError(
        "generic",
        `the file '${path}' cannot be written: ${error instanceof Error ? error.message : error}`,
      );
    }
  }

  close(number: number, isDeleted: boolean): void {
    const unit = this.connected.get(number);
    if (!unit) return;
    if (unit.file) {
      unit.cursor.settle();
      this.connected.delete(number);
    }
    if (isDeleted && unit.file && unit.path !== undefined) {
      [unit.file.content, unit.file.isChanged] = ["", this.stored(unit.path) !== undefined];
      this.deleted.add(unit.path);
    }
    this.flush(unit);
  }

  closeAll(): void {
    for (const number of [...this.connected.keys()]) this.close(number, false);
  }
}
