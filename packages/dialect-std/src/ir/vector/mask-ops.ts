import {
  AltersBody,
  AnyType,
  AnyVector,
  Block,
  containerOf,
  count,
  DenseI64Array,
  defineInterface,
  defineOp,
  i1,
  indexType,
  NoRegionArguments,
  type Operation,
  type OpInterface,
  type OpParser,
  optional,
  Pure,
  RecursiveEffects,
  type Region,
  ReturnLike,
  sameItems,
  typesOf,
  type VectorType,
  variadic,
} from "@terrace-ir/ir-core";
import { splatAttr } from "../arith/index.ts";
import { AnyMask, expectType } from "./shapes.ts";

/** An op that `vector.mask` can wrap. */
export const Maskable: OpInterface<{ readonly maskType: VectorType; readonly takesPassthru?: boolean }> =
  defineInterface("Maskable");

const MaskOfAnyRank = containerOf(AnyVector, i1);

function verifySizeCount(op: Operation, type: VectorType, given: number): void {
  const expected = Math.max(type.rank, 1);
  if (given !== expected) throw op.error(`expects ${count(expected, "size")} for ${type}, got ${given}`);
}

export const ConstantMask = defineOp("vector.constant_mask", {
  summary: "A mask that is true in a block of fixed sizes at its start.",
  attributes: { mask_dim_sizes: DenseI64Array },
  results: { result: MaskOfAnyRank },
  traits: [Pure],
  format: "$mask_dim_sizes attr-dict `:` type($result)",
  verify({ mask_dim_sizes: sizes, result: { type } }, op) {
    verifySizeCount(op, type, sizes.length);
    for (const [d, size] of sizes.entries()) {
      const limit = type.shape[d] ?? 1;
      if (size < 0 || size > limit) throw op.error(`expects size #${d} to lie in 0..${limit}, got ${size}`);
      if (type.scalable[d] && size % limit !== 0) throw op.error("must set all or none of a scalable dimension");
    }
    if (sizes.includes(0) && sizes.some((size) => size > 0)) throw op.error("expects all sizes to be 0 if one is");
  },
  fold({ mask_dim_sizes: sizes, result: { type } }) {
    if (sizes.includes(0)) return splatAttr(type, false);
    return type.shape.every((size, d) => size === sizes[d]) ? splatAttr(type, true) : undefined;
  },
});

export const CreateMask = defineOp("vector.create_mask", {
  summary: "A mask that is true in a block at its start, whose sizes are operands.",
  operands: { operands: variadic(indexType) },
  results: { result: MaskOfAnyRank },
  traits: [Pure],
  format: "$operands attr-dict `:` type($result)",
  verify: ({ operands, result }, op) => verifySizeCount(op, result.type, operands.length),
});

export const Yield = defineOp("vector.yield", {
  summary: "Gives the results of a `vector.mask`.",
  operands: { operands: variadic(AnyType) },
  traits: [Pure, ReturnLike],
  format: "attr-dict ($operands^ `:` type($operands))?",
});

/** The op inside a `vector.mask`, unless it holds only its terminator. */
export function maskedOp({ maskRegion }: { readonly maskRegion: Region }): Operation | undefined {
  return maskRegion.entry.last?.previous;
}

/** The terminator that the syntax leaves out yields the results of the op before it. */
function parseBody(p: OpParser): Region {
  const region = p.region();
  const block = region.blocks[0] ?? region.append(new Block());
  if (!Yield.is(block.last)) p.builder.atEnd(block).create(Yield, { operands: block.last?.results });
  return region;
}

export const Mask = defineOp("vector.mask", {
  summary: "Runs one op on only the elements that a mask selects.",
  operands: { mask: AnyMask, passthru: optional(AnyType) },
  results: { results: variadic(AnyType) },
  regions: { maskRegion: "single-block" },
  traits: [RecursiveEffects, AltersBody, NoRegionArguments],
  implicitTerminator: () => Yield,
  parse(p) {
    const mask = p.operand();
    const passthru = p.eat(",") ? p.operand() : undefined;
    const maskRegion = parseBody(p);
    const attributes = p.optionalAttributes();
    const maskType = p.colonType();
    const results = p.optionalArrow();
    if (passthru && results.length === 0) throw p.opError("takes a passthru only if it has a result");
    const resolved = { mask: p.resolve(mask, maskType), passthru: passthru && p.resolve(passthru, results[0]) };
    return { ...resolved, maskRegion, attributes, results };
  },
  print(view, p) {
    const { operation, mask, results, maskRegion } = view;
    const body = p.unnamedOp(maskedOp(view) ?? maskRegion.entry.terminator);
    const types = `${p.type(mask.type)}${p.optionalArrow(typesOf(results))}`;
    return ` ${p.values(operation.operands)} { ${body} }${p.attributes(operation)} : ${types}`;
  },
  verify(view, op) {
    const { mask, passthru, results, maskRegion } = view;
    const inner = maskedOp(view);
    const yielded = maskRegion.entry.terminator.operands;
    if (inner?.previous) throw op.error("expects only one op to mask");
    if (!sameItems(typesOf(yielded), typesOf(results))) {
      throw op.error(`expects its body to give (${typesOf(results).join(", ")}), got (${typesOf(yielded).join(", ")})`);
    }
    if (!inner) return;
    const maskable = Maskable.match(inner);
    if (!maskable) throw op.error(`cannot mask '${inner.name}'`);
    if (!sameItems(yielded, inner.results)) throw op.error("must yield the results of the op that it masks");
    expectType(op, "a mask", mask.type, maskable.maskType);
    if (!passthru) return;
    if (!maskable.takesPassthru) throw op.error(`takes no passthru for '${inner.name}'`);
    expectType(op, "a passthru", passthru.type, results[0].type);
  },
});
