import { capturedValues, type Operation, type Value } from "@terrace-ir/ir-core";
import { members } from "../ir/iteration-ops.ts";
import { Binary, Select, Unary } from "../ir/semiring-ops.ts";
import type { Kernel } from "./kernel.ts";
import { isZeroConstant, sparsityOf } from "./sparsity.ts";

/**
 * A merge lattice (Kjolstad et al., 2017) for one loop. Each point is a set of iterators, as bits, and stands for the
 * coordinates that all of them have. The points are closed under union. The empty set stands for every coordinate.
 */
export type Lattice = readonly number[];

export const NOWHERE: Lattice = [];
export const EVERYWHERE: Lattice = [0];

function conjunction(a: Lattice, b: Lattice): Lattice {
  return [...new Set(a.flatMap((x) => b.map((y) => x | y)))];
}

export function disjunction(a: Lattice, b: Lattice): Lattice {
  return [...new Set([...conjunction(a, b), ...a, ...b])];
}

/** Larger sets first, as loops and cases take them. */
export function ordered(lattice: Lattice): Lattice {
  return lattice.toSorted((x, y) => members(y).length - members(x).length || x - y);
}

/** The coordinates of `base`, at which the iterators of `readers` are looked at as well. */
function reading(base: Lattice, readers: readonly Lattice[]): Lattice {
  return readers.reduce((lattice, reader) => conjunction(lattice, disjunction(reader, EVERYWHERE)), base);
}

function ownLattice(op: Operation, operands: readonly Lattice[]): Lattice {
  const [x, y] = operands;
  const [unary, binary] = [Unary.match(op), Binary.match(op)];
  if (unary) return unary.absentRegion.isEmpty ? x : disjunction(x, EVERYWHERE);
  if (binary) {
    const left = binary.left_identity || !binary.leftRegion.isEmpty ? x : NOWHERE;
    const right = binary.right_identity || !binary.rightRegion.isEmpty ? y : NOWHERE;
    return [...new Set([...conjunction(x, y), ...left, ...right])];
  }
  switch (Select.is(op) ? "union" : sparsityOf(op)) {
    case "intersection":
      return conjunction(x, y);
    case "left":
      return reading(x, [y]);
    case "choice":
      return reading(disjunction(y, operands[2]), [x]);
    case "everywhere":
      return reading(EVERYWHERE, operands);
    default:
      return operands.reduce(disjunction, NOWHERE);
  }
}

/** Where a kernel has something to do, given where each of its operands has entries. */
export function latticeOf({ body, update }: Kernel, operands: readonly Lattice[]): Lattice {
  const lattices = new Map(body.arguments.map((argument, t) => [argument, operands[t]]));
  const of = (value: Value): Lattice => (isZeroConstant(value) ? NOWHERE : (lattices.get(value) ?? EVERYWHERE));
  for (const op of body.withoutTerminator) {
    const captured = op.regions.length > 0 ? capturedValues(op) : [];
    const lattice = reading(ownLattice(op, op.operands.map(of)), captured.map(of));
    for (const result of op.results) lattices.set(result, lattice);
  }
  return update.triggers.map(of).reduce(disjunction, update.visitsAll ? EVERYWHERE : NOWHERE);
}
