#!/usr/bin/env node
// Bundles the package in the current folder, one file per export, since Node starts far sooner on a few files than
// on hundreds. An export `{ types: "./dist/types/X.d.ts", default: "./dist/Y.js" }` is built from `src/X.ts`.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

function entryPoints(exports) {
  if (typeof exports !== "object") return [];
  if (typeof exports.default !== "string") return Object.values(exports).flatMap(entryPoints);
  const source = exports.types.replace("./dist/types/", "src/").replace(/\.d\.ts$/, ".ts");
  return [{ in: source, out: basename(exports.default, ".js") }];
}

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
mkdirSync("dist", { recursive: true });
for (const file of readdirSync("dist")) if (file !== "types") rmSync(`dist/${file}`, { recursive: true });
const { outputFiles } = await build({
  entryPoints: [manifest.exports, manifest.imports].flatMap(entryPoints),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "neutral",
  target: "es2022",
  packages: "external",
  external: ["#*"],
  sourcemap: true,
  write: false,
}).catch(() => process.exit(1));

// esbuild imports some chunks only for their side effects. They have none, and a user's bundler would warn of each.
for (const { path, text } of outputFiles) writeFileSync(path, text.replace(/^import "\.\/chunk-\w+\.js";$/gm, ""));
