// Folders outside the workspace, and commands in them.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { ROOT } from "../src/packages.js";

// These would tell a command about the workspace, or that it is under test.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(NODE_ENV|NODE_PATH|VITEST|npm_config_(user_agent|loglevel))/.test(name),
);

/** A new folder, which goes when the file's tests end. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "terrace-")));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a shell command, and gives its standard output. It throws, with all that was printed, unless the status is 0. */
export async function run(cwd: string, command: string, env = {}): Promise<string> {
  const options = {
    cwd,
    env: { ...Object.fromEntries(inherited), CI: "true", NO_COLOR: "1", ...env },
    timeout: 500_000,
  };
  try {
    return (await promisify(execFile)("sh", ["-c", command], options)).stdout;
  } catch (error) {
    throw new Error(`${error.message}${error.stdout}`);
  }
}

export function emptyProject(folder: string, manifest = {}): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", ...manifest }));
  return folder;
}

/** Copies a folder of the workspace without what is installed or built in it. */
export function copySources(from: string, to: string): void {
  const isSource = (path: string) =>
    !["node_modules", "dist", ".git", ".turbo"].includes(basename(relative(ROOT, path)));
  cpSync(join(ROOT, from), to, { recursive: true, filter: isSource });
}

export async function commit(repository: string): Promise<void> {
  await run(repository, "git add -A && git -c user.name=trial -c user.email=trial@example.invalid commit -q -m Trial");
}

/** Makes a repository of the workspace's files as they are now. */
export async function copyRepository(to: string): Promise<void> {
  copySources(".", to);
  await run(to, "git init -q -b main");
  await commit(to);
}

export const ANSWER = `func.func @main() {
  %buffer = memref.alloca() : memref<8xindex>
  affine.for %i = 0 to 8 {
    %value = affine.apply affine_map<(i) -> (i * 6)>(%i)
    affine.store %value, %buffer[%i] : memref<8xindex>
  }
  %last = affine.load %buffer[7] : memref<8xindex>
  vector.print %last : index
  return
}`;
