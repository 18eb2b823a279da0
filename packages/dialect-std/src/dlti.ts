import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import { DataLayoutEntry, DataLayoutSpec, DataMap } from "./ir/dlti/index.ts";

export * from "./ir/dlti/index.ts";

export const dialect: Dialect = defineDialect({
  name: "dlti",
  summary: "Data layouts, which front ends attach to modules. Terrace keeps them, and lays data out by its own ABI.",
  attributes: [DataLayoutEntry, DataLayoutSpec, DataMap],
  verifyAttribute(op, { name, value }) {
    if (name === DataLayoutSpec.name && !DataLayoutSpec.is(value))
      throw op.error(`expects '${name}' to be a #${name}, got ${value}`);
  },
});
