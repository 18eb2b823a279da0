// All that differs between Node and a browser. Node's modules are asked for at run time, so no bundler meets them.
import type { Files } from "@terrace-ir/dialect-std/abi";

const { process } = globalThis;
const fs = process?.getBuiltinModule?.("node:fs");

export const nodeThreads = () => process?.getBuiltinModule?.("node:worker_threads");

/** False on a page without cross-origin isolation. */
export function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
}

export function canStartWorkers(): boolean {
  return canShareMemory() && (fs !== undefined || typeof Worker === "function");
}

export function coreCount(): number {
  return (
    process?.getBuiltinModule?.("node:os").availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1
  );
}

/** A browser's main thread may not. */
export function mayBlock(): boolean {
  return fs !== undefined || "WorkerGlobalScope" in globalThis;
}

export function defaultEnvironment(): Readonly<Record<string, string | undefined>> {
  return process?.env ?? {};
}

/** Writes all of some bytes before it returns, so that a closed pipe stops a program that never yields. */
function writeAll(files: NonNullable<typeof fs>, descriptor: number, bytes: Uint8Array): void {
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
  if (fs) return (text) => writeAll(fs, descriptor, new TextEncoder().encode(text));
  return (text) => console[descriptor === 1 ? "log" : "error"](text.replace(/\n$/, ""));
}

const PIECE_SIZE = 1 << 20;

function* usingFile<T>(
  path: string,
  flags: "r" | "w",
  use: (files: NonNullable<typeof fs>, descriptor: number) => Iterable<T>,
): Iterable<T> {
  const failure = (reason: string): Error =>
    new Error(`cannot ${flags === "r" ? "read" : "write"} '${path}': ${reason}`);
  if (!fs) throw failure("there is no file system here; give the target the option 'files'");
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, flags);
    yield* use(fs, descriptor);
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? failure(error.message.replace(/^\w+: |, .*/gs, "")) : error;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export const defaultFiles: Files = {
  read: (path) =>
    usingFile(path, "r", function* (files, descriptor) {
      for (;;) {
        const piece = new Uint8Array(PIECE_SIZE);
        const length = files.readSync(descriptor, piece);
        if (length === 0) return;
        yield piece.subarray(0, length);
      }
    }),
  write(path, pieces) {
    const writing = usingFile(path, "w", (files, descriptor) => {
      for (const piece of pieces) writeAll(files, descriptor, piece);
      return [];
    });
    Array.from(writing);
  },
};
