import {
  AnyType,
  defineOp,
  I64,
  indexType,
  type Operation,
  RecursiveEffects,
  type Type,
  typesOf,
  VectorType,
  variadic,
} from "@terrace-ir/ir-core";
import { Yield } from "./collectives.ts";

/** Whether `share` is what each of `lanes` lanes holds of `whole`. */
function isShareOf(share: Type, whole: Type, lanes: number): boolean {
  if (share === whole) return true;
  if (!(share instanceof VectorType && whole instanceof VectorType)) return false;
  if (share.rank !== whole.rank || share.elementType !== whole.elementType) return false;
  const factors = whole.shape.map((size, d) => size / share.shape[d]);
  return factors.every(Number.isInteger) && factors.reduce((a, b) => a * b, 1) === lanes;
}

function verifyShares(
  op: Operation,
  what: string,
  shares: readonly Type[],
  wholes: readonly Type[],
  lanes: number,
): void {
  if (shares.length === wholes.length && shares.every((share, i) => isShareOf(share, wholes[i], lanes))) return;
  throw op.error(
    `expects its ${what} (${shares.join(", ")}) to be each lane's share of (${wholes.join(", ")}) over ${lanes} lanes`,
  );
}

export const WarpExecuteOnLane0 = defineOp("gpu.warp_execute_on_lane_0", {
  summary: "Runs its body on the first lane alone, on whole vectors of which each lane holds a share.",
  operands: { laneid: indexType, args: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { warp_size: I64 },
  regions: { warpRegion: "single-block" },
  traits: [RecursiveEffects],
  implicitTerminator: () => Yield,
  parse: (p) => ({
    laneid: p.enclosed("(", ")", () => p.resolve(p.operand(), indexType)),
    warp_size: p.enclosed("[", "]", () => p.integer()),
    args: p.eat("args") ? p.enclosed("(", ")", () => p.typedOperands()) : [],
    results: p.optionalArrow(),
    warpRegion: p.body(),
    attributes: p.optionalAttributes(),
  }),
  print: ({ operation, laneid, warp_size, args, results, warpRegion }, p) =>
    [
      `(${p.value(laneid)})[${warp_size}]`,
      args.length > 0 ? ` args(${p.typedValues(args)})` : "",
      results.length > 0 ? ` -> (${p.typesOf(results)})` : "",
      ` ${p.region(warpRegion, { showEmptyTerminator: results.length > 0 })}`,
      p.attributes(operation, ["warp_size"]),
    ].join(""),
  verify({ args, results, warp_size, warpRegion: { entry } }, op) {
    verifyShares(op, "arguments", typesOf(args), typesOf(entry.arguments), warp_size);
    verifyShares(op, "results", typesOf(results), typesOf(entry.terminator.operands), warp_size);
  },
});
