import {
  type CompileOptions,
  defineExtension,
  type Location,
  prepare,
  resolveLocation,
  type Source,
} from "@terrace-ir/ir-core";
import { type Action, type LoopReport, Observers } from "./report.ts";

/**
 * What the scheduler does to each loop of a program when it is compiled with these options, and what stands in its way.
 * A loop comes before those inside it. Loops that other ops become, such as those of `linalg`, have that op's location.
 */
export function explain(source: Source, options: CompileOptions<unknown>): LoopReport[] {
  const reports: LoopReport[] = [];
  const observer = defineExtension({ provides: [Observers.of((report) => reports.push(report))] });
  prepare(source, { ...options, dialects: [options.dialects, observer] }).lower();
  return reports;
}

function lineOf(location: Location): string {
  return `line ${resolveLocation(location)?.line ?? "?"}`;
}

function actionText(action: Action): string {
  switch (action.kind) {
    case "vectorized":
      return `vectorized in ${action.lanes} lanes${action.isReduction ? " of partial results" : ""}`;
    case "unrolled":
      return `${action.isJammed ? "unrolled and jammed" : "unrolled"} by ${action.copies}`;
    case "tiled":
      return `tiled by ${action.size}${action.packs ? " with packed operands" : ""}`;
    case "interchanged":
      return `moved to depth ${action.depth}`;
    case "fused":
      return `fused with ${action.others.map(lineOf).join(" and ")}`;
    case "threaded":
      return action.isWavefront ? "threaded in wavefronts" : "threaded";
    default:
      return action.kind;
  }
}

/** What was done to one loop, in the words of `terrace explain`. */
export function formatActions(actions: readonly Action[]): string {
  return actions.map(actionText).join(", ") || "left as it is";
}

/** Reports as `terrace explain` prints them: a line for each loop, indented by its depth, with any reasons below it. */
export function formatReports(reports: readonly LoopReport[]): string {
  const lines = reports.flatMap(({ location, depth, actions, declined, obstacle }) => {
    const position = resolveLocation(location);
    const place = position ? `${position.file}:${position.line}:${position.column}` : "<unknown>";
    const notes = [declined && `not scheduled as a whole: ${declined}`, obstacle && `not parallel: ${obstacle}`];
    const indent = "  ".repeat(depth);
    return [
      `${indent}${place}: ${formatActions(actions)}\n`,
      ...notes.flatMap((note) => (note ? `${indent}  | ${note}\n` : [])),
    ];
  });
  return lines.join("");
}
