import { readFile, stat, writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { SourceFile, TerraceError } from "@terrace-ir/ir-core";

/** Node's message without its code and call: "no such file or directory". */
function reason(error: unknown): string {
  return String(error instanceof Error ? error.message : error).replace(/^E[A-Z]+: (.*?), \w+( '.*)?$/s, "$1");
}

/** Reads a file, or standard input for "-". */
export async function readSource(path: string): Promise<SourceFile> {
  try {
    return path === "-"
      ? new SourceFile("<stdin>", await text(process.stdin))
      : new SourceFile(path, await readFile(path, "utf8"));
  } catch (error) {
    throw new TerraceError(`cannot read '${path}': ${reason(error)}`);
  }
}

/** Writes standard output for "-". A regular file is replaced whole or not at all. */
export async function writeOutput(path: string, contents: string | Uint8Array): Promise<void> {
  if (path === "-") {
    process.stdout.write(contents);
    return;
  }
  try {
    const existing = await stat(path).catch(() => undefined);
    const write = existing?.isFile() === false ? writeFile : (await import("write-file-atomic")).default;
    await write(path, typeof contents === "string" ? contents : Buffer.from(contents));
  } catch (error) {
    throw new TerraceError(`cannot write '${path}': ${reason(error)}`);
  }
}
