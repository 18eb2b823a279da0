import { posix } from "node:path";
import type { MarkdownRenderer } from "vitepress";

/**
 * Lets VitePress read pages that are written for a forge. Braces and the `<f32>` of a type are text, where Vue would
 * take them for a template, and a link to a file of the repository outside the manual keeps only its words.
 */
export function forgeMarkdown(md: MarkdownRenderer): void {
  md.core.ruler.push("forge", ({ tokens, env }) => {
    const folder = posix.dirname(env.relativePath ?? "");
    let leavesSite = false;
    for (const token of tokens.flatMap(({ children }) => children ?? [])) {
      if (token.type === "link_open") leavesSite = posix.join(folder, token.attrGet("href") ?? "").startsWith("../");
      if (token.type.startsWith("link_") && leavesSite) Object.assign(token, { type: "text", content: "" });
      if (token.type === "html_inline" && !/^<(\/?(a|br|kbd|sub|sup)\b|!--)/.test(token.content)) token.type = "text";
    }
  });
  for (const name of ["text", "code_inline"]) {
    const render = md.renderer.rules[name];
    md.renderer.rules[name] = (...args) => render?.(...args).replaceAll("{", "&#123;") ?? "";
  }
}
