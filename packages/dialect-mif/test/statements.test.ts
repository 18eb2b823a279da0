import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lacksTool } from "@terrace-ir/harness";
import { describe, expect, onTestFinished, test } from "vitest";
import { firOf, runFortran } from "./fortran.ts";

const pathOf = (name) => join(import.meta.dirname, `statements/${name}.f90`);
const run = (name, ...options) => runFortran(pathOf(name), ...options);

for (const [transport, optimize] of [
  ["threads", 3],
  ["mpi", 0],
])
  describe.skipIf(lacksTool("flang-22") || (transport === "mpi" && lacksTool("mpiexec")))(`on ${transport}`, () => {
    test("statements take every kind of argument", async () => {
      expect(await run("arguments", { count: 4, transport }, optimize)).toMatchObject({
        printed: "done\n".repeat(3),
        error: undefined,
      });
    });

    test("error stop ends images that wait and images that compute", async () => {
      expect(await run("error-stop", { count: 3, transport }, optimize)).toMatchObject({
        printed: "last words\n",
        complained: expect.stringContaining("ERROR STOP: code 7"),
        error: { name: "Exit", status: 7, isError: true },
      });
    });

    test("stop ends one image", async () => {
      expect(await run("stop-code", { count: 2, transport }, optimize)).toMatchObject({
        printed: "104\n",
        error: { name: "Exit", status: 3, isError: false },
      });
    });
  });

test.skipIf(lacksTool("flang-22"))("a deadlock is reported at each image's line of Fortran", async () => {
  const { error } = await run("deadlock", { count: 2 });
  expect(error.message.match(/deadlock\.f90.*error.*/g)).toEqual([
    "deadlock.f90:3:5: error: image 1: deadlock: it waits in 'sync images' for image 2",
    "deadlock.f90:5:5: error: image 2: deadlock: it waits in 'sync all' for image 1",
  ]);
});

describe.skipIf(lacksTool("flang-22") || lacksTool("mpiexec"))("the command line on MPI", () => {
  const CLI = join(import.meta.dirname, "../../../apps/cli/bin/terrace.js");

  function terrace(launcher, name, input) {
    const cwd = mkdtempSync(join(tmpdir(), "terrace-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, "a.fir"), firOf(pathOf(name)));
    const [command, ...args] = [
      ...launcher,
      process.execPath,
      CLI,
      "run",
      "-O0",
      "a.fir",
      "--images=3",
      "--transport=mpi",
    ];
    return spawnSync(command, args, { cwd, input, encoding: "utf8", timeout: 100_000 });
  }

  test("gives the first image standard input", () => {
    expect(terrace([], "input", "14\n")).toMatchObject({ status: 0, stdout: "42\n" });
  });

  test("has mpiexec end with the code of an error stop", () => {
    expect(terrace(["mpiexec", "-launcher", "fork", "-n", "3"], "error-stop")).toMatchObject({
      status: 7,
      stdout: "last words\n",
    });
  });
});
