import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const PACKAGES = fileURLToPath(new URL("../../../packages", import.meta.url));

/** What each package may import, along with what those import. The preset may import any. */
const ROWS = {
  "ir-core": [],
  "dialect-std": ["ir-core"],
  "dialect-affine": ["dialect-std"],
  "dialect-linalg": ["dialect-affine"],
  "dialect-sparse": ["dialect-linalg"],
  "dialect-gpu": ["dialect-affine"],
  "dialect-fir": ["dialect-affine"],
  "dialect-mif": ["dialect-fir"],
  "exec-wasm": ["dialect-std"],
  "backend-gpu": ["dialect-gpu"],
  "runtime-prif": ["exec-wasm"],
  testing: ["ir-core"],
};
ROWS.preset = Object.keys(ROWS);

const reachable = (name) => ROWS[name].flatMap((other) => [other, ...reachable(other)]);

/** What is wrong with one import of a file, whose path is relative to its package's `src`. */
function fault(name, manifest, file, specifier) {
  if (specifier.startsWith(".")) {
    const target = relative(".", join(dirname(file), specifier));
    if (target.startsWith("..")) return "leaves its package";
    const isLayered = name.startsWith("dialect-") && file.startsWith("ir/");
    return isLayered && !target.startsWith("ir/") ? "reaches out of ir/" : undefined;
  }
  if (/^(node:|#)/.test(specifier)) return undefined;
  const [dependency] = /^(@[^/]+\/)?[^/]+/.exec(specifier);
  const [, sibling] = dependency.split("@terrace-ir/");
  if (sibling && sibling !== name && !reachable(name).includes(sibling)) return "is not in the package's row";
  const declared = sibling ? manifest.peerDependencies : { ...manifest.peerDependencies, ...manifest.dependencies };
  return sibling === name || declared?.[dependency] ? undefined : "is not declared in package.json";
}

test.each(readdirSync(PACKAGES))("%s imports only what it may", (name) => {
  const manifest = JSON.parse(readFileSync(join(PACKAGES, name, "package.json"), "utf8"));
  const source = join(PACKAGES, name, "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const faults = files.flatMap((file) =>
    ts.preProcessFile(readFileSync(join(source, file), "utf8")).importedFiles.flatMap(({ fileName }) => {
      const found = fault(name, manifest, file, fileName);
      return found ? `${file}: '${fileName}' ${found}` : [];
    }),
  );
  expect(faults).toEqual([]);
});

test("each kind of wrong import is caught", () => {
  const manifest = { peerDependencies: { "@terrace-ir/ir-core": "*" } };
  const check = (file, specifier) => fault("dialect-affine", manifest, file, specifier);
  expect(check("ir/loops.ts", "@terrace-ir/ir-core")).toBeUndefined();
  expect(check("ir/loops.ts", "../analysis/access.ts")).toBe("reaches out of ir/");
  expect(check("index.ts", "../../exec-wasm/src/index.ts")).toBe("leaves its package");
  expect(check("index.ts", "@terrace-ir/exec-wasm")).toBe("is not in the package's row");
  expect(check("index.ts", "@terrace-ir/dialect-std/arith")).toBe("is not declared in package.json");
});
