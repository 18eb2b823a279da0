import { cf, func, ub } from "@terrace-ir/dialect-std";
import { TRAP_MESSAGE, targetFunctions } from "@terrace-ir/dialect-std/abi";
import { type Operation, StringAttr } from "@terrace-ir/ir-core";
import { type Code, RETURN, site, when } from "../binary/code.ts";
import { i32 } from "../binary/instructions.ts";
import { type Frame, type Rules, rule } from "./frame.ts";
import { signatureOf } from "./representation.ts";

function withResults(op: Operation, call: Code, frame: Frame): Code {
  return [site(op.location), call, op.results.toReversed().map((result) => frame.local(result).set([]))];
}

export const callRules: Rules = [
  rule(func.Call, ({ callee, operands, operation }, frame) => {
    const args = frame.readAll(operands);
    if (callee !== targetFunctions.trap.name)
      return withResults(operation, frame.module.functionNamed(callee, operation).call(...args), frame);
    const message = operation.attribute(TRAP_MESSAGE);
    return frame.module.checks.fail(message instanceof StringAttr ? message.value : "trap", args, operation.location);
  }),
  rule(func.CallIndirect, ({ callee, callee_operands, operation }, frame) => {
    const { wasm } = frame.module;
    const call = wasm.callIndirect(signatureOf(callee.type), frame.read(callee), frame.readAll(callee_operands));
    return withResults(operation, call, frame);
  }),
  rule(func.Constant, ({ value, result, operation }, frame) =>
    frame.inline(result, i32.const(frame.module.wasm.tableSlot(frame.module.functionNamed(value, operation)))),
  ),
  rule(func.Return, ({ operands }, frame) => [
    frame.savedStack ? frame.module.stack.pointer.set(frame.savedStack) : [],
    frame.readAll(operands),
    RETURN,
  ]),
  rule(cf.Assert, ({ arg, msg, operation }, frame) =>
    when(i32.eqz(frame.read(arg)), frame.module.checks.fail(msg, [], operation.location)),
  ),
  rule(ub.Unreachable, ({ operation }, frame) =>
    frame.module.checks.fail("control reached 'ub.unreachable'", [], operation.location),
  ),
];
