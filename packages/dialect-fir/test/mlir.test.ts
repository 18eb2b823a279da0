import { mlirTests } from "@terrace-ir/harness";

mlirTests(import.meta.url, "mlir");
