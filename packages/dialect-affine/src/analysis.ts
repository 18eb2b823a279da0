export type { Access } from "./analysis/access.ts";
export { Aliasing, type AliasOptions, NamedStorage } from "./analysis/aliasing.ts";
export { Conflict, type Dependence } from "./analysis/dependence.ts";
export { alwaysRuns, Instance, iterationDomain, type LoopDimension } from "./analysis/domain.ts";
export { type Iteration, type IterationEdge, type IterationGraph, iterationGraph } from "./analysis/iteration-graph.ts";
export { Legality, type LegalityOptions } from "./analysis/legality.ts";
export { enclosingLoops, innermostLoops, outermostLoops, perfectNest } from "./analysis/loops.ts";
export type { Obstacle } from "./analysis/obstacle.ts";
export { isOrderSensitive, type Reduction, reductionsOf } from "./analysis/reductions.ts";
