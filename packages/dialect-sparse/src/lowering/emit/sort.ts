import { arith, func, math } from "@terrace-ir/dialect-std";
import {
  elementTypeOf,
  FunctionType,
  i32,
  i64,
  indexType,
  type Operation,
  SymbolScope,
  symbolName,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import { allocate, load, loadIndex, store, storeIndex } from "./arrays.ts";
import { Code, type Condition } from "./code.ts";

/** Up to this many records, insertion is faster than counting digits. */
const INSERTION_LIMIT = 40;
/** The widest digit whose counts and write positions stay in the first cache. */
const DIGIT_BITS = 11;

function move(c: Code, from: readonly Value[], at: Value, to: readonly Value[], place: Value): void {
  for (const [i, array] of from.entries()) store(c, to[i], place, load(c, array, at));
}

function insertionSort(c: Code, length: Value, arrays: readonly Value[]): void {
  c.for(1, length, (i) => {
    const key = loadIndex(c, arrays[0], i);
    const record = arrays.map((array) => load(c, array, i));
    const hole = c.variable(i);
    const isBeforePrevious = (): Value => arith.cmpi(c.b, "ult", key, loadIndex(c, arrays[0], c.sub(hole.value, 1)));
    c.while(
      () => c.guarded(c.ne(hole.value, 0), isBeforePrevious, false),
      () => {
        const previous = c.sub(hole.value, 1);
        move(c, arrays, previous, arrays, hole.value);
        hole.value = previous;
      },
    );
    for (const [a, array] of arrays.entries()) store(c, array, hole.value, record[a]);
  });
}

/** Sorts by digits from the lowest up, two in a round: there into scratch arrays, and back. */
function radixSort(c: Code, length: Value, arrays: readonly Value[], usedBits: Value): void {
  const leading = math.ctlz(c.b, arith.indexCast(c.b, usedBits, i64));
  const bits = c.sub(64, arith.indexCast(c.b, leading, indexType));
  const passes = c.mul(c.div(c.add(bits, 2 * DIGIT_BITS - 1), 2 * DIGIT_BITS), 2);
  const width = c.div(c.add(bits, c.sub(passes, 1)), passes);
  const digits = arith.shli(c.b, c.index(1), width);
  const starts = allocate(c, i32, digits);
  const scratch = arrays.map(({ type }) => allocate(c, elementTypeOf(type), length));
  const pass = (from: readonly Value[], to: readonly Value[], number: Value): void => {
    const [shift, mask] = [c.mul(number, width), c.sub(digits, 1)];
    const take = (i: Value): Value => {
      const digit = arith.andi(c.b, arith.shrui(c.b, loadIndex(c, from[0], i), shift), mask);
      const place = loadIndex(c, starts, digit);
      storeIndex(c, starts, digit, c.add(place, 1));
      return place;
    };
    c.for(0, digits, (digit) => storeIndex(c, starts, digit, 0));
    c.for(0, length, take);
    const total = c.variable(0);
    c.for(0, digits, (digit) => {
      const count = loadIndex(c, starts, digit);
      storeIndex(c, starts, digit, total.value);
      total.value = c.add(total.value, count);
    });
    c.for(0, length, (i) => move(c, from, i, to, take(i)));
  };
  const round = (first: Value): void => {
    pass(arrays, scratch, first);
    pass(scratch, arrays, c.add(first, 1));
  };
  c.for(0, passes, round, 2);
}

function sortBody(c: Code, length: Value, arrays: readonly Value[]): void {
  const long = (): void => {
    const [usedBits, previous, descends] = [c.variable(0), c.variable(0), c.variable(false)];
    c.for(0, length, (i) => {
      const key = loadIndex(c, arrays[0], i);
      usedBits.value = arith.ori(c.b, usedBits.value, key);
      descends.value = c.flag(c.or(descends.value, arith.cmpi(c.b, "ult", key, previous.value)));
      previous.value = key;
    });
    c.if(descends.value, () => radixSort(c, length, arrays, usedBits.value));
  };
  c.if(c.le(length, INSERTION_LIMIT), () => insertionSort(c, length, arrays), long);
}

const symbolsOfModule = new WeakMap<Operation, Map<string | undefined, Operation>>();

/** Sorts the first `length` elements of `key` as unsigned numbers, stably and in linear time. `others` move with them. */
export function sortBy(c: Code, length: Value, key: Value, others: readonly Value[] = []): void {
  const args = [length, key, ...others];
  const elements = args.slice(1).map(({ type }) => String(elementTypeOf(type)).replace(/\W/g, ""));
  const name = `terrace_sort_${elements.join("_")}`;
  const module = c.near.closest((op) => op.hasTrait(SymbolScope));
  if (!module) throw c.near.error("is not inside a module");
  const body = module.regions[0].entry;
  const symbols = symbolsOfModule.get(module) ?? new Map(body.operations.map((op) => [symbolName(op), op]));
  symbolsOfModule.set(module, symbols);
  if (symbols.get(name)?.block !== body) {
    const head = { name, type: FunctionType.get(typesOf(args), []), visibility: "private" } as const;
    const definition = func.define(c.b.atStart(body), head, (b, [n, ...arrays]) => {
      sortBody(new Code(b, c.near), n, arrays);
      return [];
    });
    symbols.set(name, definition);
  }
  func.call(c.b, name, args);
}

/** Sorts records stably by several keys, of which the first counts most. Sorted records cost one look. */
export function sortRecords(c: Code, length: Value, keys: readonly Value[], payload: readonly Value[]): void {
  const descends = c.variable(false);
  c.for(1, length, (i) => {
    const isBefore = keys.reduceRight((tie: Condition, key) => {
      const [previous, current] = [load(c, key, c.sub(i, 1)), load(c, key, i)];
      return c.or(arith.cmpi(c.b, "ult", current, previous), c.and(c.eq(current, previous), tie));
    }, false);
    descends.value = c.flag(c.or(descends.value, isBefore));
  });
  c.if(descends.value, () => {
    for (const key of keys.toReversed()) sortBy(c, length, key, [...keys.filter((other) => other !== key), ...payload]);
  });
}
