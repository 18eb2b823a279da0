import { expect, test } from "vitest";
import { fade } from "../src/fade.ts";

test("a loop over shade.lerp runs as vector code", async () => {
  const pixels = Float32Array.of(0, 2, 4, 6, 8, 10);
  expect(await fade(pixels)).toEqual({ vectorized: true });
  expect([...pixels]).toEqual([5, 6, 7, 8, 9, 10]);
});
