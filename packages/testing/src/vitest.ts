import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SourceFile } from "@terrace-ir/ir-core";
import { test } from "vitest";
import { checkMlir, type MlirTestOptions } from "./mlir-test.ts";

/** Makes a Vitest test of each `.mlir` file under a folder. `check` throws if the file fails. */
export function forEachMlirFile(folder: URL, check: (source: SourceFile) => unknown): void {
  const root = fileURLToPath(folder);
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".mlir"));
  if (names.length === 0) throw new Error(`${root} holds no .mlir files`);
  for (const name of names.sort()) {
    const path = join(root, name);
    test(name, async () => {
      await check(new SourceFile(path, readFileSync(path, "utf8")));
    });
  }
}

/** Tests each `.mlir` file under a folder by its RUN lines, CHECK lines and `expected-error` comments. */
export function testMlirFiles(folder: URL, options: MlirTestOptions): void {
  forEachMlirFile(folder, (source) => checkMlir(source, options));
}
