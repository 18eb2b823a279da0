/** The name that messages give to the text in the editor. */
export const FILE_NAME = "playground.mlir";

/** A whole message, as the command line prints it. */
export type Problem = string;

export interface PlacedProblem {
  readonly line: number;
  readonly column: number;
  readonly severity: "error" | "warning" | "info";
  readonly message: string;
}

/** The parts of a message that point into the editor: its first line, and its notes. */
export function placesOf(problem: Problem): PlacedProblem[] {
  const lines = [...problem.matchAll(/^(.+?):(\d+):(\d+): (error|warning|remark|note): (.*)/gm)];
  return lines
    .filter(([, file]) => file === FILE_NAME)
    .map(([, , line, column, severity, message]) => ({
      line: Number(line),
      column: Number(column),
      severity: severity === "error" || severity === "warning" ? severity : "info",
      message,
    }));
}
