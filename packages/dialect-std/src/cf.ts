import { type Dialect, defineDialect } from "@terrace-ir/ir-core";

export const dialect: Dialect = defineDialect({ name: "cf", summary: "Branches between blocks." });
