import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { entryPoints, publishedPackages, ROOT } from "../src/packages.js";

/** A browser's minified bundle of a module, and the packages that have code in it. */
async function bundle(contents: string, options = {}) {
  const { outputFiles, metafile, warnings } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    metafile: true,
    logLevel: "silent",
    ...options,
  });
  expect(warnings).toEqual([]);
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const used = inputs.filter(([path, { bytesInOutput }]) => path !== "<stdin>" && bytesInOutput > 0);
  const packages = [...new Set(used.map(([path]) => path.split("/")[1]))].sort();
  return { packages, text: outputFiles[0].text, gzipped: gzipSync(outputFiles[0].contents).length };
}

/** The aim is 200 kB. This holds the size where it stands. */
const BUDGET = 260_000;

test("an application of four packages holds no other, and keeps to its size", async () => {
  const names = { "dialect-affine": "affine", "dialect-std": "std", "exec-wasm": "wasm", "ir-core": "compile" };
  const main = await bundle(
    Object.entries(names)
      .map(([from, name]) => `export { ${name} } from "@terrace-ir/${from}";`)
      .join(""),
  );
  const worker = await bundle("", { stdin: undefined, entryPoints: ["packages/exec-wasm/dist/worker.js"] });
  console.log(`minified and gzipped: ${main.gzipped} bytes, and ${worker.gzipped} for the worker`);
  expect(main.packages).toEqual(Object.keys(names));
  expect(main.gzipped + worker.gzipped).toBeLessThan(BUDGET);
});

test("the preset brings only the package that an export comes from", async () => {
  const { packages } = await bundle('export { wasm } from "@terrace-ir/preset";');
  expect(packages).toEqual(["dialect-std", "exec-wasm", "ir-core"]);
});

test("one dialect of dialect-std comes without the others", async () => {
  const { text } = await bundle('export { dialect } from "@terrace-ir/dialect-std/func";');
  expect(text).toContain("func.call_indirect");
  for (const op of ["vector.contract", "memref.subview", "scf.while"]) expect(text).not.toContain(op);
});

test("what runs a compiled program holds nothing of the compiler", async () => {
  const { packages } = await bundle('export * from "@terrace-ir/exec-wasm/runtime";');
  expect(packages).toEqual(["exec-wasm"]);
});

test("a package that is imported and not used leaves nothing", async () => {
  const specifiers = publishedPackages()
    .flatMap(entryPoints)
    .map(({ specifier }) => specifier)
    .filter((each) => each.split("/").length === 2);
  expect((await bundle(specifiers.map((each, i) => `import * as all${i} from "${each}";`).join(""))).text).toBe("");
});
