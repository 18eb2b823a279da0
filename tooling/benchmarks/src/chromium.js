import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** The table that the page makes. With isolation each library uses all cores, and without it one. */
export async function timeInChromium({ isolated }) {
  const outDir = await mkdtemp(join(tmpdir(), "terrace-benchmarks-"));
  const config = {
    root: join(import.meta.dirname, "../page"),
    logLevel: "error",
    // TensorFlow.js makes its worker from the text of a function, which a minifier breaks.
    build: { outDir, emptyOutDir: true, minify: false, target: "esnext" },
    worker: { format: "es" },
    preview: { host: "127.0.0.1", port: 0, headers: isolated ? ISOLATION : {} },
  };
  await build(config);
  const server = await preview(config);
  let browser;
  try {
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    return await page.evaluate(() => globalThis.measure());
  } finally {
    await browser?.close();
    await server.close();
    await rm(outDir, { recursive: true });
  }
}
