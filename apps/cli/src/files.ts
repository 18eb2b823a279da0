import { fstatSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readFile, realpath, stat, writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { SourceFile, TerraceError } from "@terrace-ir/ir-core";

type Contents = string | Uint8Array;

const STANDARD_OUTPUT = 1;
const FORTRAN = /\.f(or|90|95|03|08|18)?$/i;
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Node's message without its code and call: "no such file or directory". */
export function reason(error: unknown): string {
  return String(error instanceof Error ? error.message : error).replace(/^E[A-Z]+: (.*?), \w+( '.*)?$/s, "$1");
}

/** Reads a file, or standard input for "-". */
export async function readSource(path: string): Promise<SourceFile> {
  if (FORTRAN.test(path))
    throw new TerraceError(`'${path}' is Fortran; make its FIR first, with 'flang-22 -fc1 -fcoarray -emit-fir'`);
  try {
    return path === "-"
      ? new SourceFile("<stdin>", await text(process.stdin))
      : new SourceFile(path, await readFile(path, "utf8"));
  } catch (error) {
    throw new TerraceError(`cannot read '${path}': ${reason(error)}`);
  }
}

async function writing(what: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    throw new TerraceError(`cannot write ${what}: ${reason(error)}`);
  }
}

/** Writes standard output for "-". A regular file is replaced whole or not at all. */
export async function writeOutput(path: string, contents: Contents): Promise<void> {
  if (path !== "-") return replaceFiles([[path, contents]]);
  // Into a file, `process.stdout` takes a short write for a whole one.
  if (fstatSync(STANDARD_OUTPUT).isFile())
    await writing("to standard output", () => writeFileSync(STANDARD_OUTPUT, contents));
  else process.stdout.write(contents);
}

/** Writes a draft beside each file, and renames them once all are whole. An error or a signal removes the drafts. */
export async function replaceFiles(files: Iterable<readonly [string, Contents]>): Promise<void> {
  const drafts = new Map<string, string>();
  const cleanUp = (): void => {
    for (const draft of drafts.values()) rmSync(draft, { force: true });
    for (const signal of INTERRUPTS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.on(signal, interrupt);
  try {
    for (const [path, contents] of files)
      await writing(`'${path}'`, async () => {
        const existing = await stat(path).catch(() => undefined);
        // /dev/stdout may lead to a regular file that the process already has open.
        if (existing?.isFile() === false || path.startsWith("/dev/std")) return writeFile(path, contents);
        const target = existing ? await realpath(path) : path;
        const draft = `${target}.${process.pid}.partial`;
        // Made at once, so that it cannot appear after a signal has cleaned up.
        writeFileSync(draft, "", { mode: existing?.mode });
        drafts.set(target, draft);
        await writeFile(draft, contents, { flag: "r+", flush: true });
      });
    for (const [target, draft] of drafts) await writing(`'${target}'`, () => renameSync(draft, target));
  } finally {
    cleanUp();
  }
}
