import { collect, FunctionLike } from "@terrace-ir/ir-core";
import { intervalText } from "../analysis/dependence.ts";
import { iterationDomain } from "../analysis/domain.ts";
import { Budget } from "../analysis/presburger/index.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";

export const dependenceCheck = defineLoopPass({
  name: "test-memref-dependence-check",
  summary: "Reports, as remarks, the dependence between each two affine accesses at each depth.",
  run(root, _, legality) {
    for (const { operation, body } of collect(root, FunctionLike)) {
      const accesses = legality.accessesIn(body).filter(({ op }) => affine.MemoryAccess.match(op));
      for (const [i, source] of accesses.entries()) {
        const around = iterationDomain(source.op, operation).dimensions;
        for (const [j, target] of accesses.entries()) {
          const conflict = legality.conflicts(source, target, operation);
          const common = around.filter((loop) => loop.operation.contains(target.op)).length;
          for (let depth = 0; depth <= common; depth++) {
            const dependence = conflict?.dependence(depth, conflict.carriedAt(depth), new Budget());
            const verdict =
              dependence && depth < common ? dependence.distances.map(intervalText).join("") : !!dependence;
            const message = `dependence from ${i} to ${j} at depth ${depth + 1} = ${verdict}`;
            root.context.report({ severity: "remark", message, location: source.op.location });
          }
        }
      }
    }
  },
});
