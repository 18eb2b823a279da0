import { lowerAffine } from "@terrace-ir/dialect-affine";
import {
  ConstantLike,
  collect,
  definePass,
  findOp,
  option,
  type Step,
  SymbolTables,
  symbolName,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { lowerReductions } from "../../transforms/lower-all-reduce.ts";
import { outlineKernels } from "../../transforms/outlining.ts";
import { sinkIntoLaunch } from "../../transforms/sink-index-computations.ts";
import { isGpuOp, lowerHostOps } from "../host-ops.ts";
import { DeviceModule } from "./device-calls.ts";
import { hostConversions } from "./host-ops.ts";
import { declareKernel, defineKernel } from "./kernel-to-loops.ts";

export const gpuToCpu = definePass({
  name: "convert-gpu-to-cpu",
  summary: "Turns kernels into loops, with workgroups in parallel and each cut at its barriers and shuffles.",
  options: { check: option.flag("Reports races on workgroup memory, and barriers that only some invocations reach.") },
  run(root, { check }, analyses) {
    if (!findOp(root, isGpuOp)) return;
    for (const { operation } of collect(root, gpu.Launch)) sinkIntoLaunch(operation, (op) => op.hasTrait(ConstantLike));
    outlineKernels(root);

    const symbols = new SymbolTables();
    const functions = new Map<string, string>();
    for (const { operation } of collect(root, gpu.Module)) {
      lowerAffine.run(operation, analyses);
      lowerReductions(operation, { subgroupSize: gpu.DEFAULT_SUBGROUP_SIZE, subgroupReductions: false });
      const host = symbols.nearest(operation.parentOp ?? root);
      const module = new DeviceModule(operation);
      module.moveSharedSymbols(host);
      for (const kernel of module.kernels) {
        const path = [symbolName(operation), kernel.name];
        const definition = declareKernel(path.join("."), kernel);
        functions.set(JSON.stringify(path), host.insert(definition, operation));
        defineKernel(definition, { module, kernel, check });
      }
      host.erase(operation);
    }

    const patterns = hostConversions((launch, kernel) => {
      const name = functions.get(JSON.stringify([kernel.root, ...kernel.nested]));
      if (name === undefined) throw launch.error(`launches ${kernel}, whose source is not in the module`);
      return name;
    });
    const left = lowerHostOps(root, patterns);
    if (left)
      throw left.error("cannot run on the CPU here: it needs a kernel around it, or hardware or a library of a GPU");
  },
});

/** Whatever kernels no GPU target has taken run on the CPU. */
export const cpuStep: Step = {
  name: "gpu-to-cpu",
  stage: "device",
  passes: ({ check }) => [gpuToCpu.with({ check })],
};
