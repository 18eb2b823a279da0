// Flang leaves array assignment and reductions to its runtime. As loops, they cost no call and the scheduler sees them.

import { arith, cf, IndexMath, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  DYNAMIC,
  FloatType,
  IntegerType,
  i64,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { Variables } from "../analysis/variables.ts";
import * as fir from "../ir/index.ts";
import { mayOverlap } from "../ir/view-op.ts";

/** An argument of the runtime as it was before its type was erased. */
function typed(argument: Value): Value {
  return fir.Convert.producing(argument)?.value ?? argument;
}

function extents(b: Builder, box: Value): Value[] {
  return fir.extentsOf(box.type).map((_, d) => fir.extent(b, box, d));
}

/** Loops over subscripts from one, in the order of memory. */
function eachElement(
  b: Builder,
  sizes: readonly Value[],
  body: (b: Builder, subscripts: readonly Value[], carried: readonly Value[]) => scf.Yielded,
  inits: readonly Value[] = [],
): readonly Value[] {
  const ranges = sizes.map((size) => ({ from: 1, to: new IndexMath(b).add(size, 1) })).reverse();
  return scf.loopNest(b, ranges, (b, counters, carried) => body(b, counters.toReversed(), carried), inits);
}

function read(b: Builder, box: Value, subscripts: readonly Value[]): Value {
  return fir.load(b, fir.element(b, box, subscripts));
}

function areEqual(b: Builder, xs: readonly Value[], ys: readonly Value[]): Value {
  return xs.map((x, d) => arith.cmpi(b, "eq", x, ys[d])).reduce((all, each) => arith.andi(b, all, each));
}

function isNumber(type: Type): boolean {
  return (type instanceof FloatType || type instanceof IntegerType) && type.width >= 32 && type.width <= 64;
}

function isArrayOf(type: Type, box: Value, rank?: number): boolean {
  const { length } = fir.extentsOf(box.type);
  return (
    fir.BoxType.is(box.type) && fir.scalarOf(box.type) === type && (rank === undefined ? length > 0 : length === rank)
  );
}

function expandAssign(call: Operation, variables: Variables): void {
  const [slot, source] = call.operands.slice(0, 2).map(typed);
  const held = fir.AnyReference.is(slot.type) ? slot.type.parameters.elementType : undefined;
  const [element, rank] = [fir.scalarOf(slot.type), fir.extentsOf(slot.type).length];
  const isScalar = isArrayOf(element, source, 0);
  if (
    !held ||
    !fir.BoxType.is(held) ||
    fir.isPointer(held) ||
    rank === 0 ||
    fir.AnyReferenceOrBox.is(element) ||
    !fir.fitsRegisters(element)
  )
    return;
  if (!isScalar && !isArrayOf(element, source, rank)) return;
  const b = Builder.before(call);
  const stores = fir.isAllocatable(held) ? [] : slot.users.flatMap((user) => fir.Store.match(user) ?? []);
  if (
    !fir.isAllocatable(held) &&
    (stores.length !== 1 || !fir.Alloca.is(slot.definingOp) || stores[0].operation.block !== call.block)
  )
    return;
  const target = stores[0]?.value ?? fir.load(b, slot);
  if (!isScalar && mayOverlap(variables.of(target), variables.of(source))) return;

  const sizes = extents(b, target);
  const copy = (b: Builder): void => {
    const scalar = isScalar ? fir.load(b, b.value(fir.BoxAddr, { val: source, res: fir.ref(element) })) : undefined;
    eachElement(b, sizes, (b, at) => fir.store(b, scalar ?? read(b, source, at), fir.element(b, target, at)));
  };
  const conforms = isScalar ? undefined : areEqual(b, sizes, extents(b, source));
  if (fir.isAllocatable(held)) {
    const address = fir.convert(b, b.value(fir.BoxAddr, { val: target, res: held.parameters.elementType }), i64);
    const isAllocated = arith.cmpi(b, "ne", address, arith.constant(b, i64, 0));
    scf.ifThen(b, conforms ? arith.andi(b, isAllocated, conforms) : isAllocated, copy, (b) => void b.clone(call));
  } else {
    if (conforms) cf.assert(b, conforms, "the two sides of an array assignment differ in shape");
    copy(b);
  }
  call.erase();
}

function multiplyAdd(b: Builder, sum: Value, x: Value, y: Value): Value {
  const [add, multiply] = sum.type instanceof FloatType ? [arith.addf, arith.mulf] : [arith.addi, arith.muli];
  return add(b, sum, multiply(b, x, y));
}

function expandDotProduct(call: Operation): void {
  const [x, y] = call.operands.slice(0, 2).map(typed);
  const [type] = call.resultTypes;
  if (!isNumber(type) || !isArrayOf(type, x, 1) || !isArrayOf(type, y, 1)) return;
  const b = Builder.before(call);
  const sizes = extents(b, x);
  cf.assert(b, areEqual(b, sizes, extents(b, y)), "the arguments of dot_product differ in size");
  const step = (b: Builder, at: readonly Value[], [sum]: readonly Value[]) => [
    multiplyAdd(b, sum, read(b, x, at), read(b, y, at)),
  ];
  call.replaceWith(eachElement(b, sizes, step, [arith.constant(b, type, 0)]));
}

/** Reals are added with Kahan's compensation, as the runtime adds them. */
function compensatedAdd(b: Builder, x: Value, [sum, error]: readonly Value[]): Value[] {
  const corrected = arith.subf(b, x, error);
  const isLost = arith.cmpf(b, "uno", corrected, corrected);
  const next = arith.addf(b, sum, arith.select(b, isLost, x, corrected));
  return [
    next,
    arith.select(b, isLost, arith.constant(b, x.type, 0), arith.subf(b, arith.subf(b, next, sum), corrected)),
  ];
}

function expandSum(call: Operation): void {
  const [array, , , , mask] = call.operands.map(typed);
  const [type] = call.resultTypes;
  if (!isNumber(type) || !isArrayOf(type, array) || !fir.Absent.is(mask?.definingOp)) return;
  const b = Builder.before(call);
  const zero = arith.constant(b, type, 0);
  const [total] =
    type instanceof FloatType
      ? eachElement(b, extents(b, array), (b, at, carried) => compensatedAdd(b, read(b, array, at), carried), [
          zero,
          zero,
        ])
      : eachElement(b, extents(b, array), (b, at, [sum]) => [arith.addi(b, sum, read(b, array, at))], [zero]);
  call.replaceWith([total]);
}

function expandMatmul(call: Operation): void {
  const [slot, x, y] = call.operands.slice(0, 3).map(typed);
  const type = fir.scalarOf(slot.type);
  const rank = fir.extentsOf(slot.type).length;
  if (!isNumber(type) || !fir.AnyReference.is(slot.type) || !isArrayOf(type, x, 2) || !isArrayOf(type, y, rank)) return;
  const b = Builder.before(call);
  const [[rows, depth], [otherDepth, ...columns]] = [extents(b, x), extents(b, y)];
  cf.assert(b, areEqual(b, [depth], [otherDepth]), "the arguments of matmul do not conform");
  const sizes = [rows, ...columns];
  const memory = b.value(fir.AllocMem, {
    in_type: fir.array(
      sizes.map(() => DYNAMIC),
      type,
    ),
    shape: sizes,
  });
  fir.store(b, fir.embox(b, memory, { shape: fir.shape(b, sizes), type: slot.type.parameters.elementType }), slot);
  const product = fir.load(b, slot);
  eachElement(b, sizes, (b, at) => fir.store(b, arith.constant(b, type, 0), fir.element(b, product, at)));
  eachElement(b, [rows, depth, ...columns], (b, [i, k, ...j]) => {
    const sum = multiplyAdd(b, read(b, product, [i, ...j]), read(b, x, [i, k]), read(b, y, [k, ...j]));
    fir.store(b, sum, fir.element(b, product, [i, ...j]));
  });
  call.erase();
}

const EXPANSIONS: readonly (readonly [
  RegExp,
  operands: number,
  results: number,
  (call: Operation, variables: Variables) => void,
])[] = [
  [/^_FortranAAssign(Temporary)?$/, 4, 0, expandAssign],
  [/^_FortranADotProduct(Real|Integer)[48]$/, 4, 1, expandDotProduct],
  [/^_FortranASum(Real|Integer)[48]$/, 5, 1, expandSum],
  [/^_FortranAMatmul(Real|Integer)[48](Real|Integer)[48]$/, 5, 0, expandMatmul],
];

/** Replaces the runtime's assignments, sums and products of arrays of numbers with loops, where that is safe. */
export function expandIntrinsics(root: Operation): void {
  const variables = new Variables();
  for (const { operation, callee = "", args, results } of collect(root, fir.Call)) {
    const found = EXPANSIONS.find(
      ([name, ...counts]) => name.test(callee) && counts[0] === args.length && counts[1] === results.length,
    );
    found?.[3](operation, variables);
  }
}
