import { memref } from "@terrace-ir/dialect-std";
import { Builder } from "@terrace-ir/ir-core";
import { OVER_BUDGET, opText } from "../../analysis/obstacle.ts";
import * as affine from "../../ir/index.ts";
import { Declined } from "./declined.ts";
import { alignLoops } from "./lift/align.ts";
import type { Nest } from "./lift/lift.ts";
import { privatize } from "./lift/privatize.ts";
import type { Dependences } from "./model/dependences.ts";
import type { Buffer } from "./model/expression.ts";
import { Linear, newVariable } from "./model/linear.ts";
import type { Statement } from "./model/statement.ts";
import type { Plan } from "./plan/plan.ts";
import { Scanner } from "./plan/scan.ts";
import { planStorage } from "./plan/storage.ts";
import type { ScheduleOptions } from "./search/machine.ts";
import { Search } from "./search/search.ts";

function sizesOf({ memref: array }: Buffer, b: Builder): Linear[] {
  const sizes = array ? memref.sizes(b, array) : [];
  return sizes.map((size) => Linear.of(typeof size === "number" ? size : newVariable({ parameter: size })));
}

/** The statements of consecutive nests, with scratch buffers made private and loops that could be fused aligned. */
export function statementsOf(nests: readonly Nest[], dependences: Dependences): Statement[] {
  const b = Builder.before(nests[nests.length - 1].operation);
  const lifted = nests.flatMap(({ statements }) => statements);
  return alignLoops(privatize(lifted, dependences, (buffer) => sizesOf(buffer, b)));
}

/** Decides how to run some statements. It throws `Declined` if it finds no way. */
export function planFor(statements: readonly Statement[], dependences: Dependences, options: ScheduleOptions): Plan {
  if (statements.length === 0) return { nodes: [], temporaries: new Map() };
  for (const { source, depth, target } of dependences.among(statements, [])) {
    const carrier = source.statement.nest[depth]?.operation;
    if (options.threads > 1 && affine.Parallel.is(carrier) && carrier === target.statement.nest[depth]?.operation) {
      throw new Declined(`${opText(carrier)} says that it is parallel, which the analysis cannot confirm`);
    }
  }
  const search = new Search(statements, dependences, options);
  const schedule = search.best({ statements, open: [] });
  if (!schedule) throw new Declined(dependences.budget.isSpent ? OVER_BUDGET.reason : "no legal schedule was found");
  const threaded = new Set(search.costs.of(schedule, []).threaded);
  const nodes = new Scanner(dependences, threaded, options).scan(schedule);
  return { nodes, temporaries: planStorage(nodes) };
}
