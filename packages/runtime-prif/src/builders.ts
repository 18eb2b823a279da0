import { memref } from "@terrace-ir/dialect-std";
import { callRuntime } from "@terrace-ir/dialect-std/abi";
import {
  type Builder,
  MemRefType,
  type Operation,
  TerraceError,
  UnrankedMemRefType,
  type Value,
} from "@terrace-ir/ir-core";
import { prifFunctions } from "./functions.ts";

/** Builds calls of the runtime. Image numbers are `i32` values from 1 up, and buffers are memrefs of any layout. */
export interface ImageCalls {
  thisImage(b: Builder): Value;
  numImages(b: Builder): Value;
  syncAll(b: Builder): void;
  /** Meets the images whose numbers `images` holds, or else all. */
  syncImages(b: Builder, images?: Value): void;
  coBroadcast(b: Builder, buffer: Value, sourceImage: Value): void;
  /** Sums each element over all images. Without `resultImage`, they all get the result. */
  coSum(b: Builder, buffer: Value, resultImage?: Value): void;
  coMin(b: Builder, buffer: Value, resultImage?: Value): void;
  coMax(b: Builder, buffer: Value, resultImage?: Value): void;
}

/**
 * Builders for a module that runs on several images. They declare in `module` the functions that they call.
 *
 * ```ts
 * const { thisImage, coSum } = imageCalls(module);
 * coSum(b, partialSums);
 * ```
 */
export function imageCalls(module: Operation): ImageCalls {
  const call = (b: Builder, name: string, ...args: Value[]): readonly Value[] => {
    const callee = prifFunctions.find((each) => each.name === `prif_${name}`);
    if (!callee) throw new TerraceError(`there is no @prif_${name}: collectives take integers and floats`, b.location);
    const { inputs } = callee.type;
    const cast = args.map((arg, i) => (arg.type === inputs[i] || i > 0 ? arg : memref.cast(b, arg, inputs[i])));
    return callRuntime(b, module, callee, cast);
  };
  const collective =
    (name: string, suffix: string) =>
    (b: Builder, buffer: Value, image?: Value): void => {
      const { type } = buffer;
      if (!(type instanceof MemRefType || type instanceof UnrankedMemRefType))
        throw new TerraceError(`${name} takes a memref, got ${type}`, b.location);
      if (image) call(b, `${name}_${type.elementType}${suffix}`, buffer, image);
      else call(b, `${name}_${type.elementType}`, buffer);
    };
  return {
    thisImage: (b) => call(b, "this_image")[0],
    numImages: (b) => call(b, "num_images")[0],
    syncAll: (b) => void call(b, "sync_all"),
    syncImages: (b, images) => void (images ? call(b, "sync_images", images) : call(b, "sync_images_all")),
    coBroadcast: collective("co_broadcast", ""),
    coSum: collective("co_sum", "_to"),
    coMin: collective("co_min", "_to"),
    coMax: collective("co_max", "_to"),
  };
}
