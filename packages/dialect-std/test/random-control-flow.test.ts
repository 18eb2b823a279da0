import { controlFlowProgram } from "@terrace-ir/generators";
import { runMlir } from "@terrace-ir/harness";
import { Context, parseModule, parsePassFlags, printOp, runPipeline, SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { expect, test } from "vitest";

function through(source, flags) {
  const context = new Context(dialects);
  const module = parseModule(context, new SourceFile("random.mlir", source));
  runPipeline(module, parsePassFlags(context, flags));
  return printOp(module);
}

const seeds = Array.from({ length: 12 }, (_, seed) => seed);

test.each(seeds)("random loops and branches keep their meaning, seed %i", async (seed) => {
  const { source, expected } = controlFlowProgram(seed);
  const versions = [
    [source, 3],
    [through(source, ["--outline-hot-loops=call-work=100"]), 0],
    [through(source, ["--convert-scf-to-cf"]), 3],
  ];
  for (const [text, optimize] of versions) {
    expect((await runMlir(text, { optimize, threads: 1 })).trim().split("\n").map(BigInt)).toEqual(expected);
  }
});
