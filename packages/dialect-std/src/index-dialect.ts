import { type Dialect, defineDialect } from "@terrace-ir/ir-core";

export const dialect: Dialect = defineDialect({ name: "index", summary: "Arithmetic on indices." });
