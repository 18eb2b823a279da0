import { Command } from "commander";
import { type CompileFlags, compileOptions, withCompileFlags } from "../compile-options.ts";
import { readSource, writeOutput } from "../files.ts";

export function explainCommand(): Command {
  return withCompileFlags(new Command("explain"))
    .description("tell what the scheduler does to each loop, and what stands in its way")
    .action(async (file: string, flags: CompileFlags) => {
      const { explain, formatReports } = await import("@terrace-ir/preset");
      const reports = explain(await readSource(file), await compileOptions(flags));
      const isOff = flags.O < 3 || flags.check;
      const none = isOff ? "loops are scheduled only at -O3, and not with --check\n" : "the program has no loops\n";
      await writeOutput("-", reports.length > 0 ? formatReports(reports) : none);
    });
}
