import { Builder, type Operation, TensorType, type Type, type Value } from "@terrace-ir/ir-core";
import { isSparse, withEncoding } from "../ir/encoding.ts";
import { Convert } from "../ir/tensor-ops.ts";

function dense(type: Type): Type {
  return type instanceof TensorType && isSparse(type) ? withEncoding(type, undefined) : type;
}

/**
 * Runs an op on dense copies of its sparse operands, or of those `chosen`, and converts its results back. This is the
 * last resort for what has no sparse form. Returns the dense op.
 */
export function throughDense(op: Operation, chosen?: readonly number[]): Operation {
  const b = Builder.before(op);
  const convert = (source: Value, dest: Type): Value =>
    source.type === dest ? source : b.create(Convert, { source, dest }).dest;
  const operands = op.operands.map((operand, i) =>
    chosen?.includes(i) === false ? operand : convert(operand, dense(operand.type)),
  );
  const copy = b.recreate(op, { operands, resultTypes: op.resultTypes.map(dense) });
  op.replaceWith(copy.results.map((result, i) => convert(result, op.results[i].type)));
  return copy;
}
