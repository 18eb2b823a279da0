import { std } from "@terrace-ir/dialect-std";
import { mlirTests, runMlir } from "@terrace-ir/harness";
import { Context, canonicalize, optimizeText, SourceFile } from "@terrace-ir/ir-core";
import { expect, test } from "vitest";
import { Program } from "./vector/random/program.ts";
import { addChain, STEPS } from "./vector/random/steps.ts";

mlirTests(import.meta.url, "vector/cases");

test.each(Object.keys(STEPS))(
  "random programs that start with %s print what a plain evaluation gives",
  async (name) => {
    const program = new Program(Object.keys(STEPS).indexOf(name) + 1);
    for (let chain = 0; chain < 5; chain++) addChain(program, STEPS[name]);
    const canonical = optimizeText(new Context(std), new SourceFile(name, program.source), [canonicalize]);
    expect(canonical.diagnostics).toEqual([]);
    for (const [source, optimize] of [
      [program.source, 0],
      [canonical.output, 3],
    ]) {
      const printed = await runMlir(source, { optimize, threads: 1 });
      expect(printed.trimEnd().split("\n")).toEqual(program.expected);
    }
  },
);
