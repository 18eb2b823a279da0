import { Context } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { createMarkdownRenderer } from "vitepress";
import { expect, test } from "vitest";
import { charts } from "../src/site/charts.ts";
import { forgeMarkdown } from "../src/site/forge-markdown.ts";
import { opReference } from "../src/site/op-reference.ts";
import { passReference } from "../src/site/pass-reference.ts";

const context = new Context(dialects);
const md = await createMarkdownRenderer(".", { config: (each) => void each.use(forgeMarkdown).use(charts) });
const TABLE = "| kernel | a | b |\n| - | - | - |\n| `x<y` | 1,000 ms | 10x |\n| z | 250 | n/a |\n";
const shares = (html) => html.match(/(?<=--share:)[\d.]+/g).map(Number);

test("a chart's bars are as long as its table says", () => {
  const html = md.render(`<!-- chart: a, b -->\n${TABLE}`);
  expect(shares(html)).toEqual([1, 0.01, 0.25, 0]);
  expect(html).toContain("<span>x&lt;y</span>");
  expect(html).toContain("<table");
  expect(shares(md.render(`<!-- chart: b, a; log -->\n\n${TABLE}`))).toEqual([0.333, 1, 0, 0.799]);
  expect(() => md.render(`<!-- chart: c -->\n${TABLE}`)).toThrow("names the column 'c'");
});

test("types and braces are text, and a link out of the manual keeps its words", () => {
  const html = md.render("A complex<f32>, `{{x}}` and [the code](../packages/preset).", { relativePath: "a.md" });
  expect(html).toBe("<p>A complex&lt;f32&gt;, <code>&#123;&#123;x}}</code> and the code.</p>\n");
});

test("the op reference gives each op its syntax and fields", () => {
  const sections = [...opReference(context).values()].join("\n").replaceAll("\\_", "_").split(/^### /m);
  const sectionOf = (name) => sections.find((section) => section.startsWith(`${name}\n`)) ?? "";
  const hasSyntax = (name) => /~~~|is written like|generic form only/.test(sectionOf(name));
  expect(
    [...context.ops.keys()].filter((name) => !hasSyntax(name)),
    "ops to add to syntax-examples.mlir",
  ).toEqual([]);
  expect(sections.filter((section) => /undefined \(|\| undefined|\[object/.test(section))).toEqual([]);
  expect(sectionOf("scf.for")).toContain("| `initArgs` | operand | any type (variadic) |");
});

test("the pass reference gives options and their defaults", () => {
  expect(passReference(context)).toMatch(/### affine-loop-unroll\n[^#]*\| `unroll-factor` \|.*\| `4` \|/);
});
