import { FUZZERS, fuzzOnce } from "@terrace-ir/stress";
import { expect, test } from "vitest";

test.each(Object.keys(FUZZERS))("the %s fuzzer finds no fault", async (name) => {
  const outcomes = new Set();
  for (let seed = 0; seed < 200; seed++) {
    const outcome = await fuzzOnce(name, seed);
    outcomes.add(outcome instanceof Error ? `seed ${seed}: ${outcome.stack}` : outcome);
  }
  expect([...outcomes].sort()).toEqual(["accepted", "refused"]);
});
