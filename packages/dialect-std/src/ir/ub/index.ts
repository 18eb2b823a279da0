export { ops, Poison, PoisonAttr, poison, Unreachable } from "./ops.ts";
