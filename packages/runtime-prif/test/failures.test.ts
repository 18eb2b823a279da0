import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, test, vi } from "vitest";
import { start, TRANSPORTS } from "./programs.ts";

const CLI = fileURLToPath(new URL("../../../apps/cli/bin/terrace.js", import.meta.url));

/** Each image does the thing of the number that it is given. */
const SOURCE = `func.func private @prif_sync_all()
func.func private @prif_sync_images(memref<*xi32>)
func.func private @prif_co_sum_i32(memref<*xi32>)
func.func private @prif_this_image() -> i32
func.func @act(%what: index, %set: memref<?xi32>) {
  %any = memref.cast %set : memref<?xi32> to memref<*xi32>
  scf.index_switch %what
  case 1 { func.call @prif_sync_all() : () -> () scf.yield }
  case 2 { func.call @prif_sync_images(%any) : (memref<*xi32>) -> () scf.yield }
  case 3 { func.call @prif_co_sum_i32(%any) : (memref<*xi32>) -> () scf.yield }
  case 4 { %far = arith.constant 500000000 : index  %x = memref.load %set[%far] : memref<?xi32>  vector.print %x : i32  scf.yield }
  case 5 { func.call @main() : () -> () scf.yield }
  default { }
  return
}
func.func @main() {
  %me = call @prif_this_image() : () -> i32
  vector.print %me : i32
  cf.br ^forever
^forever:
  call @prif_sync_all() : () -> ()
  cf.br ^forever
}
func.func @sum() -> i32 {
  %me = call @prif_this_image() : () -> i32
  %m = memref.alloca() : memref<i32>
  memref.store %me, %m[] : memref<i32>
  %any = memref.cast %m : memref<i32> to memref<*xi32>
  call @prif_co_sum_i32(%any) : (memref<*xi32>) -> ()
  %sum = memref.load %m[] : memref<i32>
  return %sum : i32
}
func.func @trap() {
  %me = call @prif_this_image() : () -> i32
  %two = arith.constant 2 : i32
  %ok = arith.cmpi ne, %me, %two : i32
  cf.assert %ok, "not the second"
  call @prif_sync_all() : () -> ()
  return
}`;
const ACTS = { nothing: 0, syncAll: 1, syncImages: 2, coSum: 3, trap: 4 };

const folder = mkdtempSync(join(tmpdir(), "images-"));
const file = join(folder, "test.mlir");
writeFileSync(file, SOURCE);
afterAll(() => rmSync(folder, { recursive: true }));

