import { arith, IndexMath, llvm, scf } from "@terrace-ir/dialect-std";
import {
  type Builder,
  type ConversionPattern,
  type Converter,
  constantIndex,
  conversion,
  i1,
  i8,
  i32,
  indexType,
  type MixedIndex,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { BOX } from "../runtime/box-layout.ts";
import { attributeOf, type Box, type Boxes, frameSlot, isNotNull, packed } from "./boxes.ts";
import { bytesOf, isOpaqueBox } from "./layout.ts";
import { boundsOf, partOfElements, section, sliceOf, wholeArray } from "./sections.ts";

const ASSUMED_SIZE = -1;

export function boxPatterns(boxes: Boxes): ConversionPattern[] {
  /** The result of an op that describes `whole`, or a slice of it. A dimension without elements starts at one. */
  const describe = (b: Builder, op: Operation, whole: Box, slice: Value | undefined): Value[][] => {
    const math = new IndexMath(b);
    const [{ type }, cut] = [op.results[0], slice && sliceOf(op, slice)];
    const box = cut
      ? section(b, op, partOfElements(b, op, boxes, whole, fir.scalarOf(op.operand(0).type), cut), cut)
      : whole;
    if (!isOpaqueBox(type) && box.dimensions.length !== fir.extentsOf(type).length)
      throw op.error(`describes an array of rank ${box.dimensions.length}, which ${type} is not`);
    const dimensions = box.dimensions.map((each) =>
      each.lower === 1 ? each : { ...each, lower: math.select(math.compare("eq", each.extent, 0), 1, each.lower) },
    );
    return [boxes.as(b, op, { ...box, dimensions }, type)];
  };
  const query = (
    kind: typeof fir.BoxEleSize,
    answer: (box: Box, math: IndexMath, type: Type) => MixedIndex | boolean,
  ): ConversionPattern =>
    conversion(kind, ({ val, res }, b, c) => {
      const math = new IndexMath(b);
      if (!fir.AnyBox.is(val.type) || (isOpaqueBox(val.type) && kind !== fir.BoxEleSize)) return false;
      const found = answer(boxes.of(b, c, val), math, val.type);
      return arith.convert(b, math.value(typeof found === "boolean" ? Number(found) : found), res.type);
    });
  /** The runtime takes a type as a box that holds its code. */
  const typeDescriptor = (b: Builder, op: Operation, code: Value): Value => {
    const slot = frameSlot(b, op, BOX.dimensions);
    llvm.store(b, code, llvm.gep(b, slot, BOX.type));
    return slot;
  };

  return [
    conversion(fir.Embox, (view, b, c) => {
      const { operation, slice, sourceBox } = view;
      const whole = wholeArray(b, c, boxes, view);
      if (!sourceBox) return describe(b, operation, whole, slice);
      const { type, elementBytes } = boxes.of(b, c, sourceBox);
      return describe(
        b,
        operation,
        { ...whole, type, elementBytes, dimensions: packed(b, whole.dimensions, elementBytes) },
        slice,
      );
    }),
    conversion(fir.Rebox, ({ operation, box, shape, slice }, b, c) => {
      const whole = wholeArray(b, c, boxes, { operation, memref: box, shape });
      const { lowers, extents } = boundsOf(b, operation, shape);
      const unit = whole.dimensions[0]?.stride ?? whole.elementBytes;
      const reshaped =
        !slice &&
        extents &&
        packed(
          b,
          extents.map((extent, d) => ({ lower: lowers?.[d] ?? 1, extent })),
          unit,
        );
      return describe(b, operation, reshaped ? { ...whole, dimensions: reshaped } : whole, slice);
    }),
    conversion(fir.ReboxAssumedRank, ({ operation, box, lbs_modifier, res }, b, c) => {
      const math = new IndexMath(b);
      const [source, copy] = [c.one(box), frameSlot(b, operation, bytesOf(res.type))];
      const rank = rankAt(b, source);
      llvm.memcpy(b, copy, source, math.value(math.dot([rank], [BOX.dimensionBytes], BOX.dimensions)));
      llvm.store(b, arith.constant(b, i8, attributeOf(res.type)), llvm.gep(b, copy, BOX.attribute));
      if (lbs_modifier === "preserve") return copy;
      scf.forLoop(b, { from: 0, to: rank }, (b, d) => {
        const lower = llvm.gep(b, copy, new IndexMath(b).dot([d], [BOX.dimensionBytes], BOX.dimensions));
        llvm.store(b, arith.index(b, lbs_modifier === "ones" ? 1 : 0), lower);
      });
      return copy;
    }),
    conversion(fir.BoxAddr, ({ val }, b, c) => (fir.AnyBox.is(val.type) ? boxes.of(b, c, val).base : c.parts(val)[0])),
    conversion(fir.BoxDims, ({ val, dim }, b, c) => {
      const math = new IndexMath(b);
      if (isOpaqueBox(val.type)) {
        const start = llvm.gep(b, c.one(val), math.mul(arith.convert(b, dim, indexType), BOX.dimensionBytes));
        return [0, 8, 16].map((offset) => llvm.load(b, indexType, llvm.gep(b, start, BOX.dimensions + offset)));
      }
      const rows = boxes.of(b, c, val).dimensions.map(({ lower, extent, stride }) => [lower, extent, stride]);
      const chosen = (others: MixedIndex[], row: MixedIndex[], d: number): MixedIndex[] =>
        row.map((each, i) => math.select(math.compare("eq", arith.convert(b, dim, indexType), d), each, others[i]));
      return (rows[constantIndex(dim) ?? -1] ?? rows.reduce(chosen, [1, 0, 0])).map((each) => math.value(each));
    }),
    conversion(fir.BoxRank, ({ box, res }, b, c) => {
      const held = fir.AnyReference.is(box.type) ? box.type.parameters.elementType : box.type;
      if (!isOpaqueBox(held)) return arith.constant(b, res.type, fir.extentsOf(held).length);
      return arith.convert(b, rankAt(b, c.one(box)), res.type);
    }),
    conversion(fir.IsContiguousBox, ({ box, innermost }, b, c) => {
      if (isOpaqueBox(box.type)) return false;
      const math = new IndexMath(b);
      const { dimensions, elementBytes } = boxes.of(b, c, box);
      const tests = packed(b, dimensions.slice(0, innermost ? 1 : undefined), elementBytes).map(
        ({ stride, extent }, d) =>
          arith.ori(b, math.compare("eq", stride, dimensions[d].stride), math.compare("eq", extent, 1)),
      );
      return tests.reduce((all, each) => arith.andi(b, all, each), arith.constant(b, i1, 1));
    }),
    query(fir.BoxEleSize, ({ elementBytes }) => elementBytes),
    query(fir.BoxTotalElements, ({ dimensions }, math) => math.product(dimensions.map(({ extent }) => extent))),
    query(fir.BoxIsArray, ({ dimensions }) => dimensions.length > 0),
    query(fir.BoxIsAlloc, (_box, _math, type) => fir.isAllocatable(type)),
    query(fir.BoxIsPtr, (_box, _math, type) => fir.isPointer(type)),
    conversion(fir.IsAssumedSize, ({ val }, b, c) => {
      const math = new IndexMath(b);
      if (!isOpaqueBox(val.type))
        return math.compare("eq", boxes.of(b, c, val).dimensions.at(-1)?.extent ?? 0, ASSUMED_SIZE);
      const rank = rankAt(b, c.one(val));
      const last = llvm.gep(b, c.one(val), math.dot([math.sub(rank, 1)], [BOX.dimensionBytes], BOX.dimensions + 8));
      return arith.andi(
        b,
        math.compare("ne", rank, 0),
        math.compare("eq", llvm.load(b, indexType, last), ASSUMED_SIZE),
      );
    }),
    conversion(fir.BoxTypeCode, ({ val, res }, b, c) => arith.convert(b, boxes.of(b, c, val).type, res.type)),
    conversion(fir.BoxTypeDesc, ({ operation, val }, b, c) => typeDescriptor(b, operation, boxes.of(b, c, val).type)),
    conversion(fir.TypeDesc, ({ operation, in_type }, b) =>
      typeDescriptor(b, operation, arith.constant(b, i32, boxes.types.code(in_type))),
    ),
    conversion(fir.AssumedSizeExtent, (_, b) => arith.index(b, ASSUMED_SIZE)),
    conversion(fir.IsAssumedSizeExtent, ({ val }, b) =>
      arith.cmpi(b, "eq", val, arith.constant(b, val.type, ASSUMED_SIZE)),
    ),
    conversion(fir.EmboxChar, ({ memref, len }, b, c) => [[c.one(memref), arith.convert(b, len, indexType)]]),
    conversion(fir.UnboxChar, ({ boxchar, len }, b, c) => [
      c.parts(boxchar)[0],
      arith.convert(b, c.parts(boxchar)[1], len.type),
    ]),
    conversion(
      fir.BoxCharLen,
      ({ val, res }, b, c) => fir.BoxCharType.is(val.type) && arith.convert(b, c.parts(val)[1], res.type),
    ),
    conversion(fir.IsPresent, ({ val }, b, c) => isPresent(b, c, val)),
  ];
}

function isPresent(b: Builder, c: Converter, value: Value): Value {
  const [first, second] = c.parts(value);
  if (fir.AnyBox.is(value.type) && second) return second;
  return first.type === llvm.ptr ? isNotNull(b, first) : arith.cmpi(b, "ne", first, arith.constant(b, first.type, 0));
}

function rankAt(b: Builder, box: Value): Value {
  return arith.convert(b, llvm.load(b, i8, llvm.gep(b, box, BOX.rank)), indexType);
}
