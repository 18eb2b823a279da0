import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { FENCED, PAGES, ROOT, readPage } from "./pages.ts";

const proseOf = (page) => readPage(page).replace(FENCED, "");

function anchorsOf(page) {
  const headings = Array.from(proseOf(page).matchAll(/^#+ (.+)/gm), ([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-"));
}

function isDead(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return !existsSync(join(ROOT, target)) || (!!anchor && !anchorsOf(target).includes(anchor));
}

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const links = proseOf(page)
    .replace(/`.*?`/g, "")
    .matchAll(/\]\((?!\w+:)([^)\s]+)\)/g);
  expect(Array.from(links, ([, link]) => link).filter((link) => isDead(page, link))).toEqual([]);
});

test("a missing page and a missing heading are dead", () => {
  const links = ["abi.md", "#threads", "nowhere.md", "javascript.md#nothing"];
  expect(links.map((link) => isDead("docs/javascript.md", link))).toEqual([false, false, true, true]);
});
