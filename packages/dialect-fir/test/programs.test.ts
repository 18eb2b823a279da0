import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { lacksTool } from "@terrace-ir/harness";
import { expect, test } from "vitest";
import { firOf, run } from "./fortran.ts";

// Each .expected file is what the program prints when flang-22 builds it with its own runtime.
const FOLDER = join(import.meta.dirname, "programs");
const files = readdirSync(FOLDER).filter((file) => /\.f(90)?$/.test(file));

/** These also run at -O0, where the runtime computes what loops compute otherwise. */
const BOTH_LEVELS = ["overlap", "intrinsics"];

test.skipIf(lacksTool("flang-22")).each(files)(
  "%s prints what Flang's own build prints",
  async (file) => {
    const { name } = parse(file);
    const text = firOf(readFileSync(join(FOLDER, file)), file);
    for (const optimize of BOTH_LEVELS.includes(name) ? [3, 0] : [3]) {
      const { printed, error } = await run(text, { optimize });
      expect(printed).toBe(readFileSync(join(FOLDER, `${name}.expected`), "utf8"));
      expect(error).toBeUndefined();
    }
  },
  120_000,
);
