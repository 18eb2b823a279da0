// A program's standard streams and files, unless it is given others.
import type { Files } from "@terrace-ir/dialect-std/abi";
import { fs } from "./platform.ts";

type FileSystem = NonNullable<typeof fs>;

const PIECE_SIZE = 1 << 20;
/** By their descriptors. They are open already, and a socket could not be opened again by its name. */
const STANDARD_STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

function fileSystem(attempt: string): FileSystem {
  if (!fs) throw new Error(`cannot ${attempt}: there is no file system here; give the target the option 'files'`);
  return fs;
}

/** Rewords an error of the system, as in "cannot read 'a.mtx': no such file or directory". */
function failure(attempt: string, cause: unknown): unknown {
  if (!(cause instanceof Error && "syscall" in cause)) return cause;
  return new Error(`cannot ${attempt}: ${cause.message.replace(/^\w+: |, .*/gs, "")}`, { cause });
}

/** Reads or writes as if the descriptor blocked, which a pipe that the process has inherited may not. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "EAGAIN")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Writes all of some bytes before it returns, so that a closed pipe stops a program that never yields. */
function writeAll(files: FileSystem, descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += patiently(() => files.writeSync(descriptor, bytes, done));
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
  const isStandard = path === STANDARD_STREAMS[0];
  const descriptor = isStandard ? 0 : files.openSync(path, "r");
  try {
    for (;;) {
      const piece = new Uint8Array(PIECE_SIZE);
      const length = patiently(() => files.readSync(descriptor, piece));
      if (length === 0) return;
      yield piece.subarray(0, length);
    }
  } finally {
    if (!isStandard) files.closeSync(descriptor);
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
  if (existing?.isFile() === false) {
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
      const [files, descriptor] = [fileSystem(attempt), STANDARD_STREAMS.indexOf(path)];
      if (descriptor < 0) replace(files, path, pieces);
      else for (const piece of pieces) writeAll(files, descriptor, piece);
    } catch (error) {
      throw failure(attempt, error);
    }
  },
};
