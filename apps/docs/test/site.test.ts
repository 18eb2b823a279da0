import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContext, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { readExample } from "../src/playground/example.ts";
import { toFragment } from "../src/playground/state.ts";
import { APP, REPOSITORY } from "../src/site/folders.ts";
import { isSkipped, startSite } from "./browser.ts";

const TIMEOUT = 120_000;
const MARKUP = "<img src=x onerror=document.title='markup'>";
const exampleText = (name) => readFileSync(join(APP, "examples", name), "utf8");
const main = (body) => `func.func @main() {\n${body}\n  return\n}`;

let site: Awaited<ReturnType<typeof startSite>>;
let context: BrowserContext;
let page: Page;
let pageErrors: string[];

const button = (name) => page.getByRole("button", { name, exact: true });
const tab = (name) => page.getByRole("tab", { name }).click();
const editor = () => page.getByLabel("MLIR source");
const poll = (read) => expect.poll(read, { timeout: TIMEOUT });
const textOf = (selector) => poll(async () => (await page.locator(selector).allTextContents()).join("\n"));
const countOf = (selector) => poll(() => page.locator(selector).count());
const choose = (example) => page.getByLabel("Example").selectOption({ label: readExample(exampleText(example)).title });

async function open(state, origin = site.isolated) {
  await page.goto(`${origin}/playground.html${state ? toFragment({ ...readExample("").state, ...state }) : ""}`);
  await editor().waitFor();
}

