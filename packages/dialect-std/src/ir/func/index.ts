export { call, declare, define, type FunctionHead } from "./builders.ts";
export { Call, CallIndirect, Constant, Func, Return } from "./ops.ts";
