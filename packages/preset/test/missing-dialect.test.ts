import { Context, parseModule } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { expect, test } from "vitest";

const errorOf = (text) => {
  try {
    parseModule(new Context(), text);
  } catch (error) {
    return error.message;
  }
};

const names = new Set([...new Context(dialects).ops.values()].map((op) => op.dialect));
names.delete("builtin");

test.each([...names])("the error for an op of %s names the package that has it", async (dialect) => {
  const [, name, extension] = /add the package (\S+), and list its export '(\w+)'/.exec(errorOf(`${dialect}.op`));
  expect(new Context((await import(name))[extension]).dialect(dialect)).toBeDefined();
});

test.each(['"sparse_tensor.new"() : () -> ()', "#a = #sparse_tensor.encoding<{}>", "!a = !sparse_tensor.iterator<>"])(
  "so does the error for %s",
  (text) => expect(errorOf(text)).toMatch(/^<\w+>:1:\d+: error: .* add the package @terrace-ir\/dialect-sparse,/),
);

test("a dialect that no package has needs a plugin", () => {
  expect(errorOf("paint.fill")).toContain("the dialect 'paint' is not installed; add its plugin");
});
