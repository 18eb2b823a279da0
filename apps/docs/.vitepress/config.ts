import { defineConfig } from "vitepress";
import { charts } from "../src/site/charts.ts";
import { PAGES, SITE } from "../src/site/folders.ts";
import { forgeMarkdown } from "../src/site/forge-markdown.ts";
import { grammars } from "../src/site/grammars.ts";
import { sidebars } from "../src/site/sidebar.ts";

const base = process.env.SITE_BASE ?? "/";

export default defineConfig({
  title: "Terrace",
  description: "MLIR for TypeScript",
  base,
  srcDir: PAGES,
  outDir: SITE,
  cacheDir: "dist/cache",
  // A test follows the links, those to files of the repository too.
  ignoreDeadLinks: true,
  head: [["link", { rel: "icon", href: `${base}logo.svg` }]],
  markdown: {
    languages: grammars,
    attrs: { disable: true },
    // As forges make anchors, so that one link serves both.
    anchor: {
      slugify: (text) =>
        text
          .toLowerCase()
          .replace(/[^\p{L}\p{N}_ -]/gu, "")
          .replaceAll(" ", "-"),
    },
    config: (md) => void md.use(forgeMarkdown).use(charts),
  },
  themeConfig: {
    logo: "/logo.svg",
    nav: [
      { text: "Manual", link: "/getting-started" },
      { text: "Ops", link: "/ops/", activeMatch: "^/ops/" },
      { text: "Passes", link: "/passes" },
      { text: "API", link: "/api/", activeMatch: "^/api/" },
      { text: "Playground", link: "/playground" },
    ],
    sidebar: sidebars(PAGES),
    outline: [2, 3],
    search: {
      provider: "local",
      options: {
        // The API is found by its names. Its signatures would drown the manual.
        _render: (text, env, md) =>
          md.render(env.relativePath.startsWith("api/") ? text.replace(/^(#|#{3}) .*|.+/gm, keepHeading) : text, env),
      },
    },
  },
  vite: {
    worker: { format: "es" },
    build: { target: "es2022", chunkSizeWarningLimit: 2000, reportCompressedSize: false },
  },
});

/** A section with no text is not indexed, so each heading gets a word. */
function keepHeading(line: string, level: string | undefined): string {
  return level ? `${line}\n\nAPI` : "";
}
