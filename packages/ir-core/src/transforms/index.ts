import { type Contribution, defineExtension } from "../define/dialect.ts";
import { canonicalize } from "./canonicalize.ts";
import { cse } from "./cse.ts";

/** The passes that work on any dialect through its interfaces. Every context has them. */
export const genericPasses: Contribution = defineExtension({ passes: [canonicalize, cse] });
