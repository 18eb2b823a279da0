import { compareNests } from "@terrace-ir/generators";
import { expect, test } from "vitest";

test("no loop pass and no -O level changes the results of random nests", async () => {
  const { differences, compared } = await compareNests(Array.from({ length: 60 }, (_, seed) => seed));
  expect(differences).toEqual([]);
  expect(compared.size).toBe(21);
  expect([...compared].filter(([, nests]) => nests === 0)).toEqual([]);
});
