import { scf } from "@terrace-ir/dialect-std";
import { effectsOf, isPure, isScalar, type Operation, type Value, walk, walkPostOrder } from "@terrace-ir/ir-core";
import { Variables } from "../analysis/variables.ts";
import * as fir from "../ir/index.ts";
import { mayOverlap, type Variable } from "../ir/view-op.ts";

/** Whether an address is a variable or a component of one, so that it can be read even if the loop would not run. */
export function isWholeVariable(address: Value): boolean {
  let op = address.definingOp;
  while (
    op &&
    (fir.Convert.is(op) || fir.Declare.is(op) || fir.Load.is(op) || fir.BoxAddr.is(op) || fir.Coordinate.is(op))
  ) {
    const isIndirect = fir.Load.is(op) && !fir.LLVMPointerType.is(op.operand(0).type);
    const isElement = fir.Coordinate.is(op) && fir.extentsOf(op.operand(0).type).length > 0;
    if (isIndirect || isElement) return false;
    op = op.operand(0).definingOp;
  }
  return !op || fir.Alloca.is(op) || fir.AddrOf.is(op);
}

function hoistFrom(loop: Operation, variables: Variables): void {
  const changes = effectsOf(loop)?.filter(({ kind }) => kind === "write" || kind === "free");
  const written = new Map<string | undefined, Variable[]>();
  const unnamed: (Value | undefined)[] = [];
  for (const { value } of changes ?? [{ value: undefined }]) {
    const variable = value && variables.of(value);
    if (!variable) unnamed.push(value);
    else if (!written.get(variable.object)?.push(variable)) written.set(variable.object, [variable]);
  }
  // A number that is written to an unknown place is not part of a box.
  const keepsBoxes = unnamed.every(
    (address) =>
      address &&
      isScalar(fir.scalarOf(address.type)) &&
      fir.ReferenceType.is(address.type) &&
      !fir.AnyBox.is(address.type.parameters.elementType),
  );
  const isInvariant = (op: Operation): boolean => {
    const load = fir.Load.match(op);
    const variable = load && isWholeVariable(load.memref) && variables.of(load.memref);
    if (!variable || written.get(variable.object)?.some((other) => mayOverlap(variable, other))) return false;
    const { type } = load.res;
    return fir.AnyBox.is(type) ? keepsBoxes : unnamed.length === 0 && fir.fitsRegisters(type);
  };
  for (const region of loop.regions) {
    walk(region, (op) => {
      if (op.regions.length > 0 || op.results.length === 0 || op.operands.some((value) => loop.defines(value))) return;
      if (isPure(op) || isInvariant(op)) op.moveBefore(loop);
    });
  }
}

/** Moves out of loops the reads of variables that they do not change, such as bounds, factors and boxes. */
export function hoistLoads(root: Operation): void {
  const variables = new Variables();
  walkPostOrder(root, (op) => {
    if (scf.For.is(op)) hoistFrom(op, variables);
  });
}
