import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apiReports } from "../src/api-report.js";

test("each package's api.txt is up to date", () => {
  const reports = apiReports();
  expect(reports.size).toBeGreaterThan(0);
  for (const [path, text] of reports)
    expect.soft(readFileSync(path, "utf8").replaceAll("\r\n", "\n"), `${path}: 'npm run api' rewrites it`).toBe(text);
});
