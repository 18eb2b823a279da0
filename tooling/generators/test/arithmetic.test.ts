import { execFileSync } from "node:child_process";
import { arithmeticProgram } from "@terrace-ir/generators";
import { runMlir } from "@terrace-ir/harness";
import { Context, optimizeText, parsePassFlags, SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { describe, expect, test } from "vitest";

// SEEDS=100-600 runs other seeds. PEER names a command that runs a program from its standard input, such as one that
// lowers it with mlir-opt and gives it to mlir-runner.
const [first, last] = (process.env.SEEDS ?? "1-6").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, i) => first + i);

function transformed(source: string, ...flags: string[]) {
  const context = new Context(dialects);
  const { output, diagnostics } = optimizeText(
    context,
    new SourceFile("<random>", source),
    parsePassFlags(context, flags),
  );
  expect(diagnostics).toEqual([]);
  return output;
}

describe.each(seeds)("random arithmetic %d", (seed) => {
  test("prints the same whether folded, simplified or computed", async () => {
    const [computed, mixed, constant] = [0, 0.5, 1].map((constants) => arithmeticProgram(seed, { constants }));
    const expected = await runMlir(computed, { optimize: 0 });
    expect(expected.split("\n")).toHaveLength(41);
    expect(await runMlir(transformed(constant, "--canonicalize"), { optimize: 0 }), "folded").toBe(expected);
    const simplified = transformed(mixed, "--canonicalize", "--int-range-optimizations", "--arith-expand=include-bf16");
    expect(await runMlir(simplified, { optimize: 0 }), "simplified").toBe(expected);
    expect(await runMlir(mixed, { optimize: 3 }), "-O3").toBe(expected);
  });

  test.runIf(process.env.PEER)("prints what the peer prints", async () => {
    const input = arithmeticProgram(seed, { constants: 0, portable: true });
    const expected = execFileSync("sh", ["-c", String(process.env.PEER)], { input, encoding: "utf8" });
    expect(await runMlir(input, { optimize: 0 })).toBe(expected);
  });
});
