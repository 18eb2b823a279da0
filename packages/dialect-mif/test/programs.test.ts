import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lacksTool } from "@terrace-ir/harness";
import { expect, test } from "vitest";
import { runFortran } from "./fortran.ts";

// Each .expected file is what the program prints under gfortran with OpenCoarrays, whose spacing and digits differ.
const FOLDER = join(import.meta.dirname, "programs");
const names = readdirSync(FOLDER).flatMap((file) => /(.*)\.f90$/.exec(file)?.[1] ?? []);

const wordsOf = (text) => text.split(/[\s(),]+/).filter(Boolean);
const agree = (got, wanted) => wanted.includes(".") && Math.abs(got - wanted) <= 1e-8 * Math.abs(wanted);

test.skipIf(lacksTool("flang-22")).each(names)("%s prints the values that OpenCoarrays gives", async (name) => {
  const path = join(FOLDER, `${name}.f90`);
  const count = Number(/IMAGES: (\d+)/.exec(readFileSync(path, "utf8"))[1]);
  const wanted = wordsOf(readFileSync(join(FOLDER, `${name}.expected`), "utf8"));
  const { printed, error } = await runFortran(path, { count });
  expect(error).toBeUndefined();
  expect(wordsOf(printed).map((word, i) => (agree(word, wanted[i] ?? "") ? wanted[i] : word))).toEqual(wanted);
});
