// What both directions of a PRIF call need: room for arguments, and tests for optional ones.
import * as fir from "@terrace-ir/dialect-fir/fir";
import { func, scf } from "@terrace-ir/dialect-std";
import { type Builder, TerraceError, type Value } from "@terrace-ir/ir-core";

/** A builder at the start of the function, where a variable takes stack only once. */
export function atEntry(b: Builder): Builder {
  let scope = b.block?.parentOp;
  while (scope && !func.Func.is(scope)) scope = scope.parentOp;
  if (!scope) throw new TerraceError("a PRIF call must stand in a function", b.location);
  return b.atStart(scope.regions[0].entry);
}

/** A value as it was before any `fir.convert`, which is where a `!fir.box<none>` still has its type. */
export function unconverted(value: Value): Value {
  let source = value;
  for (let op = fir.Convert.match(source.definingOp); op; op = fir.Convert.match(source.definingOp)) source = op.value;
  return source;
}

type Build = (b: Builder) => void;

/** Builds one branch where it is known whether an argument is present, and else both. */
export function ifPresent(b: Builder, argument: Value, then: Build, otherwise?: Build): void {
  const { definingOp: source } = unconverted(argument);
  if (fir.Absent.is(source)) otherwise?.(b);
  else if (fir.Alloca.is(source) || fir.Embox.is(source)) then(b);
  else scf.ifThen(b, b.value(fir.IsPresent, { val: argument }), then, otherwise);
}
