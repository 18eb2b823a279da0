import { arith, complex, IndexMath, llvm, memref } from "@terrace-ir/dialect-std";
import { callRuntime, targetFunctions } from "@terrace-ir/dialect-std/abi";
import {
  type Builder,
  ComplexType,
  type ConversionPattern,
  type Converter,
  conversion,
  DYNAMIC,
  type MixedIndex,
  type Operation,
  type OpView,
  TerraceError,
  TupleType,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { type Boxes, frameSlot, partsOf } from "./boxes.ts";
import { bytesOf, isAggregate, isOpaqueBox, layoutOf, partTypes } from "./layout.ts";
import { elementBytes, follow, partOfElements, sliceOf, toIndex, triplet, wholeArray } from "./sections.ts";
import { accessedNumber, type Views } from "./views.ts";

/** Moves values of any FIR type between memory and the parts that stand for them. */
export class Memory {
  constructor(readonly boxes: Boxes) {}

  /** `op` gets the stack memory for the copy of an aggregate. */
  load(b: Builder, op: Operation, type: Type, address: Value): Value[] {
    if (isOpaqueBox(type)) return [address];
    if (fir.AnyBox.is(type)) return partsOf(b, this.boxes.load(b, type, address));
    if (isAggregate(type)) {
      const copy = frameSlot(b, op, bytesOf(type));
      llvm.memcpy(b, copy, address, arith.index(b, bytesOf(type)));
      return [copy];
    }
    if (!(type instanceof ComplexType || type instanceof TupleType))
      return partTypes(type).map((part, i) => llvm.load(b, part, llvm.gep(b, address, 8 * i)));
    const parts = fir
      .membersOf(type)
      .flatMap((member, i) => this.load(b, op, member, llvm.gep(b, address, layoutOf(type).offsets[i])));
    return type instanceof ComplexType ? [complex.create(b, parts[0], parts[1])] : parts;
  }

  store(b: Builder, c: Converter, value: Value, address: Value): void {
    const { type } = value;
    if (isOpaqueBox(type)) throw new TerraceError("a box of unknown rank cannot be stored", b.location);
    if (fir.AnyBox.is(type)) this.boxes.store(b, type, this.boxes.of(b, c, value), address);
    else if (isAggregate(type)) llvm.memcpy(b, address, c.one(value), arith.index(b, bytesOf(type)));
    else if (type instanceof ComplexType || type instanceof TupleType) {
      const members =
        type instanceof ComplexType
          ? [complex.re(b, value), complex.im(b, value)]
          : c.group(type.types, c.parts(value)).map((parts, i) => c.join(b, type.types[i], parts));
      for (const [i, member] of members.entries())
        this.store(b, c, member, llvm.gep(b, address, layoutOf(type).offsets[i]));
    } else for (const [i, part] of c.parts(value).entries()) llvm.store(b, part, llvm.gep(b, address, 8 * i));
  }
}

function allocatedBytes(
  b: Builder,
  boxes: Boxes,
  { in_type, shape, typeparams }: OpView<typeof fir.AllocMem | typeof fir.Alloca>,
): MixedIndex {
  const isArray = fir.SequenceType.is(in_type);
  const element = boxes.types.complete(isArray ? in_type.parameters.elementType : in_type);
  const known = isArray ? in_type.parameters.shape.filter((size) => size !== DYNAMIC) : [];
  return new IndexMath(b).product([
    elementBytes(b, element, typeparams),
    ...known,
    ...shape.map((size) => toIndex(b, size)),
  ]);
}

/** Of what is allocated, so that it suits vector code. */
const ALIGNMENT = 16;

export function memoryPatterns(memory: Memory, views: Views): ConversionPattern[] {
  const { boxes } = memory;
  return [
    conversion(fir.Alloca, (view, b) => {
      const bytes = allocatedBytes(b, boxes, view);
      return typeof bytes === "number" ? frameSlot(b, view.operation, bytes) : llvm.alloca(b, bytes, ALIGNMENT);
    }),
    conversion(fir.AllocMem, (view, b) => {
      const math = new IndexMath(b);
      return callRuntime(b, view.operation, targetFunctions.alloc, [
        math.value(math.max(allocatedBytes(b, boxes, view), 1)),
        math.value(ALIGNMENT),
      ]);
    }),
    conversion(fir.FreeMem, ({ operation, heapref }, b, c) =>
      callRuntime(b, operation, targetFunctions.free, [c.one(heapref)]),
    ),
    conversion(fir.Declare, ({ memref }, _, c) => [c.parts(memref)]),
    conversion(fir.Load, ({ operation, memref: address, res }, b, c) => {
      const element = views.elementFor(b, operation, c.one(address), res.type);
      return element
        ? memref.load(b, element.view, element.subscripts)
        : [memory.load(b, operation, res.type, c.one(address))];
    }),
    conversion(fir.Store, ({ operation, memref: address, value }, b, c) => {
      const element = views.elementFor(b, operation, c.one(address), value.type);
      if (element) memref.store(b, c.one(value), element.view, element.subscripts);
      else memory.store(b, c, value, c.one(address));
      return [];
    }),
    conversion(fir.SaveResult, ({ memref: address, value }, b, c) => {
      if (!isAggregate(value.type) || c.one(value) !== c.one(address)) memory.store(b, c, value, c.one(address));
      return [];
    }),
    conversion(fir.Copy, ({ source, destination }, b, c) => {
      llvm.memmove(b, c.one(destination), c.one(source), arith.index(b, bytesOf(source.type.parameters.elementType)));
      return [];
    }),
    conversion(fir.Coordinate, (view, b, c) => {
      const { operation, ref } = view;
      const path = fir.coordinatePath(view);
      const { elementType } = ref.type.parameters;
      if (!fir.AnyBox.is(operation.operand(0).type)) {
        const start = boxes.types.complete(elementType);
        return llvm.gep(b, c.one(ref), follow(b, operation, start, path).offset);
      }
      const { base, dimensions } = boxes.of(b, c, ref);
      const subscripts = path.splice(0, dimensions.length).map((each) => toIndex(b, each));
      const { offset } = follow(b, operation, boxes.types.complete(fir.scalarOf(ref.type)), path);
      return llvm.gep(
        b,
        base,
        new IndexMath(b).dot(
          subscripts,
          dimensions.map(({ stride }) => stride),
          offset,
        ),
      );
    }),
    conversion(fir.ArrayCoor, (view, b, c) => {
      const { operation, indices, res } = view;
      const math = new IndexMath(b);
      const slice = view.slice && sliceOf(operation, view.slice);
      const whole = wholeArray(b, c, boxes, view);
      if (whole.dimensions.length !== indices.length || (slice && slice.triples.length !== 3 * indices.length))
        throw operation.error("has a shape or a slice of another rank than its array");
      const { base, dimensions } = slice
        ? partOfElements(b, operation, boxes, whole, fir.scalarOf(view.memref.type), slice)
        : whole;
      const subscripts = dimensions.map(({ lower }, d) => {
        const position = math.sub(toIndex(b, indices[d]), lower);
        const { first, step } = slice ? triplet(b, slice, d) : { first: 0, step: undefined };
        return step === undefined ? position : math.dot([position], [step], math.sub(first, lower));
      });
      const accesses = res.users.filter((user) => accessedNumber(user) === res);
      if (accesses.length > 0) views.redirect(b, operation, accesses, base, dimensions, subscripts);
      if (accesses.length === res.users.length) return base;
      return llvm.gep(
        b,
        base,
        math.dot(
          subscripts,
          dimensions.map(({ stride }) => stride),
        ),
      );
    }),
  ];
}
