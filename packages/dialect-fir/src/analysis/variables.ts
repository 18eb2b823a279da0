import { constantIndex, FunctionLike, type Operation, Terminator, TupleType, type Value } from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import type { Variable } from "../ir/view-op.ts";

interface Place extends Variable {
  /** The memory is seen as another type than its own, so further components tell nothing. */
  readonly isRetyped?: boolean;
}

/** All that has the `target` attribute, and all that pointers reach. */
const TARGETS: Variable = { object: "target", members: "" };

/** The ops whose first result lies in the memory of their first operand. */
const VIEWS = new Set<unknown>([
  fir.Convert,
  fir.Embox,
  fir.Rebox,
  fir.BoxAddr,
  fir.ArrayCoor,
  fir.Coordinate,
  fir.EmboxChar,
  fir.UnboxChar,
]);

/** Longer chains of views and components are not followed. */
const MAX_STEPS = 64;

/** Whether allocated memory may become that of an allocatable, and so get a second name. */
function isHandedOver(memory: Value): boolean {
  const aliases = new Set([memory]);
  for (const alias of aliases) {
    for (const user of alias.users) {
      if (VIEWS.has(user.definition)) aliases.add(user.results[0]);
      else if (user.hasTrait(Terminator)) return true;
      else if ((fir.Store.match(user) ?? fir.SaveResult.match(user))?.value === alias) {
        if (fir.isAllocatable(alias.type) || fir.isPointer(alias.type)) return true;
      }
    }
  }
  return false;
}

/**
 * Names the variables of one procedure. Fortran lets no two names change the same memory unless both are pointers or
 * targets, whose `fir.declare` ops must be the only ones left.
 */
export class Variables {
  private readonly objects = new Map<Value, Variable | undefined>();

  /** The variable that an address or a box refers to, if that is known. */
  of(address: Value, depth = 0): Place | undefined {
    const op = address.definingOp;
    if (depth > MAX_STEPS) return undefined;
    if (!op)
      return address.argumentOf?.isEntry && FunctionLike.match(address.argumentOf.parentOp)
        ? this.named(address)
        : undefined;
    if (fir.Declare.is(op)) return TARGETS;
    if (fir.Alloca.is(op) || fir.AllocMem.is(op)) return this.named(address);
    if (fir.Load.is(op)) return this.behind(op, depth);
    const global = fir.AddrOf.match(op);
    if (global) return { object: `@${global.symbol}`, members: "" };
    const whole = VIEWS.has(op.definition) ? this.of(op.operand(0), depth + 1) : undefined;
    return whole && whole !== TARGETS ? partOf(whole, op) : whole;
  }

  private named(root: Value): Variable | undefined {
    if (!this.objects.has(root)) {
      const isShared = fir.AllocMem.is(root.definingOp) && isHandedOver(root);
      this.objects.set(root, isShared ? undefined : { object: `%${this.objects.size}`, members: "" });
    }
    return this.objects.get(root);
  }

  /** What a loaded address refers to: the data of an allocatable, or a variable of the host. */
  private behind(load: Operation, depth: number): Variable | undefined {
    const [holder, { type }] = [load.operand(0), load.results[0]];
    if (fir.isPointer(type)) return TARGETS;
    const link = fir.Coordinate.producing(holder)?.ref;
    const isOfHost = link?.argumentOf !== undefined && fir.referent(link.type) instanceof TupleType;
    const owner = fir.isAllocatable(type) || isOfHost ? this.of(holder, depth + 1) : undefined;
    if (!owner || owner === TARGETS) return owner;
    return owner.isRetyped ? undefined : { object: `${owner.object}.${owner.members}*`, members: "" };
  }
}

function partOf(whole: Place, view: Operation): Place {
  const coordinate = fir.Coordinate.match(view);
  const source = fir.referent(view.operand(0).type);
  if (whole.isRetyped) return whole;
  if (!coordinate) return { ...whole, isRetyped: fir.scalarOf(source) !== fir.scalarOf(view.results[0].type) };
  if (fir.SequenceType.is(source)) return { ...whole, isRetyped: true };
  const [first, ...rest] = fir.coordinatePath(coordinate);
  const member = first === undefined ? undefined : constantIndex(first);
  if (member === undefined) return { ...whole, isRetyped: true };
  return { object: whole.object, members: `${whole.members}${member}.`, isRetyped: rest.length > 0 };
}
