import { std } from "@terrace-ir/dialect-std";
import type { Extension } from "@terrace-ir/ir-core";

/** Each package beyond std, with the dialects that it has. */
const PACKAGES: readonly (readonly [names: RegExp, load: () => Promise<Extension>])[] = [
  [/affine\./, async () => (await import("@terrace-ir/dialect-affine")).affine],
  [/(tensor|linalg|bufferization)\.|#linalg/, async () => (await import("@terrace-ir/dialect-linalg")).linalg],
  [/sparse_tensor[.<]/, async () => (await import("@terrace-ir/dialect-sparse")).sparse],
  [/gpu[.<]/, async () => (await import("@terrace-ir/dialect-gpu")).gpu],
  [/fir[.<]/, async () => (await import("@terrace-ir/dialect-fir")).fir],
  [/mif\./, async () => (await import("@terrace-ir/dialect-mif")).mif],
];

/** Loads only the dialects that a text names, for a tool that must start quickly. They read and print it as all would. */
export async function dialectsIn(text: string): Promise<Extension> {
  return [std, await Promise.all(PACKAGES.flatMap(([names, load]) => (names.test(text) ? load() : [])))];
}
