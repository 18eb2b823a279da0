import { fileURLToPath } from "node:url";
import { TerraceError } from "@terrace-ir/ir-core";
import type { Plugin } from "esbuild";

const fileUrls: Plugin = {
  name: "file-urls",
  setup: (build) => build.onResolve({ filter: /^file:/ }, ({ path }) => ({ path: fileURLToPath(path) })),
};

/** Joins an ES module and all that it imports into one file. */
export async function link(source: string): Promise<string> {
  const esbuild = await import("esbuild").catch(() => {
    throw new TerraceError("writing a JavaScript module needs the package 'esbuild'; install it");
  });
  const { outputFiles } = await esbuild
    .build({
      stdin: { contents: source },
      bundle: true,
      write: false,
      minify: true,
      format: "esm",
      platform: "neutral",
      mainFields: ["module", "main"],
      external: ["node:*"],
      plugins: [fileUrls],
      logLevel: "silent",
    })
    .catch((error) => {
      throw new TerraceError(`cannot bundle the program's runtime modules: ${error.errors?.[0]?.text ?? error}`);
    });
  return outputFiles[0].text;
}
