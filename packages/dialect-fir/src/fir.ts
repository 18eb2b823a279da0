export { dialect } from "./ir/dialect.ts";
export * from "./ir/index.ts";
