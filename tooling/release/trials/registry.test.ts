// Releases a copy of the workspace three times to a registry on this machine.
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import type { Server } from "node:http";
import { join } from "node:path";
import { runServer } from "verdaccio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { publishedPackages, ROOT, readManifest } from "../src/packages.js";
import { ANSWER, commit, copyRepository, emptyProject, run, scratchFolder } from "./projects.ts";

const scratch = scratchFolder();
const repository = join(scratch, "repository");
const packages = publishedPackages();
const names = packages.map(({ manifest }) => manifest.name);
let server: Server;
let registry: string;

beforeAll(async () => {
  const app = await runServer({
    self_path: scratch,
    storage: join(scratch, "storage"),
    packages: { "@terrace-ir/*": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  });
  server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  registry = `http://127.0.0.1:${server.address().port}/`;
  writeFileSync(join(scratch, "npmrc"), `${registry.slice("http:".length)}:_authToken=anonymous\n`);

  await copyRepository(repository);
  await run(
    repository,
    "pnpm --filter @terrace-ir/cli... --filter @terrace-ir/testing... install --frozen-lockfile --prefer-offline",
  );
  for (const { folder } of packages)
    cpSync(join(ROOT, folder, "dist"), join(repository, folder, "dist"), { recursive: true });
});

afterAll(() => server?.close());

/** Versions and publishes, and gives the newest version of each package in the registry. */
async function release(): Promise<Record<string, string>> {
  // With these settings, npm and pnpm know no other registry and none of the user's tokens.
  const env = {
    npm_config_registry: registry,
    "npm_config_@terrace-ir:registry": registry,
    npm_config_userconfig: join(scratch, "npmrc"),
    npm_config_cache: join(scratch, "cache"),
  };
  const changeset = join(ROOT, "node_modules/.bin/changeset");
  await run(repository, `${changeset} version`, env);
  await commit(repository);
  await run(repository, `${changeset} publish --no-git-tag`, env);
  const latest = async (name) => (await (await fetch(registry + name)).json())["dist-tags"].latest;
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await latest(name)])));
}

/** Adds an export to a package, with its changeset. */
async function change(name: string, bump: string): Promise<void> {
  const folder = join(repository, "packages", name);
  appendFileSync(join(folder, "src/index.ts"), `export const news = "${bump}";\n`);
  await run(folder, "node_modules/.bin/terrace-build");
  writeFileSync(
    join(repository, ".changeset/trial.md"),
    `---\n"@terrace-ir/${name}": ${bump}\n---\n\nA ${bump} change.\n`,
  );
}

/** Installs the command in an empty project, runs it, and expects these versions, with one copy of each. */
async function install(label: string, versions: Record<string, string>): Promise<string> {
  const project = emptyProject(join(scratch, label));
  writeFileSync(join(project, ".npmrc"), `@terrace-ir:registry=${registry}\n`);
  await run(project, "npm install @terrace-ir/cli @terrace-ir/testing");
  const lock = JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8"));
  const installed = Object.entries(lock.packages).filter(([path]) => path.includes("@terrace-ir/"));
  expect(
    Object.fromEntries(installed.map(([path, { version }]) => [path.replace("node_modules/", ""), version])),
  ).toEqual(versions);
  writeFileSync(join(project, "answer.mlir"), ANSWER);
  expect(await run(project, "node_modules/.bin/terrace run answer.mlir")).toBe("42\n");
  return project;
}

const newsOf = (project, name) => run(project, `node -e 'import("${name}").then(({ news }) => console.log(news))'`);

let versions: Record<string, string>;

test("everything is published, and a package's first version is 1.0.0", async () => {
  versions = await release();
  for (const { folder, manifest } of packages) {
    expect(versions[manifest.name]).toBe(readManifest(join(repository, folder)).version);
    if (manifest.version === "0.0.0") expect(versions[manifest.name], manifest.name).toBe("1.0.0");
  }
  await install("first", versions);
});

test.each([
  ["dialect-sparse", "patch", ([major, minor, patch]) => [major, minor, patch + 1]],
  ["ir-core", "minor", ([major, minor]) => [major, minor + 1, 0]],
])("%s is released alone after a %s change", async (folder, bump, next) => {
  const name = `@terrace-ir/${folder}`;
  versions = { ...versions, [name]: next(versions[name].split(".").map(Number)).join(".") };
  await change(folder, bump);
  expect(await release()).toEqual(versions);
  const changelog = readFileSync(join(repository, "packages", folder, "CHANGELOG.md"), "utf8");
  expect(changelog.split("\n## ")[1]).toMatch(new RegExp(`^${versions[name]}\n[^]*A ${bump} change`));
  expect(await newsOf(await install(folder, versions), name)).toBe(`${bump}\n`);
});
