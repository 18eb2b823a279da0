import { arith, memref, mixedSizes } from "@terrace-ir/dialect-std";
import { type Pattern, pattern } from "@terrace-ir/ir-core";
import * as gpu from "../ir/index.ts";
import { groupIds } from "../ir/launch.ts";

export const canonicalizations: readonly Pattern[] = [
  pattern(gpu.Barrier, ({ operation }) => gpu.Barrier.is(operation.next) && []),

  // An axis of size 1 has only the id 0.
  pattern(gpu.Launch, (launch, b) => {
    const { grid, block } = gpu.launchSizes(launch);
    const { blockIds, threadIds } = groupIds(launch.body.entry.arguments);
    const sizes = [...grid, ...block];
    const fixed = [...blockIds, ...threadIds].filter((id, i) => id.isUsed && arith.constantInteger(sizes[i]) === 1n);
    for (const id of fixed) id.replaceAllUsesWith(arith.index(b.atStart(launch.body.entry), 0));
    return fixed.length > 0;
  }),

  pattern(gpu.Wait, ({ asyncToken, asyncDependencies, operation }) => {
    if (!asyncToken) return asyncDependencies.length === 0 && [];
    if (asyncToken.isUsed) return asyncDependencies.length === 1 && asyncDependencies;
    operation.erase();
    return true;
  }),

  pattern(memref.Dim, ({ source, index }) => {
    const allocation = gpu.Alloc.producing(source);
    const dimension = arith.constantInteger(index);
    const size = allocation && mixedSizes(allocation.memref.type, allocation.dynamicSizes)[Number(dimension)];
    return typeof size === "object" && size;
  }),
];
