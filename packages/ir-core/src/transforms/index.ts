import { reconcileUnrealizedCasts } from "../conversion/casts.ts";
import { type Contribution, defineExtension } from "../define/dialect.ts";
import { canonicalize } from "./canonicalize.ts";
import { cse } from "./cse.ts";
import { inline } from "./inline.ts";
import { loopInvariantCodeMotion } from "./licm.ts";
import { mem2reg } from "./mem2reg.ts";
import { intRangeOptimizations, sccp } from "./sccp.ts";
import { symbolDce } from "./symbol-dce.ts";

/** The passes that work on any dialect through its interfaces. Every context has them. */
export const genericPasses: Contribution = defineExtension({
  passes: [
    canonicalize,
    cse,
    inline,
    intRangeOptimizations,
    loopInvariantCodeMotion,
    mem2reg,
    reconcileUnrealizedCasts,
    sccp,
    symbolDce,
  ],
});
