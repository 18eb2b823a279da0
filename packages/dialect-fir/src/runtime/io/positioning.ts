import { isUnformatted, MARKER_BYTES, markerAt } from "./unformatted.ts";
import type { Unit } from "./units.ts";

/** Goes to the start of the record before. */
export function backspace(unit: Unit): void {
  const { file } = unit;
  if (!file || file.position === 0) return;
  const { content, position } = file;
  if (isUnformatted(unit)) file.position -= markerAt(content, position - MARKER_BYTES) + 2 * MARKER_BYTES;
  else file.position = position < 2 ? 0 : content.lastIndexOf("\n", position - 2) + 1;
}

/** Flang passes the keyword of an inquiry as a number in base 26, after a leading one. */
export function inquiry(answers: Readonly<Record<string, boolean>>): (keyword: bigint) => boolean {
  const hash = (name: string): bigint =>
    [...name].reduce((sum, letter) => 26n * sum + BigInt(Number.parseInt(letter, 36) - 10), 1n);
  return (keyword) => Object.entries(answers).some(([name, answer]) => answer && hash(name) === keyword);
}
