import { arith, memref, scf } from "@terrace-ir/dialect-std";
import { type Builder, i1, type Value } from "@terrace-ir/ir-core";
import { baseBuffer } from "../../analysis/tensor-uses.ts";

/** A truth that is known now, or only at run time. */
export type Flag = boolean | Value;

/** A buffer, and whether this name for it has the duty to free it. Each allocation has one such name at a time. */
export interface Holding {
  readonly buffer: Value;
  readonly owns: Flag;
}

export function flagValue(b: Builder, flag: Flag): Value {
  return typeof flag === "boolean" ? arith.constant(b, i1, Number(flag)) : flag;
}

export function and(b: Builder, x: Flag, y: Flag): Flag {
  if (typeof x === "boolean") return x && y;
  return typeof y === "boolean" ? y && x : arith.andi(b, x, y);
}

export function or(b: Builder, x: Flag, y: Flag): Flag {
  if (typeof x === "boolean") return x || y;
  return typeof y === "boolean" ? y || x : arith.ori(b, x, y);
}

export function not(b: Builder, x: Flag): Flag {
  return typeof x === "boolean" ? !x : arith.not(b, x);
}

export function free(b: Builder, { buffer, owns }: Holding): void {
  if (owns === true) memref.dealloc(b, buffer);
  else if (owns) scf.ifThen(b, owns, (b) => memref.dealloc(b, buffer));
}

/** Whether `a` was allocated when `b` already existed. */
function isNewer({ definingOp: a }: Value, { definingOp: b }: Value, here: Builder): boolean {
  if (!a || !memref.Alloc.is(a)) return false;
  return memref.Alloc.is(b) || (a.block === here.block && (b?.block !== a.block || (b?.isBefore(a) ?? true)));
}

/** Whether two memrefs are views of one allocation. */
export function sameAllocation(b: Builder, x: Value, y: Value): Flag {
  const bases = [baseBuffer(x), baseBuffer(y)];
  if (bases[0] === bases[1]) return true;
  if (isNewer(bases[0], bases[1], b) || isNewer(bases[1], bases[0], b)) return false;
  const [p, q] = [x, y].map((source) => b.value(memref.ExtractAlignedPointerAsIndex, { source }));
  return arith.cmpi(b, "eq", p, q);
}

/** Hands each holding to one retained view of its allocation, or else frees it. Returns what each retained one owns. */
export function settle(b: Builder, holdings: readonly Holding[], retained: readonly Value[]): Flag[] {
  const flags = retained.map((): Flag => false);
  const bases = retained.map(baseBuffer);
  for (const { buffer, owns } of holdings) {
    const sure = bases.indexOf(baseBuffer(buffer));
    let left = owns;
    for (const i of sure >= 0 ? [sure] : retained.keys()) {
      const isSame = sameAllocation(b, buffer, retained[i]);
      flags[i] = or(b, flags[i], and(b, left, isSame));
      left = and(b, left, not(b, isSame));
    }
    free(b, { buffer, owns: left });
  }
  return flags;
}
