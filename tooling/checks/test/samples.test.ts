import { lacksTool } from "@terrace-ir/harness";
import { expect, test } from "vitest";
import { PAGES, readPage } from "./pages.ts";
import { runSamples } from "./samples.ts";

for (const page of PAGES) {
  const text = readPage(page);
  const isSkipped = text.includes("$ flang-22") && lacksTool("flang-22");
  test.skipIf(isSkipped)(`the code of ${page} does what the page says`, () => runSamples(text));
}

test.each([
  ["js", "console.log(1 + 1); // 3", /what the scripts print/],
  ["js", "missing();", /missing is not defined/],
  ["ts fragment", "const = 1;", /const = 1/],
  ["mlir", "func.func @f() { return %x : i32 }", /%x/],
  ["mlir invalid", "module {}", /module/],
  ["console", "$ node -p 12\n1", /node -p 12/],
])("a wrong %s block fails", (kind, text, message) => {
  expect(() => runSamples(`\`\`\`${kind}\n${text}\n\`\`\`\n`)).toThrow(message);
});
