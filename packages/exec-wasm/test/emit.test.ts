import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { javascriptModule, wasmBinary } from "@terrace-ir/exec-wasm/emit";
import { compile } from "@terrace-ir/ir-core";
import ts from "typescript";
import { expect, onTestFinished, test } from "vitest";
import { testFunctions } from "./fixtures/host-functions.ts";
import { onWorkers } from "./fixtures/on-workers.ts";
import { lineOf } from "./program.ts";

const SOURCE = `${onWorkers("func.func private @square(index) -> index", "%value = func.call @square(%i) : (index) -> index")}
func.func @"copy */ \\22"(%from: memref<?xf32>, %to: memref<?xf32>, %n: index) -> (i64, i1) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %from[%j] : memref<?xf32>
    memref.store %x, %to[%i] : memref<?xf32>
  }
  vector.print %n : index
  %result = arith.index_cast %n : index to i64
  %true = arith.constant true
  return %result, %true : i64, i1
}`;

async function emitted(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const target = javascriptModule({ fileName: "my kernels.mjs" });
  const files = await compile(SOURCE, { dialects: testFunctions, target, fileName: "test.mlir" });
  expect([...files.keys()]).toEqual(["my kernels.d.mts", "my kernels.worker.mjs", "my kernels.mjs"]);
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  return folder;
}

test("an emitted module runs with no package beside it, and its idle workers let Node exit", async () => {
  const script = `import { abiVersion, instantiate, Trap } from "./my kernels.mjs";
    const { exports, threads } = await instantiate({ threads: 2, env: { REFUSED: "5" } });
    const [squares, data] = [new BigInt64Array(4), Float32Array.of(7, 0, 0)];
    exports.run(squares);
    exports['copy */ "'](data, data, 3);
    console.log(abiVersion, threads, squares.join(), data.join());
    try { exports.run(new BigInt64Array(9)); } catch (error) { console.log(error instanceof Trap, error.message); }`;
  const options = { cwd: await emitted(), encoding: "utf8", timeout: 60_000 };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], options)).toMatch(
    new RegExp(`^3\n1 2 0,1,4,9 7,7,7\ntrue ${lineOf(SOURCE, "call @square")}\\d+: error: no square of 5\n$`),
  );
});

test("the declarations type each export", async () => {
  const file = join(await emitted(), "user.mts");
  writeFileSync(
    file,
    `import { instantiate } from "./my kernels.mjs";
     const program = await instantiate();
     const copy = program.exports['copy */ "'];
     const results: [bigint, boolean] = copy(new Float32Array(1), program.alloc("f32", [1]), 1);
     copy(new Float64Array(1), new Float32Array(1), 1);`,
  );
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2022.d.ts"], types: [] };
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([file], options));
  expect(errors.map(({ file, start }) => file.getLineAndCharacterOfPosition(start).line + 1)).toEqual([5]);
});

test("a binary without host functions needs no imports, and names its functions", async () => {
  const source = `func.func @second(%m: memref<2xf32>) -> f32 {
    %c1 = arith.constant 1 : index
    %x = memref.load %m[%c1] : memref<2xf32>
    return %x : f32
  }`;
  const { module, instance } = await WebAssembly.instantiate(
    await compile(source, { dialects: [], target: wasmBinary() }),
  );
  const { second, "terrace.alloc": alloc, "terrace.memory": memory, "terrace.abi_version": version } = instance.exports;
  const address = alloc(8n, 4n);
  new Float32Array(memory.buffer, address, 2).set([1, 2]);
  expect([second(0, address, 0n, 2n, 1n), version()]).toEqual([2, 1]);
  expect(new TextDecoder().decode(WebAssembly.Module.customSections(module, "name")[0])).toContain("second");
});
