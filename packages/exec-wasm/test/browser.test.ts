import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { javascriptModule } from "@terrace-ir/exec-wasm/emit";
import { compile } from "@terrace-ir/ir-core";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { onWorkers } from "./fixtures/on-workers.ts";
import { lineOf } from "./program.ts";

const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
const isSkipped = !existsSync(executablePath) && !process.env.TERRACE_REQUIRE_TOOLS;
if (isSkipped) console.warn(`The browser tests are skipped: there is no ${executablePath}. Set CHROMIUM to its path.`);

const DOUBLES = `func.func @run(%out: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %out, %c0 : memref<?xindex>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = arith.addi %i, %i : index
    memref.store %x, %out[%i] : memref<?xindex>
  }
  vector.print %n : index
  return
}`;

const LATER = `func.func private @later(index) -> index
func.func @run(%out: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %x = func.call @later(%c0) : (index) -> index
  memref.store %x, %out[%c0] : memref<1xindex>
  return
}`;

describe.skipIf(isSkipped)("a Vite build in Chromium", () => {
  let folder: string;
  let browser: Browser;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "terrace-"));
    const files = await compile(DOUBLES, { dialects: [], target: javascriptModule({ fileName: "doubles.js" }) });
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    await (await import("vite")).build({
      root: join(import.meta.dirname, "fixtures/page"),
      resolve: { alias: { "emitted-module": join(folder, "doubles.js") } },
      build: { outDir: join(folder, "site") },
      configFile: false,
      logLevel: "error",
    });
    browser = await (await import("playwright-core")).chromium.launch({ executablePath });
  }, 120_000);

  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  }, 60_000);

  async function withPage(isIsolated, use) {
    const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
    const server = createServer(({ url }, response) => {
      const file = join(folder, "site", url === "/" ? "index.html" : url);
      const headers = { "Content-Type": url === "/" ? "text/html" : "text/javascript", ...(isIsolated && isolation) };
      if (existsSync(file)) response.writeHead(200, headers).end(readFileSync(file));
      else response.writeHead(404).end();
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const page = await browser.newPage();
    try {
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      await use((...args) => page.evaluate((args) => globalThis.run(...args), args));
    } finally {
      await page.close();
      server.close();
    }
  }

  test.each([true, false])("runs the library and an emitted module (isolated: %s)", (isIsolated) =>
    withPage(isIsolated, async (run) => {
      const expected = { threads: isIsolated ? 2 : 1, last: 1_999_998, printed: "1000000\n" };
      expect(await run(DOUBLES, 1_000_000)).toEqual(expected);
      expect(await run(undefined, 1_000_000)).toEqual(expected);
      expect(await run(LATER, 1)).toMatchObject({ last: 1 });
    }),
  );

  test("the main thread serves its workers and hears of their traps without blocking", () =>
    withPage(true, async (run) => {
      const calling = (name) =>
        onWorkers(`func.func private @${name}(index) -> index`, `%value = func.call @${name}(%i) : (index) -> index`);
      expect(await run(calling("square"), 10)).toMatchObject({ last: 81 });
      expect(await run(calling("later"), 10)).toMatchObject({ last: 10 });
      const trapping = onWorkers(
        "",
        "%divisor = arith.subi %c1, %thread : index\n%value = arith.divui %i, %divisor : index",
      );
      expect((await run(trapping, 10)).error).toMatch(
        new RegExp(`^${lineOf(trapping, "divui")}\\d+: error: integer division by zero`),
      );
    }));
});
