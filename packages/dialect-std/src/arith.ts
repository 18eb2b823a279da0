import { type Dialect, defineDialect } from "@terrace-ir/ir-core";

export const dialect: Dialect = defineDialect({ name: "arith", summary: "Integer and float arithmetic." });
