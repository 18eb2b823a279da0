import { deepStrictEqual } from "node:assert";
import type { SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { checkMlir } from "@terrace-ir/testing";
import { forEachMlirFile } from "@terrace-ir/testing/vitest";
import { runMlir } from "./run.ts";

async function expectOutput(expected: readonly string[], source: string | SourceFile, optimize: 0 | 3): Promise<void> {
  const printed = await runMlir(source, { optimize });
  // Descriptors print their address, which means nothing.
  const lines = printed.replace(/base@ = \S+/g, "base@ = ADDRESS").split("\n");
  deepStrictEqual(lines.map((line) => line.trim()).filter(Boolean), expected);
}

/**
 * Tests each `.mlir` file under a folder beside the calling test file. A file with `// OUTPUT:` lines is also run, at
 * -O0, at -O3 and after the passes of each RUN line, and must print those lines each time. Spaces around a line and
 * blank lines do not count.
 */
export function mlirTests(testFile: string, folder: string): void {
  forEachMlirFile(new URL(`${folder}/`, testFile), async (source) => {
    const expected = [...source.text.matchAll(/\/\/ OUTPUT:(.+)/g)].map(([, line]) => line.trim());
    const onlyRuns = expected.length > 0 && !/\/\/ (RUN|CHECK\S*):/.test(source.text);
    const transformed = onlyRuns ? [] : checkMlir(source, { dialects });
    if (expected.length === 0) return;
    await expectOutput(expected, source, 3);
    for (const version of [source, ...transformed]) await expectOutput(expected, version, 0);
  });
}
