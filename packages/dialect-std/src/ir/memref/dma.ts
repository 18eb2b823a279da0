import {
  AnyMemRef,
  AnyType,
  defineOp,
  indexType,
  MemRefType,
  type OperandName,
  type Operation,
  type OpParser,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { verifyIndices } from "../shaping/indices.ts";

/** An element of a memref. */
export interface Place {
  readonly memref: Value<MemRefType>;
  readonly indices: readonly Value[];
}

/** The operands of `memref.dma_start`, by their meaning. */
export interface Transfer {
  readonly source: Place;
  readonly target: Place;
  readonly count: Value;
  readonly tag: Place;
  /** Nothing, or the distance between runs and the number of elements in each. */
  readonly striding: readonly Value[];
}

export function transferOf(op: Operation): Transfer {
  const rest = op.operands;
  const indices = (noun: string, length: number): Value[] => {
    const values = rest.splice(0, length);
    if (values.length < length || values.some(({ type }) => type !== indexType)) {
      throw op.error(`expects ${length} of its operands to be the ${noun}, of type index`);
    }
    return values;
  };
  const place = (noun: string): Place => {
    const memref = rest.shift();
    if (!memref?.is(MemRefType)) throw op.error(`expects a ranked memref as its ${noun}`);
    return { memref, indices: indices(`${noun}'s indices`, memref.type.rank) };
  };
  const [source, target, [count], tag] = [place("source"), place("target"), indices("count", 1), place("tag")];
  if (rest.length !== 0 && rest.length !== 2) throw op.error("expects a stride and a run length, or neither");
  return { source, target, count, tag, striding: indices("stride and run length", rest.length) };
}

function parsePlace(p: OpParser): [OperandName, OperandName[]] {
  return [p.operand(), p.operands("[", "]")];
}

export const DmaStart = defineOp("memref.dma_start", {
  summary: "Starts to copy elements from one memref to another.",
  operands: { values: variadic(AnyType) },
  parse(p) {
    const next = <T>(item: T): T => {
      p.expect(",");
      return item;
    };
    const [source, target, count, tag] = [next(parsePlace(p)), next(parsePlace(p)), next(p.operand()), parsePlace(p)];
    const striding = p.eat(",") ? p.operands() : [];
    const attributes = p.optionalAttributes();
    p.expect(":");
    const types = p.types();
    const memrefs = p.resolveAll([source[0], target[0], tag[0]], types);
    const indices = [source[1], [...target[1], count], [...tag[1], ...striding]];
    return { values: memrefs.flatMap((memref, i) => [memref, ...p.resolveAll(indices[i], indexType)]), attributes };
  },
  print({ operation }, p) {
    const { source, target, count, tag, striding } = transferOf(operation);
    const place = ({ memref, indices }: Place): string => `${p.value(memref)}[${p.values(indices)}]`;
    const operands = [
      place(source),
      place(target),
      p.value(count),
      place(tag),
      ...striding.map((each) => p.value(each)),
    ];
    return ` ${operands.join(", ")}${p.attributes(operation)} : ${p.typesOf([source.memref, target.memref, tag.memref])}`;
  },
  verify(_, op) {
    transferOf(op);
  },
});

export const DmaWait = defineOp("memref.dma_wait", {
  summary: "Waits until the copy with a tag has ended.",
  operands: { tagMemRef: AnyMemRef, tagIndices: variadic(indexType), numElements: indexType },
  format: "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
  verify: ({ tagMemRef, tagIndices }, op) => verifyIndices(op, tagMemRef, tagIndices),
});
