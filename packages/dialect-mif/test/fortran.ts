import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { compile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { images } from "@terrace-ir/runtime-prif";

/** FIR with the lines of the Fortran file. */
export function firOf(path: string): string {
  const flags = ["-fc1", "-fcoarray", "-emit-fir", "-mmlir", "--mlir-print-debuginfo", "-module-dir", tmpdir()];
  return execFileSync("flang-22", [...flags, path, "-o", "-"], { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
}

/** Runs a Fortran file on images. `error` is what the run rejects with, if anything. */
export async function runFortran(path: string, options, optimize = 3) {
  const run = { printed: "", complained: "", error: undefined };
  const write = (text) => (run.printed += text);
  const writeError = (text) => (run.complained += text);
  const program = await compile(firOf(path), { dialects, optimize, target: images({ write, writeError, ...options }) });
  await program.exports.main().catch((error) => (run.error = error));
  await program.dispose();
  return run;
}
