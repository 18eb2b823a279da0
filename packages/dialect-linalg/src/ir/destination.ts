import { type Builder, defineInterface, type MixedIndex, type OpInterface, type Value } from "@terrace-ir/ir-core";

/** An op whose tensor results are new versions of some of its operands: result `i` has the shape of `inits[i]`. */
export const DestinationStyle: OpInterface<{ readonly inits: readonly Value[] }> = defineInterface("DestinationStyle");

/** An op with one tensor result whose sizes follow from its operands. The model builds the size of a dimension. */
export const ResultSizes: OpInterface<(b: Builder, dimension: number) => MixedIndex> = defineInterface("ResultSizes");
