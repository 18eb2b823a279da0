import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lacksTool } from "@terrace-ir/harness";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";

const BIN = join(import.meta.dirname, "../bin/terrace.js");

let folder: string;
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "terrace-"));
  return () => fs.rmSync(folder, { recursive: true });
});
const contents = () =>
  Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), "utf8")]));

/** A main function that does something in each step of a parallel loop, again and again. */
const forever = (body) => `func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100000 : index
  cf.br ^again
^again:
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    ${body}
  }
  cf.br ^again
}`;
const TALKATIVE = forever('vector.print str "again and again\\n"');
const GREEDY = forever(`%m = memref.alloc() : memref<700000000xi8>
    %address = memref.extract_aligned_pointer_as_index %m : memref<700000000xi8> -> index
    vector.print %address : index`);

/** Starts the command in a process group of its own, as a shell does. `ending` checks that it leaves nothing behind. */
function start(args, input, stdout = "pipe") {
  const child = spawn(process.execPath, [BIN, ...args], {
    stdio: ["pipe", stdout, "pipe"],
    env: { ...process.env, TMPDIR: folder },
    detached: true,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(input);
  const ending = Promise.all([once(child, "exit"), child.stderr.toArray()]).then(async ([[status, signal], errors]) => {
    // The ranks of an MPI job have the socket in `folder` on their command lines.
    const processes = () => execFileSync("ps", ["-eo", "args="], { encoding: "utf8" });
    await vi.waitFor(() => expect(processes()).not.toContain(folder), { timeout: 30_000, interval: 100 });
    expect(contents()).toEqual({});
    return [status ?? signal, errors.join("")];
  });
  return { child, ending };
}

for (const [name, flags, isSkipped] of [
  ["threads", ["--threads=2"], false],
  ["images", ["--images=2", "--threads=2"], false],
  ["MPI", ["--images=2", "--transport=mpi"], lacksTool("mpiexec")],
])
  describe.skipIf(isSkipped)(`on ${name}`, () => {
    const run = (source, stdout) => start(["run", "-", "-O1", ...flags], source, stdout);

    test("Ctrl-C ends a program quietly, after a whole line", async () => {
      const { child, ending } = run(TALKATIVE);
      const printed = child.stdout.toArray();
      await once(child.stdout, "data");
      process.kill(-child.pid, "SIGINT");
      expect(await ending).toEqual(["SIGINT", ""]);
      expect(new Set((await printed).join("").split(/(?<=\n)/))).toEqual(new Set(["again and again\n"]));
    });

    test("a closed pipe ends it quietly", async () => {
      const { child, ending } = run(TALKATIVE);
      await once(child.stdout, "data");
      child.stdout.destroy();
      expect(await ending).toEqual([141, ""]);
    });

    test.skipIf(!fs.existsSync("/dev/full"))("a full disk is an error", async () => {
      const full = fs.openSync("/dev/full", "w");
      onTestFinished(() => fs.closeSync(full));
      const [status, errors] = await run(TALKATIVE, full).ending;
      expect(errors).toMatch(/^.*error: .*cannot write to standard output: no space left on device\n/);
      expect(status).toBe(1);
    });

    test("so is the end of memory, at the allocation", async () => {
      const [status, errors] = await run(GREEDY).ending;
      expect(errors).toMatch(/^<stdin>:8:10: error: (image \d: )?out of memory: cannot allocate 700000000 bytes/);
      expect(status).toBe(1);
    });
  });

describe("on a disk that fills up in the middle of a file", () => {
  /** No file may grow past 1,024 bytes. */
  function cramped(command, input, env = {}) {
    const { status, stderr } = spawnSync("sh", ["-c", `ulimit -f 2; "$0" "$1" ${command}`, process.execPath, BIN], {
      input,
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, ...env },
    });
    return [status, stderr.split("\n")[0]];
  }
  const LONG = Array.from({ length: 50 }, (_, i) => `func.func @f${i}() { return }`).join("\n");

  test("-o keeps the old file", () => {
    fs.writeFileSync(join(folder, "out.mlir"), "kept");
    expect(cramped("opt -o out.mlir", LONG)).toEqual([1, "error: cannot write 'out.mlir': file too large"]);
    expect(contents()).toEqual({ "out.mlir": "kept" });
  });

  test("standard output does not pass for whole", () => {
    expect(cramped("opt > out.mlir", LONG)).toEqual([1, "error: cannot write to standard output: file too large"]);
  });

  test("a program keeps the old file", () => {
    const type = "tensor<500xf64, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>";
    const source = `func.func private @getTensorFilename(index) -> !llvm.ptr
      func.func @main() {
        %c0 = arith.constant 0 : index
        %to = call @getTensorFilename(%c0) : (index) -> !llvm.ptr
        %ones = arith.constant dense<1.0> : tensor<500xf64>
        %a = sparse_tensor.convert %ones : tensor<500xf64> to ${type}
        sparse_tensor.out %a, %to : ${type}, !llvm.ptr
        return
      }`;
    fs.writeFileSync(join(folder, "a.tns"), "kept");
    expect(cramped("run - -O0", source, { TENSOR0: "a.tns" })).toEqual([
      1,
      "<stdin>:7:9: error: cannot write 'a.tns': file too large",
    ]);
    expect(contents()).toEqual({ "a.tns": "kept" });
  });
});

describe("a module and its declarations", () => {
  function compile() {
    const child = spawn(process.execPath, [BIN, "compile", "-", "-o", "a.js"], { cwd: folder });
    onTestFinished(() => void child.kill("SIGKILL"));
    child.stdin.end("func.func @f() { return }");
    return child;
  }
  beforeEach(() => fs.writeFileSync(join(folder, "a.d.ts"), "kept"));

  test("are replaced together or not at all", async () => {
    fs.mkdirSync(join(folder, "a.js"));
    expect(await once(compile(), "exit")).toEqual([1, null]);
    fs.rmdirSync(join(folder, "a.js"));
    expect(contents()).toEqual({ "a.d.ts": "kept" });
  });

  test("leave no draft after Ctrl-C", async () => {
    // Nobody reads this pipe, so the command waits there with the other file's draft written.
    execFileSync("mkfifo", [join(folder, "a.js")]);
    const child = compile();
    await vi.waitFor(() => expect(fs.readdirSync(folder)).toHaveLength(3), { timeout: 60_000 });
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    fs.rmSync(join(folder, "a.js"));
    expect(contents()).toEqual({ "a.d.ts": "kept" });
  });
});

test("a file that is replaced keeps its mode, and a link to it stays a link", () => {
  const [file, link] = [join(folder, "file"), join(folder, "link")];
  fs.writeFileSync(file, "old", { mode: 0o600 });
  fs.symlinkSync(file, link);
  execFileSync(process.execPath, [BIN, "opt", "-o", link], { input: "" });
  expect(contents().file).toContain("module {");
  expect([fs.statSync(file).mode & 0o777, fs.lstatSync(link).isSymbolicLink()]).toEqual([0o600, true]);
});
