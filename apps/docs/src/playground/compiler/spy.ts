import { COO, readMatrixMarket } from "@terrace-ir/preset";
import type { Spy } from "./protocol.ts";

/** The most cells along a side of the plot. */
const MAX_CELLS = 400;

export async function spy(file: File): Promise<Spy> {
  // Complex elements hold the numbers of any file.
  const matrix = await readMatrixMarket(file.stream(), { format: COO, element: "complex<f32>", fileName: file.name });
  const [rows, columns] = matrix.shape;
  const [is, js] = matrix.toTriplets().coordinates;
  const cell = Math.ceil(Math.max(rows, columns, 1) / MAX_CELLS);
  const [height, width] = [rows, columns].map((size) => Math.max(1, Math.ceil(size / cell)));
  const counts = new Uint32Array(width * height);
  for (let k = 0; k < is.length; k++) counts[Math.floor(is[k] / cell) * width + Math.floor(js[k] / cell)]++;
  return { rows, columns, entries: is.length, width, height, counts };
}
