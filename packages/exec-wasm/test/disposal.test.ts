import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { onWorkers } from "./fixtures/on-workers.ts";

/** Runs a script in a process of its own, where `start` compiles a program. */
function inProcess(source: string, script: string): unknown {
  const prelude = `import { compile } from "@terrace-ir/ir-core";
    import { wasm } from "@terrace-ir/exec-wasm";
    const start = () => compile(${JSON.stringify(source)}, { dialects: [], target: wasm(), threads: 2, optimize: 0 });
    const collect = async () => { for (let i = 0; i < 3; i++) await new Promise((done) => setTimeout(done, 30)).then(gc); };`;
  const args = ["--expose-gc", "--input-type=module", "-e", prelude + script];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: import.meta.dirname, encoding: "utf8" }));
}

test("the memory of disposed programs goes back by itself, even while their exports are held", () => {
  const growth = inProcess(
    "func.func @f() { return }",
    `const held = [];
     const round = async () => {
       for (let i = 0; i < 30; i++) {
         const program = await start();
         program.alloc("i8", [2 ** 24]);
         held.push(program.exports.f);
         program.dispose();
       }
       return process.memoryUsage().rss;
     };
     const first = await round();
     console.log((await round()) - first);`,
  );
  expect(growth).toBeLessThan(240 * 2 ** 20);
});

test("workers end with their program, whether it is disposed of or forgotten", () => {
  const counts = inProcess(
    onWorkers("", "%value = arith.addi %i, %i : index"),
    `let running = 0;
     process.on("worker", (worker) => { running++; worker.on("exit", () => running--); });
     const programs = [await start(), await start()];
     const counts = [running];
     for (const end of [() => programs.pop().dispose(), () => void programs.pop()]) {
       end();
       for (let tries = 0; tries < 100 && running > programs.length; tries++) await collect();
       counts.push(running);
     }
     console.log(JSON.stringify(counts));`,
  );
  expect(counts).toEqual([2, 1, 0]);
});
