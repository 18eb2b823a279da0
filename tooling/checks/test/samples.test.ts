import { expect, test } from "vitest";
import { PAGES, readPage } from "./pages.ts";
import { runSamples } from "./samples.ts";

test.each(PAGES)("the code of %s does what the page says", (page) => runSamples(readPage(page)));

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
