import { arith, memref } from "@terrace-ir/dialect-std";
import {
  Builder,
  ConstantLike,
  capturedValues,
  collect,
  definePass,
  Mapping,
  type Operation,
  type Value,
} from "@terrace-ir/ir-core";
import * as gpu from "../ir/index.ts";

/** Chains of cheap ops are followed this far. */
const MAX_CHAIN = 16;

function isCheap(op: Operation): boolean {
  return op.hasTrait(ConstantLike) || memref.Dim.is(op) || arith.Select.is(op) || arith.CmpI.is(op);
}

/** Computes inside a launch the values from outside that `isWorthIt` allows and that need no new kernel argument. */
export function sinkIntoLaunch(launch: Operation, isWorthIt: (op: Operation) => boolean = isCheap): void {
  const captured = new Set(capturedValues(launch));
  const sunk = new Set<Operation>();
  const sinks = ({ definingOp }: Value, depth: number): boolean => {
    if (!definingOp || depth > MAX_CHAIN || !isWorthIt(definingOp)) return false;
    if (sunk.has(definingOp)) return true;
    if (!definingOp.operands.every((operand) => sinks(operand, depth + 1) || captured.has(operand))) return false;
    sunk.add(definingOp);
    return true;
  };
  for (const value of captured) sinks(value, 0);

  const [body] = launch.regions;
  const b = Builder.before(launch).atStart(body.entry);
  const mapping = new Mapping();
  for (const op of sunk) b.clone(op, mapping);
  for (const result of [...sunk].flatMap((op) => op.results)) {
    result.replaceUsesIf(mapping.get(result), ({ owner }) => body.contains(owner));
  }
}

export const sinkIndexComputations = definePass({
  name: "gpu-launch-sink-index-computations",
  summary: "Copies constants, sizes, comparisons and selections into the launches that use them.",
  run(root) {
    for (const { operation } of collect(root, gpu.Launch)) sinkIntoLaunch(operation);
  },
});
