import { mlirTests } from "@terrace-ir/harness";

for (const folder of ["arith", "math", "complex", "index-dialect"]) mlirTests(import.meta.url, folder);