function processes() {
  const rows = execFileSync("ps", ["-eo", "pid=,ppid=,stat=,args="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .flatMap(([pid, parent, state, ...args]) => (state.startsWith("Z") ? [] : { pid: +pid, parent: +parent, args }));
}

/** mpiexec, its proxy and the ranks. */
function jobUnder(root, all = processes()) {
  const children = all.filter(({ parent, args }) => parent === root && /mpiexec|hydra|rank\.js/.test(args.join(" ")));
  return children.flatMap((child) => [child, ...jobUnder(child.pid, all)]);
}

async function expectGone(job) {
  const left = () => processes().filter(({ pid }) => job.some((each) => each.pid === pid));
  await vi.waitFor(() => expect(left()).toEqual([]), { timeout: 30_000, interval: 200 });
}

/** The first lines of the reports with which a call ends. */
async function failure(transport, ...acts) {
  const program = await start(SOURCE, { count: acts.length, transport });
  const job = jobUnder(process.pid);
  const call = program.call("act", (image) => [ACTS[acts[image - 1][0]], Int32Array.from(acts[image - 1].slice(1))]);
  const error = await call.catch((thrown) => thrown);
  expect(error.name).toBe("Trap");
  await expectGone(job);
  await expect(program.exports.sum()).rejects.toThrow("its images have ended on an error");
  return error.message.split("\n").filter((line) => line.includes("error: "));
}

for (const { transport, isSkipped } of TRANSPORTS)
  describe.skipIf(isSkipped)(`on ${transport}, all images end for`, () => {
    test("a trap", async () => {
      expect(await failure(transport, ["syncAll"], ["trap"])).toEqual([
        expect.stringMatching(/^test.mlir:11:\d+: error: image 2: memory access out of bounds/),
      ]);
    });

    test("an image number out of range", async () => {
      expect(await failure(transport, ["syncImages", 3], ["syncImages", 1])).toEqual([
        "test.mlir:9:12: error: image 1: 'sync images' names image 3, but the program has images 1 to 2",
      ]);
    });

    test("a stopped image, without a status to tell of it", async () => {
      expect(await failure(transport, ["nothing"], ["coSum", 1])).toEqual([
        "test.mlir:10:12: error: image 2: 'co_sum' needs image 1, which has stopped",
      ]);
    });

    test("collectives that do not match", async () => {
      const [first] = await failure(transport, ["coSum", 1], ["coSum", 1, 2]);
      expect(first).toMatch(/^test.mlir:10:12: error: image \d: deadlock: it waits in 'co_sum' of \d bytes, but image/);
    });
  });

test("a deadlock on threads gives the line of each image that waits", async () => {
  expect(await failure("threads", ["syncImages", 3], ["nothing"], ["syncImages", 4], ["syncAll"])).toEqual([
    "test.mlir:9:12: error: image 1: deadlock: it waits in 'sync images' for image 3",
    "test.mlir:9:12: error: image 3: deadlock: it waits in 'sync images' for image 4",
    "test.mlir:8:12: error: image 4: deadlock: it waits in 'sync all' for image 1",
  ]);
});

const run = (args, env = {}, launcher = []) => {
  const [command, ...rest] = [...launcher, process.execPath, CLI, "run", "-O0", file, ...args];
  return spawnSync(command, rest, { encoding: "utf8", env: { ...process.env, ...env }, timeout: 100_000 });
};

test("a program is one image unless more are asked for, and may have more than there are cores", () => {
  expect(run(["-e", "sum"]).stdout).toBe("1\n");
  expect(run(["-e", "sum", "--images=9"]).stdout).toBe("45\n".repeat(9));
  expect(run(["--images=257"]).stderr).toContain("from 1 to 256, got 257");
});

test("another MPI is refused by name", () => {
  const other = join(folder, "mpiexec");
  writeFileSync(other, "#!/bin/sh\necho 'mpiexec (Open MPI) 5.0.3'\n", { mode: 0o755 });
  const refusal = (env) => run(["--transport=mpi"], env).stderr;
  expect(refusal({ TERRACE_MPIEXEC: other })).toContain(`only MPICH, and ${other} is mpiexec (Open MPI) 5.0.3`);
  expect(refusal({ OMPI_COMM_WORLD_SIZE: "2" })).toContain("only MPICH, and Open MPI has started this process");
  expect(refusal({ TERRACE_MPIEXEC: join(folder, "none") })).toContain("install MPICH");
});

describe.skipIf(TRANSPORTS[1].isSkipped)("MPI", () => {
  test("a deadlock ends the job", async () => {
    expect(await failure("mpi", ["syncImages", 2], ["syncAll"])).toEqual([
      "error: image 1: deadlock: it waits in 'sync images'",
      "error: image 2: deadlock: it waits in 'sync all'",
    ]);
  });

  async function runForever() {
    const child = spawn(process.execPath, [CLI, "run", "-O0", file, "--images=2", "--transport=mpi"]);
    const errors = child.stderr.toArray();
    await once(child.stdout, "data");
    const job = jobUnder(child.pid);
    const ranks = job.filter(({ args }) => args[1]?.endsWith("rank.js"));
    expect(ranks).toHaveLength(2);
    return { child, job, ranks, errors };
  }

  test("a killed rank ends the job with an error", async () => {
    const { child, job, ranks, errors } = await runForever();
    process.kill(ranks[1].pid, "SIGKILL");
    expect(await once(child, "exit")).toEqual([1, null]);
    expect((await errors).join("")).toMatch(/^error: image \d: its process has died\n/);
    await expectGone(job);
  });

  test("a killed launcher leaves no process", async () => {
    const { child, job } = await runForever();
    child.kill("SIGKILL");
    await expectGone(job);
  });

  test("a library that is missing is named", () => {
    const { stderr, status } = run(["--transport=mpi"], { TERRACE_MPI_LIBRARY: join(folder, "none.so") });
    expect([status, stderr]).toEqual([1, expect.stringContaining("none.so: install MPICH")]);
  });

  test("processes that mpiexec starts join its job, and end together", () => {
    const joined = (entry) => run(["-e", entry, "--transport=mpi"], {}, ["mpiexec", "-launcher", "fork", "-n", "2"]);
    expect(joined("sum")).toMatchObject({ stdout: "3\n3\n", status: 0 });
    const { status, stderr } = joined("trap");
    expect(stderr).toContain("test.mlir:37:3: error: image 2: not the second");
    expect(status).toBe(1);
  });
});
