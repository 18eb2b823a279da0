// A program's standard streams and files, unless it is given others.
import type { Files } from "@terrace-ir/dialect-std/abi";
import { fs } from "./platform.ts";

type FileSystem = NonNullable<typeof fs>;

const PIECE_SIZE = 1 << 20;

function fileSystem(attempt: string): FileSystem {
  if (!fs) throw new Error(`cannot ${attempt}: there is no file system here; give the target the option 'files'`);
  return fs;
}

/** Rewords an error of the system, as in "cannot read 'a.mtx': no such file or directory". */
function failure(attempt: string, cause: unknown): unknown {
  if (!(cause instanceof Error && "syscall" in cause)) return cause;
  return new Error(`cannot ${attempt}: ${cause.message.replace(/^\w+: |, .*/gs, "")}`, { cause });
}

/** Writes all of some bytes before it returns, so that a closed pipe stops a program that never yields. */
function writeAll(files: FileSystem, descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) {
    try {
      done += files.writeSync(descriptor, bytes, done);
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "EAGAIN")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Writes to standard output or standard error before it returns; in a browser, to the console. */
export function standardWriter(descriptor: 1 | 2): (text: string) => void {
  return (text) => {
    if (!fs) return console[descriptor === 1 ? "log" : "error"](text.replace(/\n$/, ""));
    try {
      writeAll(fs, descriptor, new TextEncoder().encode(text));
    } catch (error) {
      throw failure(`write to standard ${descriptor === 1 ? "output" : "error"}`, error);
    }
  };
}

function* readPieces(files: FileSystem, path: string): Iterable<Uint8Array> {
  const descriptor = files.openSync(path, "r");
  try {
    for (;;) {
      const piece = new Uint8Array(PIECE_SIZE);
      const length = files.readSync(descriptor, piece);
      if (length === 0) return;
      yield piece.subarray(0, length);
    }
  } finally {
    files.closeSync(descriptor);
  }
}

function writePieces(files: FileSystem, path: string, pieces: Iterable<Uint8Array>, mode?: number): void {
  const descriptor = files.openSync(path, "w", mode);
  try {
    for (const piece of pieces) writeAll(files, descriptor, piece);
  } finally {
    files.closeSync(descriptor);
  }
}

/** A regular file is replaced whole or not at all, by a draft beside it. Several images may write it at once. */
function replace(files: FileSystem, path: string, pieces: Iterable<Uint8Array>): void {
  const existing = files.statSync(path, { throwIfNoEntry: false });
  // /dev/stdout may lead to a regular file that the process already has open.
  if (existing?.isFile() === false || path.startsWith("/dev/std")) {
    writePieces(files, path, pieces);
    return;
  }
  const target = existing ? files.realpathSync(path) : path;
  const draft = `${target}.${crypto.randomUUID().slice(0, 8)}.partial`;
  try {
    writePieces(files, draft, pieces, existing?.mode);
    files.renameSync(draft, target);
  } finally {
    files.rmSync(draft, { force: true });
  }
}

export const defaultFiles: Files = {
  *read(path) {
    const attempt = `read '${path}'`;
    try {
      yield* readPieces(fileSystem(attempt), path);
    } catch (error) {
      throw failure(attempt, error);
    }
  },
  write(path, pieces) {
    const attempt = `write '${path}'`;
    try {
      replace(fileSystem(attempt), path, pieces);
    } catch (error) {
      throw failure(attempt, error);
    }
  },
};
