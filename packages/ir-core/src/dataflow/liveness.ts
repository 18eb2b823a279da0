import { isRemovable } from "../interfaces/effects.ts";
import type { Operation } from "../ir/operation.ts";
import type { Use, Value } from "../ir/value.ts";
import { walk } from "../ir/walk.ts";
import { type FlowEdge, FlowGraph } from "./flow-graph.ts";

/**
 * The values under `root` that can affect what it does. A value that is only passed along edges to values that are not
 * live is not live either, even in a cycle. An operand on an edge that `follows` refuses counts as needed.
 */
export function liveValues(root: Operation, follows: (edge: FlowEdge) => boolean = () => true): Set<Value> {
  const graph = new FlowGraph(root);
  const live = new Set<Value>();
  const sources = new Map<Value, Value[]>();
  const needs = (value: Value, source: Value): void => {
    if (!sources.get(value)?.push(source)) sources.set(value, [source]);
  };

  walk(root, (op) => {
    const forwarded = new Set<Use>();
    for (const { operands, inputs } of graph.edgesFrom(op).filter(follows)) {
      for (const [i, use] of operands.entries()) {
        needs(inputs[i], use.value);
        forwarded.add(use);
      }
    }
    const onlyComputes = op.regions.length === 0 && isRemovable(op);
    for (const use of op.operandUses) {
      if (onlyComputes) for (const result of op.results) needs(result, use.value);
      else if (!forwarded.has(use)) live.add(use.value);
    }
  });
  for (const value of live) for (const source of sources.get(value) ?? []) live.add(source);
  return live;
}
