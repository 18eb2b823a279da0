import { arithmeticOf, integerOf, largestReal } from "./arithmetic.ts";
import { lineOf } from "./arrays.ts";
import { type Box, intrinsicType, product } from "./box.ts";
import { CATEGORIES, categoryOf, kindOf } from "./box-layout.ts";
import { compareStrings } from "./characters.ts";
import type { Procedures } from "./signatures.ts";
import { complexOf, type ElementType, type Scalar, type Storage } from "./storage.ts";

/** Reduces the elements of an array, or of one line of it. Those that the mask leaves out are undefined. */
type Reducer = (values: readonly (Scalar | undefined)[], array: Box) => Scalar;

function ofChosen(reduce: (values: readonly Scalar[], array: Box) => Scalar): Reducer {
  return (values, array) =>
    reduce(
      values.filter((value) => value !== undefined),
      array,
    );
}

/** The position from one of the greatest or least value, or zero. A NaN counts only where there is nothing else. */
function extremePosition(values: readonly (Scalar | undefined)[], isMax: boolean, isBack: boolean): number {
  let [best, position]: [Scalar | undefined, number] = [undefined, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value === undefined) continue;
    const replacesNaN = Number.isNaN(best) && (isBack || !Number.isNaN(value));
    if (best === undefined || replacesNaN || (isMax ? value > best : value < best) || (isBack && value === best))
      [best, position] = [value, i + 1];
  }
  return position;
}

function extreme(isMax: boolean): Reducer {
  return (values, { category, elementBytes }) => {
    const found = values[extremePosition(values, isMax, false) - 1];
    if (found !== undefined) return found;
    if (category === "character") return (isMax ? "\0" : "\xff").repeat(elementBytes);
    if (category === "real") return (isMax ? -1 : 1) * largestReal(elementBytes);
    const limit = 1n << BigInt(8 * elementBytes - 1);
    return isMax ? -limit : limit - 1n;
  };
}

/** Scaled by the greatest magnitude so far, so that no square overflows. */
function norm2(values: readonly Scalar[]): number {
  let [greatest, sum] = [0, 0];
  for (const value of values) {
    const magnitude = Math.abs(Number(value));
    if (greatest === 0) greatest = magnitude;
    else if (magnitude > greatest) {
      const square = (greatest / magnitude) ** 2;
      [greatest, sum] = [magnitude, sum * square + square];
    } else sum += (magnitude / greatest) ** 2;
  }
  return greatest * Math.sqrt(1 + sum);
}

const bitwise = (start: bigint, combine: (x: bigint, y: bigint) => bigint): Reducer =>
  ofChosen((values) => values.map(integerOf).reduce(combine, start));
const count = (values: readonly (Scalar | undefined)[]): number => values.filter(Boolean).length;

const REDUCERS: Readonly<Record<string, Reducer>> = {
  Sum: ofChosen((values, array) => arithmeticOf(array).sum(values)),
  Product: ofChosen((values, array) => {
    const { multiply, one } = arithmeticOf(array);
    return values.reduce(multiply, one);
  }),
  Maxval: extreme(true),
  Minval: extreme(false),
  IAll: bitwise(-1n, (x, y) => x & y),
  IAny: bitwise(0n, (x, y) => x | y),
  IParity: bitwise(0n, (x, y) => x ^ y),
  Norm2: ofChosen(norm2),
  All: (values) => values.every(Boolean),
  Any: (values) => values.some(Boolean),
  Parity: (values) => count(values) % 2 === 1,
  Count: count,
};

function masked(array: Box, mask: Box | undefined): (Scalar | undefined)[] {
  if (!mask) return array.values;
  array.requireShape(mask, "the array and its mask");
  const chosen = mask.values;
  return array.values.map((value, i) => (chosen[i % chosen.length] ? value : undefined));
}

function reduceAlong(
  result: Box,
  element: ElementType,
  array: Box,
  dim: number,
  mask: Box | undefined,
  reduce: Reducer,
): void {
  const { locate } = lineOf(array, dim);
  const extents = array.extents.toSpliced(dim - 1, 1);
  const lines = Array.from({ length: product(extents) }, (): (Scalar | undefined)[] => []);
  for (const [i, value] of masked(array, mask).entries()) lines[locate(i)[0]].push(value);
  result.establish(element, extents).values = lines.map((line) => reduce(line, array));
}

/** Gives the subscripts of the element at the position that `find` gives. */
function locate(result: Box, kind: number, array: Box, mask: Box | undefined, find: Reducer): void {
  const { extents } = array;
  const position = Number(find(masked(array, mask), array));
  const subscripts = extents.map((extent, d) =>
    position === 0 ? 0 : (Math.floor((position - 1) / product(extents.slice(0, d))) % extent) + 1,
  );
  result.establish(intrinsicType("integer", kind), [array.rank]).values = subscripts;
}

