import readChangesets from "@changesets/read";
import { expect, test } from "vitest";
import { publishedPackages, ROOT } from "../src/packages.js";

const packages = publishedPackages();

test.each(packages)("$folder has a manifest that is fit to publish", ({ manifest }) => {
  const { bin, exports = {}, dependencies = {}, peerDependencies = {} } = manifest;
  expect(manifest).toMatchObject({
    description: expect.any(String),
    license: "MIT",
    type: "module",
    engines: { node: expect.any(String) },
    ...(bin ? { files: ["bin", "dist"] } : { files: ["dist"], sideEffects: false }),
  });
  expect(Object.keys(exports).filter((subpath) => subpath.includes("*"))).toEqual([]);

  // A library that had a sibling as a plain dependency could bring a second copy of it.
  const siblings = (listed) => Object.entries(listed).filter(([name]) => name.startsWith("@terrace-ir/"));
  expect(siblings(bin ? peerDependencies : dependencies)).toEqual([]);
  for (const [name, range] of siblings({ ...dependencies, ...peerDependencies })) {
    expect(range, name).toBe("workspace:^");
    expect(packages.map((each) => each.manifest.name)).toContain(name);
  }
});

test("the changesets can be read, and name only published packages", async () => {
  const released = (await readChangesets(ROOT)).flatMap(({ releases }) => releases.map(({ name }) => name));
  expect(released.filter((name) => !packages.some(({ manifest }) => manifest.name === name))).toEqual([]);
});
