import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { table } from "./timing.js";

const SOURCE = join(import.meta.dirname, "images.f90");
const CLI = join(import.meta.dirname, "../../../apps/cli/bin/terrace.js");
const CASES = ["`sync all`", "`co_sum`, one value", "`co_sum`, a million"];
/** The time between two cores changes with where a process happens to run, so the three take turns and keep their best. */
const ROUNDS = 5;

/** Runs one Fortran program under OpenCoarrays and on each of Terrace's transports, and tabulates what it prints. */
export function timeImages(images) {
  const cwd = mkdtempSync(join(tmpdir(), "terrace-images-"));
  const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
  // MPI may print warnings around the line.
  const times = (...command) =>
    /^ *seconds +(.*)/m
      .exec(run(...command))[1]
      .split(/ +/)
      .map(Number);
  try {
    run("gfortran", "-O3", "-fcoarray=lib", SOURCE, "-lcaf_mpich", "-o", "peer");
    run("flang-22", "-fc1", "-fcoarray", "-emit-fir", SOURCE, "-o", "images.fir");
    const terrace = [process.execPath, CLI, "run", "images.fir", `--images=${images}`];
    const commands = [
      ["mpiexec.mpich", "-launcher", "fork", "-n", String(images), "./peer"],
      [...terrace, "--transport=threads"],
      [...terrace, "--transport=mpi"],
    ];
    const rounds = Array.from({ length: ROUNDS }, () => commands.map((command) => times(...command)));
    const [peer, ...own] = commands.map((_, k) => CASES.map((_, i) => Math.min(...rounds.map((round) => round[k][i]))));
    const micro = (seconds) => (seconds * 1e6).toFixed(seconds < 1e-4 ? 2 : 0);
    const rows = CASES.map((name, i) => [
      name,
      micro(peer[i]),
      ...own.map((each) => `${micro(each[i])} (${(each[i] / peer[i]).toFixed(2)}×)`),
    ]);
    return table([`µs on ${images} images`, "OpenCoarrays", "threads", "MPI"], rows);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
