import type { Block, Builder, Value } from "@terrace-ir/ir-core";
import { Assert, Branch, CondBranch } from "./ops.ts";
import { type Destination, Switch, type SwitchCase, switchFields } from "./switch.ts";

/** Stops the program with `message`, at the builder's location, unless `condition` holds. */
export function assert(b: Builder, condition: Value, message: string): void {
  b.create(Assert, { arg: condition, msg: message });
}

export function br(b: Builder, dest: Block, destOperands: readonly Value[] = []): void {
  b.create(Branch, { dest, destOperands });
}

export function condBr(b: Builder, condition: Value, whenTrue: Destination, whenFalse: Destination): void {
  b.create(CondBranch, {
    condition,
    trueDest: whenTrue.block,
    trueDestOperands: whenTrue.operands,
    falseDest: whenFalse.block,
    falseDestOperands: whenFalse.operands,
  });
}

export function switchOn(b: Builder, flag: Value, fallback: Destination, cases: readonly SwitchCase[]): void {
  b.create(Switch, switchFields(flag, fallback, cases));
}
