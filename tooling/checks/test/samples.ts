// Runs the code blocks of a page, by the rules in docs/contributing.md.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Context, parseModule, SourceFile, TerraceError } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import ts from "typescript";
import { expect } from "vitest";
import { FENCED, ROOT } from "./pages.ts";

function blocksOf(markdown) {
  return Array.from(markdown.matchAll(FENCED), ([, language, mode, text]) => {
    const file = /^(?:\/\/|!) ([\w/-]+(?:\.\w+)+)\n/.exec(text)?.[1];
    return { language, mode, text, file, isScript: language === "js" || language === "ts" };
  });
}

function toJavaScript(text) {
  const compilerOptions = { target: "es2022", module: "esnext", rewriteRelativeImportExtensions: true };
  const { outputText, diagnostics } = ts.transpileModule(text, { compilerOptions, reportDiagnostics: true });
  expect(
    diagnostics.map(({ messageText }) => messageText),
    text,
  ).toEqual([]);
  return outputText;
}

/** Each block stands inside the one before, so it sees that one's names and may declare them again. */
function joinScripts(texts) {
  const imports = new Set();
  const hoist = (_, names, from) => {
    const each = /^\{/.test(names) ? names.match(/\w[\w ]*/g).map((name) => `{ ${name.trim()} }`) : [names];
    for (const name of each) imports.add(`import ${name} from ${from};`);
    return "";
  };
  const bodies = texts.map((text) =>
    text.replace(/^import (?:type )?([^;]+?) from ("[^"]+");/gm, hoist).replace(/^export (default )?/gm, ""),
  );
  return [...imports, ...bodies.map((body) => `{\n${body}`), "}".repeat(bodies.length)].join("\n");
}

/** `...` stands for any text, and runs of white space are all alike. */
function expectText(printed, expected, what) {
  const parts = expected.split("...").map((part) =>
    part
      .trim()
      .replace(/[^\w\s]/g, "\\$&")
      .replace(/\s+/g, "\\s+"),
  );
  if (!new RegExp(`^${parts.join("[^]*?")}$`).test(printed.trim())) expect(printed.trim(), what).toBe(expected.trim());
}

function shell(command, cwd) {
  const script = `terrace() { node "$ROOT/apps/cli/bin/terrace.js" "$@"; }; exec 2>&1; ${command}`;
  return spawnSync("bash", ["-c", script], {
    cwd,
    env: { ...process.env, ROOT, NO_COLOR: "1" },
    encoding: "utf8",
    timeout: 100_000,
  });
}

function checkMlir({ text, mode }) {
  const parse = () => parseModule(new Context(dialects), new SourceFile("sample.mlir", text));
  if (mode === "invalid") expect(parse, text).toThrow(TerraceError);
  else if (!mode) parse();
}

function runConsole(text, folder) {
  for (const [, command, expected] of text.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    if (!/^(\w+=\S+ )*(terrace|node|flang-22) /.test(command)) continue;
    const { stdout, status } = shell(command, folder);
    expectText(stdout, expected, command);
    if (!/error|stop/i.test(expected)) expect(status, `${command}\n${stdout}`).toBe(0);
  }
}

function runScripts(texts, folder) {
  writeFileSync(join(folder, "page.js"), toJavaScript(joinScripts(texts)));
  const { stdout, status } = shell("node page.js", folder);
  expect(status, stdout).toBe(0);
  const shown = Array.from(texts.join("").matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => line);
  expectText(stdout, ["", ...shown, ""].join("..."), "what the scripts print");
}

export function runSamples(markdown) {
  const blocks = blocksOf(markdown);
  const folder = mkdtempSync(join(tmpdir(), "terrace-"));
  const save = (file, text) => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  };
  try {
    for (const name of ["node_modules", "examples"]) symlinkSync(join(ROOT, name), join(folder, name));
    save("package.json", '{ "type": "module" }');
    for (const block of blocks) {
      const { language, text, file, isScript } = block;
      // A name with a folder of the repository in it only says where an excerpt comes from.
      const isSaved = file && !/^(node_modules|examples)\//.test(file);
      const script = isScript && toJavaScript(text);
      if (isSaved) save(file, text);
      if (isSaved && language === "ts") save(file.replace(/ts$/, "js"), script);
      if (language === "mlir") checkMlir(block);
      if (language === "console") runConsole(text, folder);
    }
    const scripts = blocks.filter(({ isScript, mode, file }) => isScript && !mode && !file).map(({ text }) => text);
    if (scripts.length > 0) runScripts(scripts, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
