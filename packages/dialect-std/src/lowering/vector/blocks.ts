import { type Builder, type Converter, i1, type MemRefType, type Type, type Value } from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import * as vector from "../../ir/vector/index.ts";
import type { Lane } from "../../ir/vector/rearrangement.ts";
import { coordinatesOf, lengthOf, range } from "../../ir/vector/shapes.ts";
import { combineByHalves, elementsOf, type Lanes, toParts } from "./lanes.ts";
import { nativeLanes, partType, type Span, spans } from "./parts.ts";

/** A box of a memref's elements, which are counted in row-major order. */
export interface Block {
  readonly base: Value<MemRefType>;
  /** Of the first element. */
  readonly indices: readonly Value[];
  /** The memref's dimensions that the box extends along, in rising order. */
  readonly dims: readonly number[];
  readonly shape: readonly number[];
  /** For each of `dims`, whether the box may pass the memref's end. */
  readonly mayOverrun?: readonly boolean[];
  readonly mask?: Lanes;
}

/** `scf.if`, or only one of its branches where the condition is known. */
export function branch(
  b: Builder,
  condition: Value,
  ifTrue: (b: Builder) => readonly Value[],
  ifFalse?: (b: Builder) => readonly Value[],
): readonly Value[] {
  const known = arith.constantInteger(condition);
  if (known === undefined) return scf.ifThen(b, condition, ifTrue, ifFalse);
  return (known === 0n ? ifFalse?.(b) : ifTrue(b)) ?? [];
}

function indicesAt(b: Builder, { indices, dims, shape }: Block, position: number): Value[] {
  const coordinates = coordinatesOf(position, shape);
  return indices.map((index, d) => {
    const offset = coordinates[dims.indexOf(d)];
    return offset ? arith.addi(b, index, arith.index(b, offset)) : index;
  });
}

/** Whether all elements of a span are selected and lie in the memref. The last one is the first to leave it. */
function isAccessed(b: Builder, block: Block, { start, end }: Span): Value {
  const { base, dims, mayOverrun, mask } = block;
  const and = (x: Value, y: Value): Value => arith.andi(b, x, y);
  const checked = dims.filter((_, i) => mayOverrun?.[i]);
  const last = checked.length > 0 ? indicesAt(b, block, end - 1) : [];
  const conditions = checked.map((d) => arith.cmpi(b, "slt", last[d], memref.dim(b, base, d)));
  if (mask) conditions.push(combineByHalves(b, mask.slice(start, end), and));
  return conditions.length > 0 ? conditions.reduce(and) : arith.constant(b, i1, true);
}

/** The spans that move together: native vectors where a row is contiguous in memory, or else single elements. */
function movableSpans({ base: { type }, dims, shape }: Block): Span[] {
  const isContiguous = dims.at(-1) === type.rank - 1 && type.strided?.strides.at(-1) === 1;
  const length = shape.reduce((product, size) => product * size, 1);
  return spans(length, shape.at(-1) ?? 1, isContiguous ? nativeLanes(type.elementType) : 1);
}

/** The single elements of a span, if some may be accessed while others are not. */
function partialSpans({ mask, mayOverrun }: Block, { start, end }: Span): Span[] | undefined {
  if (end - start === 1 || !(mask || mayOverrun?.at(-1))) return undefined;
  return range(end - start).map((i) => ({ start: start + i, end: start + i + 1 }));
}

/** The lanes of a span. An element of the memref has several if it is a vector. */
function lanesIn({ base }: Block, lanes: Lanes, { start, end }: Span): Lanes {
  const each = lengthOf(base.type.elementType);
  return lanes.slice(start * each, end * each);
}

function spanType({ base }: Block, { start, end }: Span): Type {
  return partType(end - start, base.type.elementType);
}

function spanValue(b: Builder, c: Converter, block: Block, lanes: Lanes, span: Span): Value {
  const type = spanType(block, span);
  return c.join(b, type, toParts(b, type, lanesIn(block, lanes, span)));
}

/**
 * Reads a box, with `fallback`'s lanes where it is masked off or outside the memref. For each register:
 *
 *     %part = scf.if %all { vector.load } else { for each lane: scf.if %one { memref.load } else { fallback } }
 */
export function readBlock(b: Builder, c: Converter, block: Block, fallback: Lanes = []): Lane[] {
  const read = (b: Builder, span: Span): Value => {
    const load = (b: Builder): Value[] => {
      const indices = indicesAt(b, block, span.start);
      const isOne = span.end - span.start === 1;
      return [isOne ? memref.load(b, block.base, indices) : vector.load(b, spanType(block, span), block.base, indices)];
    };
    const otherwise = (b: Builder): Value[] => {
      const elements = partialSpans(block, span)?.map((one) => read(b, one));
      return [elements ? vector.fromElements(b, elements) : spanValue(b, c, block, fallback, span)];
    };
    return branch(b, isAccessed(b, block, span), load, otherwise)[0];
  };
  return movableSpans(block).flatMap((span) => elementsOf(c, read(b, span)));
}

/** Writes a box, but for the elements that are masked off or outside the memref. */
export function writeBlock(b: Builder, c: Converter, block: Block, lanes: Lanes): void {
  const write = (b: Builder, span: Span): Value[] => {
    const store = (b: Builder): Value[] => {
      const [value, indices] = [spanValue(b, c, block, lanes, span), indicesAt(b, block, span.start)];
      (span.end - span.start === 1 ? memref.store : vector.store)(b, value, block.base, indices);
      return [];
    };
    const singles = partialSpans(block, span);
    branch(b, isAccessed(b, block, span), store, singles && ((b) => singles.flatMap((one) => write(b, one))));
    return [];
  };
  for (const span of movableSpans(block)) write(b, span);
}
