import { fade } from "./fade.ts";

const pixels = Float32Array.of(0, 2, 4, 6, 8, 10);
const { vectorized } = await fade(pixels);
console.log(`${pixels.join(" ")} (${vectorized ? "vectorized" : "scalar"})`);
