export { assert, br, condBr, switchOn } from "./builders.ts";
export { Assert, Branch, CondBranch } from "./ops.ts";
export { type Destination, Switch, type SwitchCase, switchCases } from "./switch.ts";
