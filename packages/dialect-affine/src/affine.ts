export * from "./ir/index.ts";
export { expandMap } from "./lowering/expand-expr.ts";
