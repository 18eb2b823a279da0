import { oneShotBufferize } from "@terrace-ir/dialect-linalg";
import { wasm } from "@terrace-ir/exec-wasm";
import { tensorProgram } from "@terrace-ir/generators";
import { compile, parseModule, runPipeline, SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { expect, test } from "vitest";

/** Runs a program, and fails if it leaves anything on the heap. Freeing twice traps. */
async function run(source, optimize, passes = []) {
  let text = "";
  const build = (context) => {
    const module = parseModule(context, new SourceFile("random.mlir", source));
    runPipeline(module, passes);
    return module;
  };
  const target = wasm({ entry: "main", write: (more) => (text += more) });
  const program = await compile(build, { dialects, optimize, threads: 1, target });
  const topOfHeap = () => {
    const address = program.host.alloc(1 << 16);
    program.host.free(address);
    return address;
  };
  const before = topOfHeap();
  program.exports.main();
  expect(topOfHeap(), "the heap is as it was").toBe(before);
  program.dispose();
  return text.match(/-?\d+/g).map(Number);
}

const [first, last] = (process.env.SEEDS ?? "1-15").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, i) => first + i);

test.each(seeds)("program %i prints the same in place and copied at every write, and leaks nothing", async (seed) => {
  const { source, printed } = tensorProgram(seed);
  const copying = oneShotBufferize.with({ bufferizeFunctionBoundaries: true, copyBeforeWrite: true });
  expect(await run(source.replace(/func @(?!main)/g, "func private @"), 0, [copying])).toEqual(printed);
  expect(await run(source, 0)).toEqual(printed);
  expect(await run(source, 1)).toEqual(printed);
});
