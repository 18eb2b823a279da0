import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Whether to skip tests that need a program which is not installed. With TERRACE_REQUIRE_TOOLS they run, and fail. */
export function lacksTool(name: string): boolean {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  if (process.env.TERRACE_REQUIRE_TOOLS || folders.some((folder) => existsSync(join(folder, name)))) return false;
  console.warn(`Skipping the tests that need ${name}, which is not installed.`);
  return true;
}
