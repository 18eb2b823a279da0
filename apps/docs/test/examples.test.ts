import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runMlir } from "@terrace-ir/harness";
import { Context, SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { checkMlir } from "@terrace-ir/testing";
import { expect, test } from "vitest";

const FOLDER = join(import.meta.dirname, "../examples");
const names = readdirSync(FOLDER).filter((name) => name.endsWith(".mlir"));
const read = (name) => readFileSync(join(FOLDER, name), "utf8");

test.each(names)("%s prints its OUTPUT lines, before and after its passes", async (name) => {
  const source = new SourceFile(name, read(name));
  const expected = Array.from(source.text.matchAll(/^\/\/ OUTPUT: (.*)/gm), ([, line]) => line);
  const env = { TENSOR0: join(FOLDER, name.replace(/mlir$/, "mtx")) };
  for (const version of [source, ...checkMlir(source, { dialects })]) {
    const lines = (await runMlir(version, { env, optimize: version === source ? 3 : 0 })).trim().split("\n");
    expect(lines.map((line) => line.trim())).toEqual(expected);
  }
});

test("each dialect has an example", () => {
  const all = names.map(read).join("\n");
  const installed = new Context(dialects).contributions.flatMap(({ name }) => name ?? []);
  expect(installed.filter((name) => !new RegExp(`\\b${name}\\.\\w`).test(all))).toEqual(["builtin"]);
});
