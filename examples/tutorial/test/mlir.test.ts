import { testMlirFiles } from "@terrace-ir/testing/vitest";
import { paint } from "../src/index.js";

testMlirFiles(new URL("mlir/", import.meta.url), { dialects: paint });
