import { opsOf } from "@terrace-ir/dialect-std";
import { Module as BuiltinModule, type Dialect, defineDialect } from "@terrace-ir/ir-core";
import { AddressSpace, Dimension, forallMappings, LoopDimMap, MappingMask } from "./attributes.ts";
import { Binary, binaryAttributes } from "./binaries.ts";
import * as collectives from "./collectives.ts";
import { CONTAINER, Func, KnownSize, Module, Return } from "./functions.ts";
import * as ids from "./ids.ts";
import { recordedSubgroupSize, SUBGROUP_SIZE, SUBGROUP_SIZES } from "./kernel.ts";
import { Launch, Terminator } from "./launch.ts";
import { LaunchFunc } from "./launch-func.ts";
import * as matrix from "./matrix.ts";
import * as memory from "./memory.ts";
import { libraryAttributes, libraryCalls } from "./sparse-library.ts";
import { AsyncToken, DenseHandle, MmaMatrix, ProductHandle, SparseHandle } from "./types.ts";
import { WarpExecuteOnLane0 } from "./warp.ts";

const { Reduction, ShuffleMode, BroadcastType } = collectives;
const enumerations = [AddressSpace, Dimension, Reduction, ShuffleMode, BroadcastType, matrix.MmaElementwise];

export const dialect: Dialect = defineDialect({
  name: "gpu",
  summary: "Kernels, their launches, and what their invocations do together.",
  ops: [
    ...[Module, Binary, Func, Return, Launch, Terminator, LaunchFunc, WarpExecuteOnLane0, ...libraryCalls],
    ...[ids, collectives, memory, matrix].flatMap(opsOf),
  ],
  types: [AsyncToken, MmaMatrix, DenseHandle, SparseHandle, ProductHandle],
  attributes: [
    ...enumerations.map(({ definition }) => definition),
    ...[...forallMappings, MappingMask, LoopDimMap, ...libraryAttributes, ...binaryAttributes],
  ],
  verifyAttribute(op, { name, value }) {
    if (/^gpu\.known_(block|grid|cluster)_size$/.test(name) && !KnownSize.is(value)) {
      throw op.error(`expects '${name}' to be ${KnownSize.summary}, got ${value}`);
    }
    if (name === SUBGROUP_SIZE && !SUBGROUP_SIZES.includes(recordedSubgroupSize(op) ?? 0)) {
      throw op.error(`expects '${name}' to be one of ${SUBGROUP_SIZES.join(", ")}, got ${value}`);
    }
    if (name === CONTAINER && !BuiltinModule.is(op)) throw op.error(`cannot have '${name}', which is for modules`);
  },
});
