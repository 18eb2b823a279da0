export * from "./ir/ops.ts";
