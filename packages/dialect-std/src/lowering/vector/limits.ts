import { FunctionLike, FunctionType, type Operation, type Type, typesOf, VectorType } from "@terrace-ir/ir-core";
import { sizeOf } from "../../abi/index.ts";
import * as memref from "../../ir/memref/index.ts";
import { iterationSpace } from "../../ir/vector/contraction.ts";
import * as vector from "../../ir/vector/index.ts";
import { rowOf } from "./parts.ts";

/** Vectors are unrolled whole, so these bound the code that one op becomes. */
const MOST_ELEMENTS = 2 ** 14;
const MOST_PRODUCTS = 2 ** 17;

function checkType(op: Operation, type: Type): void {
  if (type instanceof FunctionType) for (const each of [...type.inputs, ...type.results]) checkType(op, each);
  if (!(type instanceof VectorType)) return;
  if (type.isScalable) throw op.error(`cannot run: ${type} is scalable, and only vectors of a fixed size run`);
  if (type.elementCount > MOST_ELEMENTS) {
    throw op.error(`cannot run: ${type} has more than ${MOST_ELEMENTS} elements; loop over smaller vectors`);
  }
}

/** A row that is padded in a memref of vectors is not where it would be in a memref of scalars. */
function checkTypeCast(
  op: Operation,
  types: readonly { readonly elementType: Type; readonly elementCount: number }[],
): void {
  const [from, to] = types.map(({ elementType }) => rowOf(elementType));
  if (from === to) return;
  for (const { elementType: element, elementCount } of types) {
    if (!(element instanceof VectorType) || elementCount * element.elementCount === rowOf(element)) continue;
    if (sizeOf(element) !== element.elementCount * sizeOf(element.elementType)) {
      throw op.error(`cannot run: the rows of ${element} are padded in memory, as their size is no power of two`);
    }
  }
}

/** Refuses an op that the lowering has no code for, or would make too much code for. */
export function checkLimits(op: Operation): void {
  for (const { type } of op.results) checkType(op, type);
  for (const { blocks } of op.regions) {
    for (const block of blocks) for (const type of typesOf(block.arguments)) checkType(op, type);
  }
  const signature = FunctionLike.match(op)?.type;
  if (signature) checkType(op, signature);
  if (op.definition.dialect !== "vector") return;

  if (vector.VectorScale.is(op)) throw op.error("cannot run: only vectors of a fixed size run");
  const cast = vector.TypeCast.match(op);
  // A view that states its own strides does not depend on those of the cast.
  if (cast && !cast.result.users.every((user) => memref.ReinterpretCast.is(user)))
    checkTypeCast(op, [cast.memref.type, cast.result.type]);
  const contraction = vector.Contraction.match(op);
  if (contraction && iterationSpace(contraction).elementCount > MOST_PRODUCTS) {
    throw op.error(`cannot run: it has more than ${MOST_PRODUCTS} products; loop over smaller contractions`);
  }
}
