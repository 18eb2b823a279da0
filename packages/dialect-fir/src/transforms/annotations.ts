import { Builder, isDead, type Operation, walk, walkPostOrder } from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";

/** With one of these, a variable may change under another name. */
const SHARED = new Set(["target", "volatile", "asynchronous", "cray_pointee"]);

/** Removes the ops that only annotate a value. A `fir.declare` stays where it tells that other names reach a variable. */
export function stripAnnotations(root: Operation): void {
  walk(root, (op) => {
    const variable = fir.Declare.match(op);
    if (variable?.fortran_attrs?.some((flag) => SHARED.has(flag))) {
      fir.Declare.update(op, { shape: undefined, typeparams: [], dummy_scope: undefined, storage: undefined });
    } else if (variable || fir.NoReassoc.is(op)) op.replaceWith([op.operand(0)]);
    else if (fir.UseStmt.is(op)) op.erase();
    else if (fir.VolatileCast.is(op))
      op.replaceWith([fir.convert(Builder.before(op), op.operand(0), op.results[0].type)]);
  });
  eraseDeadOps(root);
}

/** Erases the ops without regions whose results nothing needs. */
export function eraseDeadOps(root: Operation): void {
  const ops: Operation[] = [];
  walkPostOrder(root, (op) => void ops.push(op));
  for (const op of ops.reverse()) if (op.regions.length === 0 && isDead(op)) op.erase();
}
