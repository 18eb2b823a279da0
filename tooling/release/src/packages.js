import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The packages that are published, each with its folder's path from the root. */
export function publishedPackages(root = ROOT) {
  return ["packages", "apps"]
    .flatMap((parent) => readdirSync(join(root, parent)).map((name) => `${parent}/${name}`))
    .map((folder) => ({ folder, manifest: readManifest(join(root, folder)) }))
    .filter(({ manifest }) => !manifest.private);
}

/** What can be imported from a package: each specifier, with its declarations under Node. */
export function entryPoints({ folder, manifest }) {
  return Object.entries(manifest.exports ?? {}).map(([subpath, conditions]) => ({
    specifier: manifest.name + subpath.slice(1),
    types: join(ROOT, folder, (conditions.node ?? conditions).types),
  }));
}
