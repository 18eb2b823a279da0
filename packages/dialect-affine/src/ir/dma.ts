import {
  AffineMapAttr,
  AnyType,
  defineOp,
  type Effect,
  indexType,
  MemRefType,
  type Operation,
  type OpParser,
  type OpPrinter,
  reads,
  Token,
  type Value,
  variadic,
  writes,
} from "@terrace-ir/ir-core";
import { verifySubscripts } from "./memory-ops.ts";
import { parseSubscripts, printSubscripts } from "./operand-syntax.ts";
import type { ValueMap } from "./value-map.ts";

/** An element of a memref. */
export interface Place {
  readonly memref: Value;
  readonly subscripts: ValueMap;
}

/** The operands of a DMA op: each place, then the number of elements and, if strided, the stride and the run's length. */
export interface DmaOperands {
  readonly places: readonly Place[];
  readonly counts: readonly Value[];
}

/** The attributes that hold the maps of an op's places. They are not properties, as in upstream. */
function mapNames(placeCount: number): string[] {
  return ["src_map", "dst_map", "tag_map"].slice(-placeCount);
}

/** The source, the destination and the tag of an `affine.dma_start`, or the tag of an `affine.dma_wait`. */
export function dmaOperands(op: Operation): DmaOperands {
  const rest = op.operands;
  const places = mapNames(DmaStart.is(op) ? 3 : 1).map((name) => {
    const attribute = op.attribute(name);
    if (!(attribute instanceof AffineMapAttr)) throw op.error(`needs the attribute '${name}', an affine map`);
    const [memref, ...operands] = rest.splice(0, 1 + attribute.map.inputCount);
    if (!memref) throw op.error(`has no operand for the memref of '${name}'`);
    return { memref, subscripts: { map: attribute.map, operands } };
  });
  return { places, counts: rest };
}

/** @internal The fields of a DMA op. */
export function dmaFields({ places, counts }: DmaOperands) {
  return {
    operands: [...places.flatMap(({ memref, subscripts }) => [memref, ...subscripts.operands]), ...counts],
    attributes: mapNames(places.length).map((name, i) => ({
      name,
      value: AffineMapAttr.get(places[i].subscripts.map),
    })),
  };
}

function parseDma(p: OpParser, placeCount: number) {
  const named = mapNames(placeCount).map(() => {
    const place = { name: p.operand(), subscripts: parseSubscripts(p) };
    p.expect(",");
    return place;
  });
  // As upstream, the list may end in a comma.
  const counts = [p.resolve(p.operand(), indexType)];
  while (p.eat(",") && p.at(Token.Value)) counts.push(p.resolve(p.operand(), indexType));
  p.expect(":");
  const memrefs = p.resolveAll(
    named.map(({ name }) => name),
    p.types(),
  );
  return dmaFields({ places: named.map(({ subscripts }, i) => ({ memref: memrefs[i], subscripts })), counts });
}

function printDma(op: Operation, p: OpPrinter): string {
  const { places, counts } = dmaOperands(op);
  const texts = places.map(({ memref, subscripts }) => printSubscripts(p, memref, subscripts));
  return ` ${texts.join(", ")}, ${p.values(counts)} : ${p.typesOf(places.map(({ memref }) => memref))}`;
}

function verifyDma(op: Operation, allowedCounts: readonly number[]): void {
  const { places, counts } = dmaOperands(op);
  for (const { memref, subscripts } of places) {
    if (!memref.is(MemRefType)) throw op.error(`expects a memref, got ${memref.type}`);
    verifySubscripts(op, memref, subscripts);
  }
  if (!allowedCounts.includes(counts.length) || counts.some(({ type }) => type !== indexType)) {
    throw op.error(`expects ${allowedCounts.join(" or ")} indices after its tag, got ${counts.length} operands`);
  }
}

export const DmaStart = defineOp("affine.dma_start", {
  summary: "Starts a copy between two memrefs, which has ended when a wait on its tag returns.",
  operands: { operands: variadic(AnyType) },
  parse: (p) => parseDma(p, 3),
  print: ({ operation }, p): string => printDma(operation, p),
  verify: (_, op): void => verifyDma(op, [1, 3]),
  effects({ operation }): Effect[] {
    const [source, destination, tag] = dmaOperands(operation).places;
    return [reads(source.memref), writes(destination.memref), writes(tag.memref)];
  },
});

/** It declares no effects, since the copy that it waits for may touch any memory until then. */
export const DmaWait = defineOp("affine.dma_wait", {
  summary: "Waits for the copy with a tag to end.",
  operands: { operands: variadic(AnyType) },
  parse: (p) => parseDma(p, 1),
  print: ({ operation }, p): string => printDma(operation, p),
  verify: (_, op): void => verifyDma(op, [1]),
});
