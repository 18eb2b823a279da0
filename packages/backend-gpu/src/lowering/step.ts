import { gpu, mapLoops } from "@terrace-ir/dialect-gpu";
import { hostFunctions } from "@terrace-ir/dialect-std/abi";
import {
  type Context,
  defineExtension,
  definePass,
  type Extension,
  type Pipeline,
  type Settings,
  TerraceError,
} from "@terrace-ir/ir-core";
import * as device from "../ir/device.ts";
import { deviceFunctions } from "./host/calls.ts";
import { extractKernels, type KernelList } from "./host/launches.ts";
import { placeTransfers } from "./host/transfers.ts";

const lists = new WeakMap<Context, KernelList>();

/** Says where the kernels of a compilation go. A target knows its device only once it builds, so this comes late. */
export function collectKernels(context: Context, list: KernelList): void {
  lists.set(context, list);
}

function passes(settings: Settings): Pipeline {
  const { fastMath: reorderFloats, argumentsMayAlias } = settings;
  return [
    mapLoops.with({ reorderFloats, argumentsMayAlias }),
    definePass({
      name: "extract-kernels",
      summary: "Lowers each kernel for the device, and takes it out of the module.",
      run(root) {
        const list = lists.get(root.context);
        if (!list) throw new TerraceError("only a GPU target that is building a program can lower its kernels");
        extractKernels(root, list, settings);
      },
    }),
    definePass({
      name: "place-transfers",
      summary: "Tells the runtime where the host uses memory that the device may have a copy of.",
      run: placeTransfers,
    }),
  ];
}

/** What every GPU target adds to the pipeline. It leaves no kernel for the CPU to run. */
export const offloading: Extension = defineExtension({
  requires: [gpu, device.dialect],
  provides: [hostFunctions.of(...Object.values(deviceFunctions))],
  steps: [{ name: "gpu-to-device", stage: "device", after: ["lower-device"], before: ["gpu-to-cpu"], passes }],
});
