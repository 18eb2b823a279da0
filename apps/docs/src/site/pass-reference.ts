import { type Context, optionFlag, type Pass, sortSteps } from "@terrace-ir/ir-core";
import { blocks, byName, code, prose, table } from "./markdown.ts";

function passSection({ name, summary, on, options }: Pass): string {
  const rows = Object.entries(options).map(([field, option]) => {
    const fallback = String(option.default ?? "");
    return [code(optionFlag(field)), prose(option.summary), prose(option.expects), fallback && code(fallback)];
  });
  return blocks(
    `### ${name}`,
    `${prose(summary)}${on === "function" ? " It runs on each function." : ""}`,
    table(["option", "does", "takes", "default"], rows),
  );
}

/** The page that lists the installed passes, and the steps in which `compile` runs them. */
export function passReference(context: Context): string {
  return blocks(
    "# Passes",
    'Give a pass to `terrace opt` as `--NAME`, or with options as `--NAME="OPTION=VALUE OPTION=VALUE"`.',
    "## Passes by name",
    ...byName(context.passes.values()).map(passSection),
    "## The steps of a compilation",
    "`compile` and `terrace run` take these steps, in this order. Each chooses its passes by the target and the " +
      "optimization level, and `--mlir-print-ir-after-all` shows them.",
    table(
      ["stage", "step"],
      sortSteps(context).map(({ stage, name }) => [stage, code(name)]),
    ),
  );
}
