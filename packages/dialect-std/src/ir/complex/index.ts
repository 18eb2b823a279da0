export { NumberAttr } from "./attributes.ts";
export * from "./builders.ts";
export * from "./ops.ts";
