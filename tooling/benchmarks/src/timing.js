/** The shortest of several runs in seconds, and what the last one returned. A slow kernel gets fewer, but at least two. */
export async function bestTime(run, { repeats = 10, budgetSeconds = 5 } = {}) {
  let [seconds, total, result] = [Infinity, 0, undefined];
  for (let i = 0; i < repeats && (i < 2 || total < budgetSeconds); i++) {
    const start = performance.now();
    result = await run();
    const elapsed = (performance.now() - start) / 1000;
    seconds = Math.min(seconds, elapsed);
    total += elapsed;
  }
  return { seconds, result };
}

/** An f32 array of small whole numbers, whose sums of products are exact in any order. */
export function sampleArray(...shape) {
  const length = shape.reduce((a, b) => a * b);
  return { data: Float32Array.from({ length }, (_, i) => (Math.imul(i, 0x9e3779b1) >>> 29) - 3), shape };
}

/** A Markdown table. */
export function table(header, rows) {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
