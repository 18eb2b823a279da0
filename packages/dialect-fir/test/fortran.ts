import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fir } from "@terrace-ir/dialect-fir";
import { wasm } from "@terrace-ir/exec-wasm";
import { compile } from "@terrace-ir/ir-core";

export function firOf(source, name = "test.f90", flags = []) {
  const cwd = mkdtempSync(join(tmpdir(), "terrace-fortran-"));
  try {
    writeFileSync(join(cwd, name), source);
    return execFileSync("flang-22", ["-fc1", "-w", "-emit-fir", ...flags, name, "-o", "-"], {
      cwd,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Runs FIR with its files in a map. `error` is what the run throws, if anything. */
export async function run(text, { stored = new Map(), env = {}, ...options } = {}) {
  const result = { printed: "", complained: "", error: undefined, stored };
  const files = {
    read: (path) => [Buffer.from(stored.get(path))],
    write: (path, pieces) => stored.set(path, Buffer.concat([...pieces])),
  };
  const write = (more) => (result.printed += more);
  const writeError = (more) => (result.complained += more);
  const program = await compile(text, {
    dialects: fir,
    target: wasm({ write, writeError, files, env }),
    threads: 1,
    fileName: "test.fir",
    ...options,
  });
  try {
    program.exports.main();
  } catch (error) {
    result.error = error;
  }
  program.dispose();
  return result;
}
