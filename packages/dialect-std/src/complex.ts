import { type Dialect, defineDialect } from "@terrace-ir/ir-core";

export const dialect: Dialect = defineDialect({ name: "complex", summary: "Complex numbers." });
