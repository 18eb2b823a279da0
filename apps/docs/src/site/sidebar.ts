import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { DefaultTheme } from "vitepress";

/** The order of the manual. A page that is not named here goes under "In depth". */
const SECTIONS: Readonly<Record<string, readonly string[]>> = {
  Start: ["getting-started", "coming-from-mlir-opt", "javascript"],
  Guides: ["loops", "tensors", "sparse", "gpu", "gpu-targets", "fortran", "images", "custom-dialects"],
  "In depth": [],
  "The project": ["architecture", "limits", "performance", "site", "contributing", "releasing"],
};
const OUTSIDE_THE_MANUAL = ["playground", "passes"];

/** The sidebars of the manual and of the references, from the pages that a folder holds. */
export function sidebars(pages: string): DefaultTheme.SidebarMulti {
  const namesIn = (folder: string): string[] =>
    readdirSync(join(pages, folder))
      .filter((file) => file.endsWith(".md") && file !== "index.md")
      .map((file) => folder + file.slice(0, -".md".length))
      .sort();
  const item = (name: string): DefaultTheme.SidebarItem => {
    const heading = /^# (.+)/m.exec(readFileSync(join(pages, `${name}.md`), "utf8"))?.[1] ?? name;
    return { text: heading.replace(/[\\`]|@terrace-ir\//g, ""), link: `/${name}` };
  };
  const present = namesIn("");
  const placed = [...Object.values(SECTIONS).flat(), ...OUTSIDE_THE_MANUAL];
  const others = present.filter((name) => !placed.includes(name));
  const manual = Object.entries(SECTIONS).map(([text, names]) => ({
    text,
    items: (names.length > 0 ? names.filter((name) => present.includes(name)) : others).map(item),
  }));
  const reference = [item("passes"), { text: "Ops", link: "/ops/", items: namesIn("ops/").map(item) }];
  return {
    "/ops/": reference,
    "/passes": reference,
    "/api/": [{ text: "API", link: "/api/", items: namesIn("api/").map(item) }],
    "/": manual.filter(({ items }) => items.length > 0),
  };
}
