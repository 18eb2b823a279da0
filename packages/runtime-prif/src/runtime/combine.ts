import type { Element, Operator } from "./elements.ts";

/** Numbers or bigints. The two arrays of one call have the same element type. */
// biome-ignore lint/suspicious/noExplicitAny: `+` takes two numbers or two bigints, which no union can say
type Items = { [index: number]: any };

/** Combines into `count` items of `x` from `i` on those of `y` from `j` on. */
export type Combine = (x: Items, i: number, y: Items, j: number, count: number) => void;

// Each has a loop of its own, so that the engine sees few kinds of array in it. A NaN gives way to a number.
const NATIVE: Readonly<Record<Operator, Combine>> = {
  sum(x, i, y, j, count) {
    let k = 0;
    // The engine checks both arrays anew in each turn, which costs more than an addition.
    for (; k + 4 <= count; k += 4) {
      x[i + k] += y[j + k];
      x[i + k + 1] += y[j + k + 1];
      x[i + k + 2] += y[j + k + 2];
      x[i + k + 3] += y[j + k + 3];
    }
    for (; k < count; k++) x[i + k] += y[j + k];
  },
  min(x, i, y, j, count) {
    for (let k = 0; k < count; k++) if (y[j + k] < x[i + k] || Number.isNaN(x[i + k])) x[i + k] = y[j + k];
  },
  max(x, i, y, j, count) {
    for (let k = 0; k < count; k++) if (y[j + k] > x[i + k] || Number.isNaN(x[i + k])) x[i + k] = y[j + k];
  },
};

/** A float of 16 bits, by the width of its fraction. */
function halfFormat(fractionBits: number): { decode(bits: number): number; encode(value: number): number } {
  const one = 2 ** fractionBits;
  const infinity = 0x8000 - one;
  const least = 2 - 2 ** (14 - fractionBits);
  return {
    decode(bits) {
      const [sign, rest] = [bits & 0x8000 ? -1 : 1, bits & 0x7fff];
      if (rest >= infinity) return rest === infinity ? sign * Number.POSITIVE_INFINITY : Number.NaN;
      const binade = Math.max((rest >> fractionBits) - 1, 0);
      return sign * (rest / one - binade) * 2 ** (least + binade);
    },
    encode(value) {
      if (Number.isNaN(value)) return infinity + one / 2;
      const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
      const binade = Math.min(Math.max(Math.floor(Math.log2(Math.abs(value))) - least, 0), 0x100);
      // Adding 2^52 rounds to the nearest whole number, and ties to the even one.
      const steps = (Math.abs(value) / 2 ** (least + binade)) * one + 2 ** 52 - 2 ** 52;
      return sign + Math.min(binade * one + steps, infinity);
    },
  };
}

function combineHalves(operator: Operator, fractionBits: number): Combine {
  const { decode, encode } = halfFormat(fractionBits);
  return (x, i, y, j, count) => {
    for (let k = 0; k < count; k++) {
      const pair = [decode(x[i + k]), decode(y[j + k])];
      NATIVE[operator](pair, 0, pair, 1, 1);
      x[i + k] = encode(pair[0]);
    }
  };
}

/** How the values of two images become one. */
export interface Reduction {
  readonly operator: Operator;
  readonly element: Element;
  readonly combine: Combine;
  /** Whether it is the machine's own arithmetic, item by item, which a transport may do in its own way. */
  readonly isNative: boolean;
}

export function numericReduction(operator: Operator, element: Element): Reduction {
  const isNative = element !== "f16" && element !== "bf16";
  const combine = isNative ? NATIVE[operator] : combineHalves(operator, element === "f16" ? 10 : 7);
  return { operator, element, combine, isNative };
}

/** Keeps the lesser or the greater of strings that have `length` code units each. */
export function characterReduction(operator: Operator, element: Element, length: number): Reduction {
  const combine: Combine = (x, i, y, j, count) => {
    for (let start = 0; start < count; start += length) {
      let differs = start;
      while (differs < start + length - 1 && x[i + differs] === y[j + differs]) differs++;
      const keepsFirst = x[i + differs] < y[j + differs] === (operator === "min");
      if (!keepsFirst) for (let k = start; k < start + length; k++) x[i + k] = y[j + k];
    }
  };
  return { operator, element, combine, isNative: false };
}
