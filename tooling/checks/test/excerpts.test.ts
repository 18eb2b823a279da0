import { expect, test } from "vitest";
import { FENCED, readPage } from "./pages.ts";

test("the tutorial's blocks are its example's code", () => {
  const blocks = Array.from(readPage("docs/custom-dialects.md").matchAll(FENCED), ([, , mode, text]) => ({
    mode,
    text,
  }));
  const excerpts = blocks.filter(({ mode }) => mode === "fragment");
  expect(excerpts.length).toBeGreaterThan(10);
  for (const { text } of excerpts) {
    const [, path, code] = /^\/\/ (\S+)\n(.*)/s.exec(text);
    expect(readPage(path)).toContain(code);
  }
});
