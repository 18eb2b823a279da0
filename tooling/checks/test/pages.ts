import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

const inside = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
const readmes = ["packages", "apps", "tooling", "examples"].flatMap(inside).map((folder) => `${folder}/README.md`);

/** The manual's pages and the READMEs, by their paths from the root. */
export const PAGES = ["README.md", ...inside("docs"), ...readmes].filter(
  (path) => path.endsWith(".md") && existsSync(join(ROOT, path)),
);

export const FENCED = /^```(\w*) *(\w*).*\n([\s\S]*?)^```$/gm;

export function readPage(path) {
  return readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");
}
