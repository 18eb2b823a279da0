// Installs the packed packages in projects outside the workspace, and uses them there.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { preview } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { entryPoints, publishedPackages, ROOT, readManifest } from "../src/packages.js";
import { ANSWER, copySources, emptyProject, run, scratchFolder } from "./projects.ts";

const scratch = scratchFolder();
const packages = publishedPackages();
const tarballs = new Map(
  packages.map(({ manifest: { name, version } }) => [
    name,
    join(scratch, `${name.slice(1).replace("/", "-")}-${version}.tgz`),
  ]),
);

beforeAll(() =>
  run(
    ROOT,
    `pnpm ${[...tarballs.keys()].map((name) => `--filter ${name}`).join(" ")} pack --pack-destination ${scratch}`,
  ),
);

/** Installs Terrace's packages from their tarballs, and others at the versions that the workspace has. */
async function install(project: string, names: readonly string[]): Promise<void> {
  const installed = (name) =>
    [ROOT, join(ROOT, "tooling/release")].map((at) => join(at, "node_modules", name)).find(existsSync);
  const specifiers = names.map((name) => tarballs.get(name) ?? `${name}@${readManifest(installed(name)).version}`);
  await run(project, `npm install --prefer-offline ${specifiers.join(" ")}`);
}

/** Copies an example, and installs what its manifest names. */
async function installExample(name: string): Promise<string> {
  const project = join(scratch, name);
  copySources(`examples/${name}`, project);
  const { dependencies, devDependencies, peerDependencies: _, ...rest } = readManifest(project);
  await install(emptyProject(project, rest), Object.keys({ ...dependencies, ...devDependencies }));
  return project;
}

test.each([...tarballs])("%s passes publint", async (_, tarball) => {
  const { messages, pkg } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
    strict: true,
  });
  expect(messages.map((message) => formatMessage(message, pkg, { color: false }))).toEqual([]);
});

test("with four packages alone, the shade example type-checks, runs and is vectorized", async () => {
  const project = await installExample("shade");
  const installed = readdirSync(join(project, "node_modules/@terrace-ir"));
  expect(installed).toEqual(["dialect-affine", "dialect-std", "exec-wasm", "ir-core"]);
  expect(await run(project, "npm start -s")).toBe("5 6 7 8 9 10 (vectorized)\n");
});

describe("with every package", () => {
  const project = join(scratch, "everything");
  const inProject = (command: string) => run(project, `node_modules/.bin/${command}`);

  beforeAll(() => install(emptyProject(project), [...tarballs.keys(), "typescript", "@types/node", "vite"]));

  test.each([...tarballs.keys()])("%s has its licence and README, and neither sources nor tests", (name) => {
    const files = readdirSync(join(project, "node_modules", name)).filter(
      (file) => !/^(bin|CHANGELOG.md|node_modules)$/.test(file),
    );
    expect(files.sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
  });

  test("each export loads, and its declarations are whole", async () => {
    // Vitest is not installed here.
    const specifiers = packages
      .flatMap(entryPoints)
      .map(({ specifier }) => specifier)
      .filter((each) => !each.endsWith("/vitest"));
    writeFileSync(
      join(project, "all.ts"),
      specifiers.map((each, i) => `export * as all${i} from "${each}";\n`).join(""),
    );
    await inProject("tsc all.ts --strict --module nodenext --target es2022 --types node");
    await run(project, "node all.js");
  });

  test("the command runs", async () => {
    writeFileSync(join(project, "answer.mlir"), ANSWER);
    expect(await inProject("terrace run answer.mlir")).toBe("42\n");
    expect(await inProject("terrace opt answer.mlir --lower-affine")).toContain("scf.for");
  });

  test("the tutorial's dialect builds, passes its tests, and is a plugin", async () => {
    const tutorial = await installExample("tutorial");
    await run(tutorial, "node_modules/.bin/tsc && node_modules/.bin/vitest run test/mlir.test.ts");
    await run(project, `npm install --prefer-offline ${tutorial}/${await run(tutorial, "npm pack -s")}`);
    const flags = `${tutorial}/sunrise.mlir --load-dialect-plugin=terrace-example-paint`;
    const picture = await inProject(`terrace run ${flags}`);
    expect(picture).toContain(".:-=++**##%%%%@@@@@%%%%##**++=-:.\n");

    const bare = emptyProject(join(scratch, "bare"));
    await inProject(`terrace compile ${flags} -o ${bare}/sunrise.js`);
    writeFileSync(
      join(bare, "main.js"),
      'import start from "./sunrise.js"; (await start({ threads: 2 })).exports.main();',
    );
    expect(await run(bare, "node main.js")).toBe(picture);
  });

  describe("a production Vite build solves a sparse system in Chromium", () => {
    const root = join(project, "solver");
    let browser: Browser;

    beforeAll(async () => {
      mkdirSync(root);
      cpSync(join(import.meta.dirname, "solver"), root, { recursive: true });
      await inProject("terrace compile solver/product.mlir --emit=js -o solver/product.js");
      await inProject(
        "tsc solver/*.ts --ignoreConfig --noEmit --strict --skipLibCheck --module preserve --moduleDetection force --types vite/client",
      );
      await inProject("vite build solver");
      browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
    });

    afterAll(() => browser?.close());

    test.each([
      ["library", true],
      ["library", false],
      ["emitted", true],
      ["emitted", false],
    ])("through the %s module (isolated: %s)", async (way, isIsolated) => {
      const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
      const server = await preview({
        root,
        preview: { host: "127.0.0.1", port: 0, headers: isIsolated ? isolation : {} },
      });
      try {
        const page = await browser.newPage();
        await page.goto(`${server.resolvedUrls.local[0]}?${way}`);
        const { error, ...rest } = JSON.parse(
          await page.locator("output:not(:empty)").textContent({ timeout: 200_000 }),
        );
        expect(rest).toEqual({ threads: isIsolated ? 2 : 1 });
        expect(page.workers()).toHaveLength(isIsolated ? 1 : 0);
        expect(error).toBeLessThan(1e-8);
      } finally {
        await server.close();
      }
    });
  });
});
