import { arith } from "@terrace-ir/dialect-std";
import { Builder, Value } from "@terrace-ir/ir-core";
import { expandMap } from "../../../lowering/expand-expr.ts";
import type { Nest } from "../lift/lift.ts";
import type { Dependences } from "../model/dependences.ts";
import type { Variable } from "../model/linear.ts";
import type { Plan } from "../plan/plan.ts";
import { Counters } from "./counters.ts";
import type { Frame } from "./frame.ts";
import { emitNodes } from "./loops.ts";
import { Memory } from "./memory.ts";
import { withTemporaries } from "./temporaries.ts";

/** Replaces some nests with the `scf`, `memref` and `vector` ops of a plan, where the last of them stands. */
export function emitPlan({ nodes, temporaries }: Plan, nests: readonly Nest[], dependences: Dependences): void {
  const last = nests[nests.length - 1];
  const b = Builder.before(last.operation);
  const start = Builder.before(arith.index(b, 0).definingOp ?? last.operation);
  const parameters = new Map<Variable, Value>();
  const parameter = (variable: Variable): Value => {
    const { parameter: given } = variable;
    if (typeof given !== "object") throw new TypeError("a counter is used outside its loop");
    const value = parameters.get(variable) ?? (given instanceof Value ? given : expandMap(start, given)[0]);
    parameters.set(variable, value);
    return value;
  };
  const outermost: Frame = {
    b,
    counters: new Counters(b, new Map(), parameter),
    jams: [],
    temporaries,
    allocations: new Map(),
    registers: new Map(),
    mayAlias: (x, y) => dependences.mayAlias(x, y),
  };
  const results = withTemporaries(outermost, undefined, (frame) => {
    emitNodes(frame, nodes);
    return last.results.map((reference) => new Memory(frame).read({ reference, offsets: new Map() }));
  });
  last.operation.replaceWith(results);
  for (const { operation } of nests.slice(0, -1)) operation.erase();
}
