// `random_number` is compiled code, since programs call it for one number at a time. The runtime only sets seeds.

import { arith, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  DenseElementsAttr,
  FloatType,
  IntegerAttr,
  i64,
  type Operation,
  TensorType,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../../ir/index.ts";
import { MODULUS, MULTIPLIER } from "../../runtime/random.ts";
import { eachElement, extents, isNumber, typed } from "./elements.ts";

const GENERATOR = "terrace_fortran_random";
const STATE = fir.array([2], i64);

function nextWord(b: Builder, generator: Value): Value {
  const [wordAt, stateAt] = [1, 2].map((i) =>
    b.value(fir.ArrayCoor, {
      memref: generator,
      shape: fir.shape(b, [2]),
      indices: [arith.index(b, i)],
      res: fir.ref(i64),
    }),
  );
  const word = fir.load(b, wordAt);
  const state = arith.remui(
    b,
    arith.muli(b, fir.load(b, stateAt), arith.constant(b, i64, MULTIPLIER)),
    arith.constant(b, i64, MODULUS),
  );
  for (const address of [wordAt, stateAt]) fir.store(b, state, address);
  return word;
}

/** Takes the bits of the words that Flang takes, so that a seed gives the same numbers. One that rounds to 1 is drawn again. */
function nextReal(b: Builder, generator: Value, type: FloatType): Value {
  const constant = (b: Builder, value: number): Value => arith.constant(b, i64, value);
  const [one, mask] = [constant(b, 1), constant(b, 2 ** 30 - 1)];
  const draw = (b: Builder): Value => {
    const first = nextWord(b, generator);
    const second = type.width === 32 ? undefined : arith.andi(b, arith.subi(b, nextWord(b, generator), one), mask);
    const bits = second
      ? arith.shrui(b, arith.ori(b, arith.shli(b, first, constant(b, 30)), second), constant(b, 7))
      : arith.shrui(b, first, constant(b, 6));
    return arith.mulf(b, arith.convert(b, bits, type), arith.constant(b, type, 2 ** (second ? -54 : -25)));
  };
  const drawAgain = (b: Builder) => {
    const x = draw(b);
    return { condition: arith.cmpf(b, "oge", x, arith.constant(b, type, 1)), args: [x] };
  };
  return scf.whileLoop(b, [], drawAgain, () => [])[0];
}

function expandHarvest(b: Builder, call: Operation, generator: Value): void {
  const harvest = typed(call.operand(0));
  const type = fir.scalarOf(harvest.type);
  const isAssumedRank = fir.SequenceType.is(fir.referent(harvest.type)) && fir.extentsOf(harvest.type).length === 0;
  if (!(type instanceof FloatType) || !isNumber(type) || !fir.AnyBox.is(harvest.type) || isAssumedRank) {
    throw call.error(`cannot fill ${harvest.type} with random numbers`);
  }
  eachElement(b, extents(b, harvest), (b, at) => {
    const address =
      at.length > 0 ? fir.element(b, harvest, at) : b.value(fir.BoxAddr, { val: harvest, res: fir.ref(type) });
    fir.store(b, nextReal(b, generator, type), address);
  });
  call.erase();
}

/** Gives the program a generator of its own, which the calls that set seeds get as their first argument. */
export function expandRandomNumbers(module: Operation): void {
  const calls = collect(module, fir.Call).filter(
    ({ callee, args }) =>
      callee?.startsWith("_FortranARandom") && (args.length > 0 || callee !== "_FortranARandomNumber"),
  );
  if (calls.length === 0) return;
  const initVal = DenseElementsAttr.get(TensorType.get([2], i64), [IntegerAttr.get(i64, MULTIPLIER)]);
  new Builder(module.context, module.location)
    .atEnd(module.regions[0].entry)
    .create(fir.Global, { sym_name: GENERATOR, type: STATE, initVal });
  for (const { operation, callee, args } of calls) {
    const b = Builder.before(operation);
    const generator = b.value(fir.AddrOf, { symbol: GENERATOR, resTy: fir.ref(STATE) });
    if (callee === "_FortranARandomNumber") expandHarvest(b, operation, generator);
    else operation.setOperands([generator, ...args]);
  }
}
