// Flang keeps the variable of a DO loop in memory, and carries its next value beside the loop's own counter:
//
//   %last = fir.do_loop %counter = %from to %to step %step iter_args(%value = %first) -> (i32) {
//     fir.store %value to %i
//     ... fir.load %i ...
//     fir.result %next
//   }
//
// Nothing may assign to the variable inside its loop, so each load gives the counter.

import { arith, IndexMath } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  constantIndex,
  everyEffect,
  type MixedIndex,
  type Operation,
  type OpView,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import { Variables } from "../analysis/variables.ts";
import * as fir from "../ir/index.ts";
import { mayOverlap } from "../ir/view-op.ts";

/** Whether a value is another, converted, or the two are equal constants. */
function isConverted(value: Value, source: Value): boolean {
  const known = arith.constantInteger(value);
  return (
    fir.Convert.producing(value)?.value === source || (known !== undefined && known === arith.constantInteger(source))
  );
}

/** The store that gives the DO variable its value, in a loop of the form above. */
function counterStore({ lowerBound, step, initArgs, finalValue, region }: OpView<typeof fir.DoLoop>) {
  const { first, terminator, arguments: args } = region.entry;
  const store = fir.Store.match(first);
  if (finalValue || initArgs.length !== 1 || !store || store.value !== args[1] || !isConverted(initArgs[0], lowerBound))
    return undefined;
  const next = arith.AddI.producing(terminator.operand(0));
  return next && fir.Load.producing(next.lhs)?.memref === store.memref && isConverted(next.rhs, step)
    ? store
    : undefined;
}

/** Makes each DO variable a conversion of its loop's counter, and stores it only if something else may read it. */
export function forwardCounters(root: Operation): void {
  const variables = new Variables();
  for (const loop of collect(root, fir.DoLoop).reverse()) {
    const store = counterStore(loop);
    if (!store) continue;
    const { operation, lowerBound, upperBound, step, unordered, region } = loop;
    const { entry } = region;
    const { memref: address, value: carried } = store;
    const current = fir.convert(Builder.before(store.operation), entry.arguments[0], carried.type);
    walk(region, (op) => {
      if (fir.Load.match(op)?.memref === address) op.replaceWith([current]);
    });
    carried.replaceAllUsesWith(current);
    entry.eraseArguments((argument) => argument === carried);
    entry.terminator.setOperands([]);
    const variable = variables.of(address);
    const isUnread = everyEffect(
      operation,
      ({ kind, value }) => kind !== "read" || !mayOverlap(variable, value && variables.of(value)),
    );
    if (isUnread && variable && fir.Store.match(operation.next)?.memref === address) store.operation.erase();

    const b = Builder.before(operation);
    b.create(fir.DoLoop, { lowerBound, upperBound, step, unordered, results: [], region: region.take() });
    const math = new IndexMath(b);
    const last = math.add(lowerBound, math.mul(tripCount(b, lowerBound, upperBound, step), step));
    operation.replaceWith([fir.convert(b, math.value(last), carried.type)]);
  }
}

/** How often a DO loop runs. */
export function tripCount(b: Builder, from: Value, to: Value, step: Value): MixedIndex {
  const math = new IndexMath(b);
  const span = constantIndex(step) === -1 ? math.add(math.sub(from, to), 1) : math.add(math.sub(to, from), step);
  return math.max(Math.abs(constantIndex(step) ?? 0) === 1 ? span : arith.divsi(b, math.value(span), step), 0);
}
