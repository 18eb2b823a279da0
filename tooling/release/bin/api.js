import { writeFileSync } from "node:fs";
import { apiReports } from "../src/api-report.js";

for (const [path, text] of apiReports()) writeFileSync(path, text);
