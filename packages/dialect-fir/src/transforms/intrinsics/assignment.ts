import { arith, cf, scf } from "@terrace-ir/dialect-std";
import { Builder, i64, type Operation } from "@terrace-ir/ir-core";
import type { Variables } from "../../analysis/variables.ts";
import * as fir from "../../ir/index.ts";
import { mayOverlap } from "../../ir/view-op.ts";
import { areEqual, type Expansion, eachElement, extents, isArrayOf, read, typed } from "./elements.ts";

/** An allocatable that must get another shape is still left to the runtime. */
function expandAssign(call: Operation, variables: Variables): void {
  const [slot, source] = call.operands.slice(0, 2).map(typed);
  const held = fir.AnyReference.is(slot.type) ? slot.type.parameters.elementType : undefined;
  const [element, rank] = [fir.scalarOf(slot.type), fir.extentsOf(slot.type).length];
  const isScalar = isArrayOf(element, source, 0);
  if (
    !held ||
    !fir.BoxType.is(held) ||
    fir.isPointer(held) ||
    rank === 0 ||
    fir.AnyReferenceOrBox.is(element) ||
    !fir.fitsRegisters(element)
  )
    return;
  if (!isScalar && !isArrayOf(element, source, rank)) return;
  const b = Builder.before(call);
  const stores = fir.isAllocatable(held) ? [] : slot.users.flatMap((user) => fir.Store.match(user) ?? []);
  if (
    !fir.isAllocatable(held) &&
    (stores.length !== 1 || !fir.Alloca.is(slot.definingOp) || stores[0].operation.block !== call.block)
  )
    return;
  const target = stores[0]?.value ?? fir.load(b, slot);
  if (!isScalar && mayOverlap(variables.of(target), variables.of(source))) return;

  const sizes = extents(b, target);
  const copy = (b: Builder): void => {
    const scalar = isScalar ? fir.load(b, b.value(fir.BoxAddr, { val: source, res: fir.ref(element) })) : undefined;
    eachElement(b, sizes, (b, at) => fir.store(b, scalar ?? read(b, source, at), fir.element(b, target, at)));
  };
  const conforms = isScalar ? undefined : areEqual(b, sizes, extents(b, source));
  if (fir.isAllocatable(held)) {
    const address = fir.convert(b, b.value(fir.BoxAddr, { val: target, res: held.parameters.elementType }), i64);
    const isAllocated = arith.cmpi(b, "ne", address, arith.constant(b, i64, 0));
    scf.ifThen(b, conforms ? arith.andi(b, isAllocated, conforms) : isAllocated, copy, (b) => void b.clone(call));
  } else {
    if (conforms) cf.assert(b, conforms, "the two sides of an array assignment differ in shape");
    copy(b);
  }
  call.erase();
}

export const ASSIGNMENTS: readonly Expansion[] = [[/^Assign(Temporary)?$/, 4, expandAssign]];