async function type(text) {
  await editor().click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function drop(name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await editor().dispatchEvent("drop", { dataTransfer });
}

describe.skipIf(isSkipped)("the built site", { timeout: 300_000 }, () => {
  beforeAll(async () => {
    site = await startSite();
  }, 900_000);
  afterAll(() => site?.close(), TIMEOUT);

  beforeEach(async () => {
    context = await site.browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
    context.setDefaultTimeout(TIMEOUT);
    pageErrors = [];
    context.on("weberror", (error) => pageErrors.push(error.error().message));
    page = await context.newPage();
  }, TIMEOUT);
  afterEach(async () => {
    await context.close();
    expect(pageErrors).toEqual([]);
  }, TIMEOUT);

  test("the sidebar has every page of the manual, and search finds an op, a pass and a function", async () => {
    await page.goto(`${site.isolated}/getting-started.html`);
    const links = await page.locator(".VPSidebar a").evaluateAll((all) => all.map(({ pathname }) => pathname));
    const pages = readdirSync(join(REPOSITORY, "docs")).map((name) => `/${name.replace(/md$/, "html")}`);
    expect(links).toEqual(expect.arrayContaining(pages));
    for (const [words, link, text] of [
      ["memref.subview", "memref-dialect.html#memrefsubview", "static_offsets"],
      ["affine-loop-tile", "passes.html#affine-loop-tile", "tile-sizes"],
      ["defineOp", "ir-core.html#defineop", "Declares an op."],
    ]) {
      await page.getByRole("button", { name: "Search" }).click();
      await page.getByRole("searchbox").fill(words);
      await page.locator(`a.result[href$="${link}"]`).click();
      await textOf("main").toContain(text);
    }
  });

  test("the editor highlights, shows an error in place until it is mended, and completes op names", async () => {
    await open();
    await textOf(".source .mlir-op").toContain("affine.load");
    await type(main("  vector.print %missing : i32"));
    await textOf(".cm-lintRange-error").toBe("%missing");
    await textOf(".messages").toMatch(/playground.mlir:2:16: error: .*%missing/);
    await type(main(""));
    await countOf(".cm-lintRange-error").toBe(0);
    await page.keyboard.type("\nmemref.subv");
    await textOf(".cm-completionLabel").toContain("memref.subview");
  });

  test("every example runs, with its times", async () => {
    await open();
    for (const name of readdirSync(join(APP, "examples")).filter((file) => file.endsWith(".mlir"))) {
      await choose(name);
      await button("Run").click();
      await textOf(".panel [role=status], .problem").toMatch(
        /^Compiled in [\d.]+ m?s · Ran in [\d.]+ m?s on \d+ threads?$/,
      );
      const expected = exampleText(name).match(/(?<=^\/\/ OUTPUT: ).*/gm);
      expect((await page.locator(".output").textContent()).trim().split(/\s*\n\s*/), name).toEqual(expected);
    }
  });

  test("a program gets threads only with isolation, and the page says so", async () => {
    for (const origin of [site.isolated, site.plain]) {
      await open(undefined, origin);
      await editor().press("ControlOrMeta+Enter");
      const isThreaded = origin === site.isolated && (await page.evaluate(() => navigator.hardwareConcurrency > 1));
      await textOf(".panel [role=status]").toMatch(isThreaded ? /on \d+ threads/ : /on 1 thread/);
      expect(await page.getByText("without cross-origin isolation").count()).toBe(Number(origin === site.plain));
    }
  });

  test("plain loops and a kernel run on WebGPU, and the pipeline ends in their WGSL", async () => {
    await open();
    for (const [name, output, kernels] of [
      ["01-matmul.mlir", "65280", "2 kernels"],
      ["10-kernel.mlir", "( 2016, 6112, 10208, 14304 )", "1 kernel"],
    ]) {
      await choose(name);
      await page.getByLabel("Target").selectOption("WebGPU");
      await button("Run").click();
      await textOf(".panel [role=status], .problem").toContain(`${kernels} on WebGPU`);
      await textOf(".output").toBe(`${output}\n`);
    }
    await tab("Passes");
    await page.getByLabel("The whole pipeline").check();
    await button("WGSL").click();
    await textOf(".ir").toContain("var<storage");
  });

  test("Stop ends a program that prints for ever, and the next run shows its trap in place", async () => {
    await open({ source: 'func.func @main() {\ncf.br ^again\n^again:\nvector.print str "again\\n"\ncf.br ^again\n}' });
    await button("Run").click();
    await textOf(".output").toContain("the output is cut");
    await button("Stop").click();
    await textOf(".panel [role=status]").toContain("Stopped");
    await type(
      main("%m = memref.alloc() : memref<4xi32>\n%x = affine.load %m[4] : memref<4xi32>\nvector.print %x : i32"),
    );
    await page.getByLabel("Checks").check();
    await button("Run").click();
    await textOf(".problem").toMatch(/playground.mlir:3:6: error: .*out of bounds/);
    await textOf(".cm-lintRange-error").toBe("affine.load");
  });

  test("picked passes show the IR after each, and what each changed", async () => {
    await open({ source: readExample(exampleText("02-pascal.mlir")).state.source, view: "passes" });
    await page.getByLabel("Add a pass").selectOption("lower-affine");
    await textOf(".changes .fewer").toContain("−3 affine.for");
    await textOf(".ir .cm-deletedChunk").toContain("affine.for");
    await textOf(".ir .cm-changedLine").toContain("scf.for");
    await page.getByLabel("Add a pass").selectOption("affine-loop-tile");
    await textOf(".changes").toContain("changed nothing");
    await button("Move affine-loop-tile up").click();
    await textOf(".steps button").toBe("input\naffine-loop-tile\nlower-affine");
    await page.getByLabel("Options of affine-loop-tile").fill("size=5");
    await textOf(".problem").toContain("has no option 'size'");
    await page.getByLabel("Options of affine-loop-tile").fill("tile-size=5");
    await button("Remove lower-affine").click();
    await page.getByLabel("Diff").uncheck();
    await textOf(".ir").toContain("step 5");
    await page.getByLabel("The whole pipeline").check();
    await button("lower-memref").click();
    await textOf(".changes .more").toContain("llvm.load");
  });

  test("explain stands beside the loops, and draws the chosen nest", async () => {
    await open();
    await textOf(".loop-note").toContain("vectorized");
    await countOf(".picture circle").toBe(49);
    await countOf(".picture .edge").toBe(0);
    await page.locator(".cm-line", { hasText: "affine.for %k" }).getByRole("button").click();
    await textOf(".picture .axis").toBe("%k →\n%j ↓");
    await countOf(".picture .edge.flow").toBe(42);
    await choose("02-pascal.mlir");
    await countOf(".picture circle").toBe(28);
    await textOf(".picture .edge").toContain("(3, 2) follows (2, 1)");
    await textOf(".loops .reason").toContain("Not parallel");
    await type(main('affine.for %i = 0 to 9 {\nvector.print %i : index\n} loc("a.f90":2:1)'));
    await textOf(".loops small").toBe("a.f90:2");
    await countOf(".loop-note").toBe(0);
    await page.getByLabel("Optimization level").selectOption("-O2");
    await textOf(".panel").toContain("only at -O3");
  });

  test("a dropped matrix gets a spy plot and reaches the program; a bad one gets its line", async () => {
    await open();
    await choose("09-sparse.mlir");
    await drop("a.mtx", "%%MatrixMarket matrix coordinate real general\r\n2 3 2\r\n1 3 5\r\n2 1 7\r\n");
    await textOf("figcaption").toMatch(/a.mtx · 2 × 3 ·\s+2 stored/);
    const inked = (canvas) =>
      [...canvas.getContext("2d").getImageData(0, 0, 3, 2).data].flatMap((alpha, i) =>
        i % 4 === 3 ? Math.sign(alpha) : [],
      );
    expect(await page.getByLabel("Spy plot").evaluate(inked)).toEqual([0, 0, 1, 1, 0, 0]);
    await button("Run").click();
    await textOf(".output").toMatch(/^2\n\( 5, 7, 0,/);
    await tab("Matrix");
    const buffer = Buffer.from("%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 1\n");
    await page.getByLabel("Open a file").setInputFiles({ name: "bad.mtx", mimeType: "text/plain", buffer });
    await textOf(".problem").toContain("bad.mtx:3:");
    await countOf("canvas").toBe(0);
  });

  test("a link restores the state without running it, and a damaged one says so", async () => {
    await open();
    await choose("09-sparse.mlir");
    await drop("mine.mlir", main("  // mine ✓"));
    await page.getByLabel("Fast math").check();
    await tab("Passes");
    await button("Share").click();
    await textOf(".notice").toContain("copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    page = await context.newPage();
    await page.goto(link);
    await textOf(".source").toContain("// mine ✓");
    await textOf(".picker code").toBe("sparsification\ncanonicalize");
    expect(await page.getByLabel("Fast math").isChecked()).toBe(true);
    await tab("Matrix");
    await textOf("figcaption").toContain("64 × 64");
    await tab("Output");
    await countOf(".panel [role=status]").toBe(0);
    await page.goto(link.slice(0, -200));
    await textOf(".notice").toContain("damaged");
  });

  test("text from a link or a file stays text", async () => {
    const source = main(`vector.print str "${MARKUP}"`);
    await open({ source, view: "passes", passes: [{ name: MARKUP, options: MARKUP }] });
    const showsAsText = async (selector) => {
      await textOf(selector).toContain("<img");
      expect(await page.locator(".playground img[src=x]").count()).toBe(0);
    };
    for (const selector of [".source", ".picker", ".problem", ".ir"]) await showsAsText(selector);
    await button("Run").click();
    await showsAsText(".output");
    await drop(MARKUP, exampleText("09-sparse.mtx"));
    await showsAsText("figcaption");
    await drop("a.mtx", MARKUP);
    await showsAsText(".problem");
    expect(await page.title()).not.toBe("markup");
  });

  test("nothing is wider than a phone", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    await open();
    await choose("09-sparse.mlir");
    for (const [name, content] of [
      ["Matrix", "canvas"],
      ["Passes", ".ir"],
      ["Explain", ".picture"],
      ["Output", ".hint"],
    ]) {
      await tab(name);
      await page.locator(content).waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
    }
  });
});
