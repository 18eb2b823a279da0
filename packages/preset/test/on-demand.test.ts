import { Context } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { dialectsIn } from "@terrace-ir/preset/on-demand";
import { expect, test } from "vitest";

const all = new Context(dialects);
const names = all.contributions.flatMap((each) => each.name ?? []);

test.each(names)("a text that names %s loads it", async (name) => {
  expect(new Context(await dialectsIn(`${name}.some_op`)).dialect(name)).toBe(all.dialect(name));
});

test("a text loads no dialect that it does not need", async () => {
  const context = new Context(await dialectsIn("%x = affine.load %m[0] : memref<4xf32>"));
  expect(["affine", "linalg", "gpu"].filter((name) => context.dialect(name))).toEqual(["affine"]);
});