function search(target: Box, isBack: boolean): Reducer {
  const [wanted] = target.values;
  const matches = (value: Scalar | undefined): boolean => {
    if (value === undefined) return false;
    if (typeof value === "string") return compareStrings(value, String(wanted)) === 0;
    if (typeof value === "bigint" && typeof wanted === "bigint") return value === wanted;
    return complexOf(value).every((part, i) => part === complexOf(wanted)[i]);
  };
  return (values) => 1 + (isBack ? values.findLastIndex(matches) : values.findIndex(matches));
}

/** The type of the product of two arrays' elements. */
function commonType(x: Box, y: Box): ElementType {
  const category = CATEGORIES[Math.max(CATEGORIES.indexOf(x.category), CATEGORIES.indexOf(y.category))];
  const deciding = [x, y].filter((each) => each.category !== "integer" || category === "integer");
  return intrinsicType(category, Math.max(...deciding.map(({ type }) => kindOf(type))));
}

function dotProduct(x: Box, y: Box): Scalar {
  x.requireShape(y, "the arguments of dot_product");
  // Reals are multiplied and added in double precision.
  const { add, multiply, zero } = arithmeticOf(intrinsicType(categoryOf(commonType(x, y).type), 8));
  const conjugate = (value: Scalar): Scalar => (typeof value === "object" ? [value[0], -value[1]] : value);
  const { values } = y;
  return x.values.reduce((sum, value, i) => add(sum, multiply(conjugate(value), values[i])), zero);
}

function matmul(result: Box, x: Box, y: Box): void {
  const [rows, depth] = x.rank === 2 ? x.extents : [1, x.count];
  const [otherDepth, columns = 1] = y.extents;
  if (depth !== otherDepth)
    throw new Error(`the arguments of matmul do not conform: (${x.extents}) and (${y.extents})`);
  const type = commonType(x, y);
  const { add, multiply, zero } = arithmeticOf(type);
  const [left, right, sums] = [x.values, y.values, Array<Scalar>(rows * columns).fill(zero)];
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k < depth; k++) {
      for (let i = 0; i < rows; i++)
        sums[i + j * rows] = add(sums[i + j * rows], multiply(left[i + k * rows], right[k + j * depth]));
    }
  }
  result.establish(type, [...x.extents.slice(0, -1), ...y.extents.slice(1)]).values = sums;
}

export function reductions(storage: Storage): Procedures {
  const procedures: Record<string, Procedures[string]> = {};
  for (const [name, reduce] of Object.entries(REDUCERS)) {
    const whole = (array: Box, mask?: Box): Scalar => reduce(masked(array, mask), array);
    procedures[name] = whole;
    procedures[`Cpp${name}`] = (result: number, array: Box, mask?: Box) =>
      storage.writer(array)(result, whole(array, mask));
    procedures[`${name}Character`] = (result: Box, array: Box, mask?: Box) => {
      result.establish(array, []).values = [whole(array, mask)];
    };
    procedures[`${name}Dim`] = (result: Box, array: Box, dim: number, mask?: Box) =>
      reduceAlong(result, array, array, dim, mask, reduce);
  }
  for (const [name, isMax] of [
    ["Maxloc", true],
    ["Minloc", false],
  ] as const) {
    procedures[name] = (result: Box, array: Box, kind: number, mask: Box | undefined, isBack: boolean) =>
      locate(result, kind, array, mask, (values) => extremePosition(values, isMax, isBack));
    procedures[`${name}Dim`] = (
      result: Box,
      array: Box,
      kind: number,
      dim: number,
      mask: Box | undefined,
      isBack: boolean,
    ) =>
      reduceAlong(result, intrinsicType("integer", kind), array, dim, mask, (values) =>
        extremePosition(values, isMax, isBack),
      );
  }
  return {
    ...procedures,
    CountDim: (result: Box, array: Box, dim: number, kind: number) =>
      reduceAlong(result, intrinsicType("integer", kind), array, dim, undefined, count),
    Findloc: (result: Box, array: Box, target: Box, kind: number, mask: Box | undefined, isBack: boolean) =>
      locate(result, kind, array, mask, search(target, isBack)),
    FindlocDim: (
      result: Box,
      array: Box,
      target: Box,
      kind: number,
      dim: number,
      mask: Box | undefined,
      isBack: boolean,
    ) => reduceAlong(result, intrinsicType("integer", kind), array, dim, mask, search(target, isBack)),
    DotProduct: dotProduct,
    CppDotProduct: (result: number, x: Box, y: Box) => storage.writer(commonType(x, y))(result, dotProduct(x, y)),
    Matmul: matmul,
    MatmulTranspose(result: Box, x: Box, y: Box) {
      x.axes = x.axes.toReversed();
      matmul(result, x, y);
    },
  };
}
