import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { arith } from "@terrace-ir/dialect-std";
import { i1, Mapping, type Pattern, pattern } from "@terrace-ir/ir-core";
import { Compress } from "../../ir/buffer-ops.ts";
import { isSparse } from "../../ir/encoding.ts";
import { Foreach } from "../../ir/iteration-ops.ts";
import { axesOf, levelsToDimensions } from "../../ir/levels.ts";
import { zero } from "../../ir/numbers.ts";
import { load, store } from "../emit/arrays.ts";
import { Code } from "../emit/code.ts";
import { entriesOf } from "../storage/entries.ts";
import { axesOfType } from "../storage/storage.ts";

const lowerForeach = pattern(Foreach, ({ operation, tensor: source, initArgs, order, region: { entry } }) => {
  const axes = order && axesOf(order);
  if (order && (!axes || isSparse(source.type)))
    throw operation.error("takes an order only for a dense tensor, and only a permutation");
  const c = Code.before(operation);
  const carried = initArgs.map((init) => c.variable(init));
  entriesOf(c, source, { order: axes }).each((coordinates, value) => {
    const mapping = new Mapping(entry.arguments, [...coordinates, value, ...carried.map((variable) => variable.value)]);
    for (const [i, yielded] of c.b.cloneBody(entry, mapping).entries()) carried[i].value = yielded;
  });
  return carried.map((variable) => variable.value);
});

/** Insertions may come in any order, so the added coordinates need no sort here. */
const lowerCompress = pattern(Compress, ({ operation, values, filled, added, count, tensor: dest, lvlCoords }) => {
  const c = Code.before(operation);
  const dimensions = levelsToDimensions(axesOfType(c, dest.type));
  const result = c.variable(dest);
  c.for(0, count, (i) => {
    const last = load(c, added, i);
    const at = dimensions.map((expr) => c.affine(expr, [...lvlCoords, last]));
    result.value = tensor.insert(c.b, load(c, values, last), result.value, at);
    store(c, values, last, zero(c.b, values.type.elementType));
    store(c, filled, last, arith.constant(c.b, i1, false));
  });
  return result.value;
});

/** The ops that become loops, which may carry sparse tensors and insert into them. */
export const loopPatterns: readonly Pattern[] = [lowerForeach, lowerCompress];
