import { arith, opsOf } from "@terrace-ir/dialect-std";
import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as tensor from "./ir/tensor/index.ts";

export { DestinationStyle, ResultSizes } from "./ir/destination.ts";
export {
  Bitcast,
  box,
  Cast,
  CollapseShape,
  Concat,
  cast,
  collapseShape,
  Dim,
  dim,
  dynamicSizes,
  Empty,
  ExpandShape,
  Extract,
  ExtractSlice,
  empty,
  expandShape,
  extract,
  extractSlice,
  FromElements,
  Gather,
  Generate,
  generate,
  Insert,
  InsertSlice,
  insert,
  insertSlice,
  Pad,
  ParallelInsertSlice,
  Rank,
  Reshape,
  Scatter,
  Splat,
  sizes,
  sliceDimensions,
  Yield,
} from "./ir/tensor/index.ts";

export const dialect: Dialect = defineDialect({
  name: "tensor",
  summary: "Arrays as values: making, slicing and reshaping them.",
  requires: arith.dialect,
  ops: opsOf(tensor),
});
