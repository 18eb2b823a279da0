import type { Bound, Domain } from "../model/domain.ts";
import type { Buffer, Reference } from "../model/expression.ts";
import type { Linear, Variable } from "../model/linear.ts";
import type { Reduction } from "../model/reductions.ts";
import type { Statement } from "../model/statement.ts";
import type { Header } from "../model/tree.ts";

/** One end of a range: of the tightest bound of each list, the loosest. */
export type Limit = readonly (readonly Bound[])[];

export interface PlannedLoop extends Header {
  readonly kind: "loop";
  readonly first: Limit;
  readonly last: Limit;
  readonly isThreaded: boolean;
  /** Elements that are loaded before the loop, and stored after it if it writes them. */
  readonly kept: readonly Reference[];
  /** For a vector loop that reduces, the reduction. Each lane gathers a part, and the parts are combined at the end. */
  readonly reduction?: Reduction;
  readonly body: readonly PlanNode[];
}

export interface Guard {
  readonly kind: "guard";
  readonly conditions: Domain;
  readonly body: readonly PlanNode[];
}

export type PlanNode = PlannedLoop | Guard | Statement;

/** One dimension of the array that holds the copies of a temporary. */
export type Axis = { readonly copy: number } & (
  | { readonly kind: "jammed"; readonly size: number }
  | { readonly kind: "tile"; readonly start: Linear; readonly size: number }
  | { readonly kind: "range"; readonly first: Limit; readonly last: Limit }
);

/** Where a temporary lives. */
export interface Storage {
  /** Without axes it lives in registers. */
  readonly axes?: readonly Axis[];
  /** The counter of the threaded loop in each of whose iterations it is allocated, if it is private to one. */
  readonly thread?: Variable;
}

/** All that the emitter needs to know of a schedule. */
export interface Plan {
  readonly nodes: readonly PlanNode[];
  readonly temporaries: ReadonlyMap<Buffer, Storage>;
}

/** Each statement of a plan with the loops around it. */
export function* placedIn(
  nodes: readonly PlanNode[],
  path: readonly PlannedLoop[] = [],
): Generator<[Statement, readonly PlannedLoop[]]> {
  for (const node of nodes) {
    if (node.kind === "statement") yield [node, path];
    else yield* placedIn(node.body, node.kind === "loop" ? [...path, node] : path);
  }
}
