import { Uniformity } from "@terrace-ir/dialect-gpu";
import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { arith, cf, func, memref, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  FunctionLike,
  i32,
  inlineCall,
  type Location,
  type Operation,
  SymbolTables,
  type Use,
  walkPostOrder,
} from "@terrace-ir/ir-core";
import * as device from "../../ir/device.ts";
import { PARAMETERS } from "../../ir/kernel.ts";
import type { Draft } from "./draft.ts";

/** Leaves one block in every region, and no region that is only a scope. */
export function structure(kernel: Operation): void {
  walkPostOrder(kernel, (op) => {
    if (!op.regions.every((region) => region.blocks.length < 2 || cf.liftToScf(region))) {
      throw op.error("has branches that cannot become loops and conditions, which a GPU needs");
    }
    if (scf.ExecuteRegion.is(op) || memref.AllocaScope.is(op)) op.replaceWith(op.regions[0].entry.inlineBefore(op));
  });
}

/** Takes in the functions that the expansions of arithmetic have made. */
export function inlineRoutines(kernel: Operation): void {
  const symbols = new SymbolTables();
  for (let calls = collect(kernel, func.Call); calls.length > 0; calls = collect(kernel, func.Call)) {
    for (const { operation, callee } of calls) {
      const routine = FunctionLike.match(symbols.lookup(operation, callee));
      if (!routine || !inlineCall(operation, routine)) throw operation.error("cannot be compiled for a GPU");
    }
  }
}

/** The operands that decide whether, and how often, an op runs its regions. */
function controlOf(op: Operation): readonly Use[] {
  if (scf.While.is(op)) return op.regions[0].entry.terminator.operandUses.slice(0, 1);
  return op.operandUses.slice(0, scf.For.is(op) ? 3 : 1);
}

/**
 * All invocations must go the same way to a barrier. Where only the data says that they do, as in a loop that runs until
 * a reduction is small, they all take the first one's decision, and assert that it is their own.
 */
export function agreeOnBarriers(kernel: Operation): void {
  const uniformity = Uniformity.of(kernel);
  const around = new Map<Operation, Location>();
  for (const { operation } of collect(kernel, gpu.Barrier)) {
    for (let op = operation.parentOp; op && op !== kernel && !around.has(op); op = op.parentOp)
      around.set(op, operation.location);
  }
  for (const [op, location] of around) {
    for (const use of controlOf(op).filter(({ value }) => !uniformity.isUniform(value))) {
      const b = Builder.before(use.owner).withLocation(location);
      const { result } = b.create(device.Agree, { value: use.value });
      cf.assert(b, arith.cmpi(b, "eq", result, use.value), "only some invocations of the workgroup reach this barrier");
      use.set(result);
    }
  }
}

export interface Assertion {
  readonly message: string;
  readonly location: Location;
}

/**
 * A GPU cannot stop at an assertion. One that fails leaves its number, from 1 up, in a buffer that the host then reads.
 * The first in the source wins, so numbers count down.
 */
export function recordAssertions(draft: Draft, status: number): Assertion[] {
  const assertions = collect(draft.operation, cf.Assert).reverse();
  for (const [i, { operation, arg }] of assertions.entries()) {
    const b = Builder.before(operation);
    scf.ifThen(b, arith.not(b, arg), (b) => {
      const place = { buffer: arith.index(b, status), position: draft.parameter(b, PARAMETERS.bases + status) };
      b.create(device.Atomic, { ...place, kind: "maxu", value: arith.constant(b, i32, i + 1) });
    });
    operation.erase();
  }
  return assertions.map(({ operation, msg }) => ({ message: msg, location: operation.location }));
}
