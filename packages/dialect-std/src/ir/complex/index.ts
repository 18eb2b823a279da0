export * from "./builders.ts";
export * from "./ops.ts";
