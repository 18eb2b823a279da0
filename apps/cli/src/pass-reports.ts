import { type Context, optionFlag, type PassReport } from "@terrace-ir/ir-core";

const COLUMN = 44;

/** The installed passes and their options, for `--help`. */
export function passHelp(context: Context): string {
  const passes = [...context.passes.values()].sort((a, b) => a.name.localeCompare(b.name));
  const lines = passes.flatMap(({ name, summary, options }) => [
    `${`  --${name}`.padEnd(COLUMN)} ${summary}`,
    ...Object.entries(options).map(
      ([field, option]) => `${`      ${optionFlag(field)}=`.padEnd(COLUMN)}   ${option.summary}`,
    ),
  ]);
  return `Passes:\n${lines.join("\n")}\n`;
}

/** The time that each pass took, summed over its runs. */
export function timingReport(reports: readonly PassReport[]): string {
  const totals = new Map<string, number>();
  for (const { pass, milliseconds } of reports) totals.set(pass.name, (totals.get(pass.name) ?? 0) + milliseconds);
  const rows: [string, number][] = [...totals, ["Total, with start-up, parsing and printing", performance.now()]];
  const lines = rows.map(([name, milliseconds]) => `${(milliseconds / 1000).toFixed(4).padStart(10)}  ${name}`);
  return ["Execution time report", "   Seconds  Name", ...lines].join("\n");
}
