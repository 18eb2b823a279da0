// Flang leaves array assignment and most intrinsics on arrays to its runtime. As loops, they cost no call and the
// scheduler sees them. Each gives the same bits as the runtime's version.

import { collect, type Operation } from "@terrace-ir/ir-core";
import { Variables } from "../../analysis/variables.ts";
import * as fir from "../../ir/index.ts";
import { ASSIGNMENTS } from "./assignment.ts";
import { PRODUCTS } from "./products.ts";
import { REARRANGEMENTS } from "./rearrangements.ts";
import { REDUCTIONS } from "./reductions.ts";

const PREFIX = "_FortranA";

/** Replaces calls of the runtime on arrays of numbers with loops, where that is safe. */
export function expandIntrinsics(root: Operation): void {
  const expansions = [...ASSIGNMENTS, ...PRODUCTS, ...REDUCTIONS, ...REARRANGEMENTS];
  const variables = new Variables();
  for (const { operation, callee, args } of collect(root, fir.Call)) {
    if (!callee?.startsWith(PREFIX)) continue;
    const found = expansions.find(([names, count]) => count === args.length && names.test(callee.slice(PREFIX.length)));
    found?.[2](operation, variables);
  }
}
