export * from "./builders.ts";
export { isEncoded, isTensor } from "./constraints.ts";
export { Empty, FromElements, Generate, Pad, Splat, Yield } from "./creation.ts";
export { Dim, Extract, Gather, Insert, Rank, Scatter } from "./elements.ts";
export { Bitcast, Cast, CollapseShape, Concat, ExpandShape, Reshape } from "./reshapes.ts";
export { ExtractSlice, InsertSlice, ParallelInsertSlice, sameSlice, sliceDimensions } from "./slices.ts";
