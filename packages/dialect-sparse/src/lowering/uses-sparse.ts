import { FunctionLike, findOp, type Operation } from "@terrace-ir/ir-core";
import { isSparse } from "../ir/encoding.ts";

/** Whether there is anything for the sparse compiler to do. Most programs leave it after this one walk. */
export function usesSparseTensors(root: Operation): boolean {
  const isRelevant = (op: Operation): boolean => {
    const signature = op.regions.length > 0 ? FunctionLike.match(op)?.type : undefined;
    if (signature) return signature.inputs.some(isSparse) || signature.results.some(isSparse);
    return op.definition.dialect === "sparse_tensor" || op.results.some(({ type }) => isSparse(type));
  };
  return findOp(root, isRelevant) !== undefined;
}
