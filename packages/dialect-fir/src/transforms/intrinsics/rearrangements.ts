import { arith, IndexMath } from "@terrace-ir/dialect-std";
import { Builder, indexType, type Operation, type Value } from "@terrace-ir/ir-core";
import * as fir from "../../ir/index.ts";
import { dimensionOf, type Expansion, extents, isArrayOf, isResultSlot, produce, read, typed } from "./elements.ts";

/** The array that an intrinsic rearranges, if the result has its elements and `added` more dimensions. */
function sourceOf(call: Operation, added = 0): Value | undefined {
  const [slot, source] = call.operands.map(typed);
  return isArrayOf(fir.scalarOf(slot.type), source) && isResultSlot(slot, fir.extentsOf(source.type).length + added)
    ? source
    : undefined;
}

function expandTranspose(call: Operation): void {
  const [b, source] = [Builder.before(call), sourceOf(call)];
  if (source) produce(b, call, extents(b, source).reverse(), (b, at) => read(b, source, at.toReversed()));
}

function expandSpread(call: Operation): void {
  const [b, source] = [Builder.before(call), sourceOf(call, 1)];
  const d = source && dimensionOf(call.operand(2), fir.extentsOf(source.type).length + 1);
  if (!source || d === undefined) return;
  const copies = arith.maxsi(b, fir.convert(b, call.operand(3), indexType), arith.index(b, 0));
  produce(b, call, extents(b, source).toSpliced(d, 0, copies), (b, at) => read(b, source, at.toSpliced(d, 1)));
}

function shiftCircularly(b: Builder, call: Operation, source: Value, d: number, amount: Value): void {
  const math = new IndexMath(b);
  const sizes = extents(b, source);
  const period = math.value(math.max(sizes[d], 1));
  const forward = arith.remsi(
    b,
    arith.addi(b, arith.remsi(b, fir.convert(b, amount, indexType), period), period),
    period,
  );
  produce(b, call, sizes, (b, at) => {
    const ahead = arith.addi(b, at[d], forward);
    return read(
      b,
      source,
      at.with(d, arith.select(b, arith.cmpi(b, "sgt", ahead, period), arith.subi(b, ahead, period), ahead)),
    );
  });
}

function expandCshift(call: Operation): void {
  const [b, source, shift] = [Builder.before(call), sourceOf(call), typed(call.operand(2))];
  const d = source && dimensionOf(call.operand(3), fir.extentsOf(source.type).length);
  const type = fir.scalarOf(shift.type);
  if (source && d !== undefined && isArrayOf(type, shift, 0)) {
    shiftCircularly(b, call, source, d, fir.load(b, b.value(fir.BoxAddr, { val: shift, res: fir.ref(type) })));
  }
}

function expandCshiftVector(call: Operation): void {
  const source = sourceOf(call);
  if (source) shiftCircularly(Builder.before(call), call, source, 0, call.operand(2));
}

export const REARRANGEMENTS: readonly Expansion[] = [
  [/^Transpose$/, 4, expandTranspose],
  [/^Spread$/, 6, expandSpread],
  [/^Cshift$/, 6, expandCshift],
  [/^CshiftVector$/, 5, expandCshiftVector],
];
