import { Attribute } from "../builtin/attribute.ts";
import type { Operation } from "../ir/operation.ts";
import { foldResults } from "../rewrite/fold.ts";
import { ForwardAnalysis, type Lattice } from "./forward.ts";

/** A constant, or nothing for a value that varies. */
type Constant = Attribute | undefined;

const lattice: Lattice<Constant> = {
  unknown: () => undefined,
  join: (a, b) => (a === b ? a : undefined),
  equals: (a, b) => a === b,
  transfer(op, values, factOf) {
    const folded = values[0].definingOp && op.regions.length === 0 ? foldResults(op, factOf) : undefined;
    return values.map(({ index }) => {
      const result = folded?.[index];
      return !result || result instanceof Attribute ? result : factOf(result);
    });
  },
  constant: (fact) => fact,
};

/** Which values under an op are constant, by conditional constant propagation over the ops' folders. */
export function constantValues(root: Operation): ForwardAnalysis<Attribute | undefined> {
  return new ForwardAnalysis(root, lattice);
}
