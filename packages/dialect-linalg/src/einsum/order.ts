import { distinct, type EinsumNotation, keep } from "./notation.ts";

/** An operand by its number, or the contraction of two such. */
export type Order = number | readonly [Order, Order];

export type Sizes = (index: string) => number;

function leaves(order: Order): number[] {
  return typeof order === "number" ? [order] : order.flatMap(leaves);
}

/** The indices of a partial result: those of its operands that the output or another operand still needs. */
export function indicesOf({ operands, output }: EinsumNotation, order: Order): string {
  const inside = leaves(order);
  const needed = output + operands.filter((_, i) => !inside.includes(i)).join("");
  return keep(distinct(inside.map((i) => operands[i]).join("")), (index) => needed.includes(index));
}

function stepCost(notation: EinsumNotation, pair: readonly Order[], sizes: Sizes): number {
  const loops = distinct(pair.map((each) => indicesOf(notation, each)).join(""));
  return [...loops].reduce((product, index) => product * sizes(index), 1);
}

/** The number of multiplications. */
export function costOf(notation: EinsumNotation, order: Order, sizes: Sizes): number {
  if (typeof order === "number") return 0;
  return stepCost(notation, order, sizes) + costOf(notation, order[0], sizes) + costOf(notation, order[1], sizes);
}

/** The cheapest order, by dynamic programming over the subsets of the operands. */
function optimalOrder(notation: EinsumNotation, sizes: Sizes): Order {
  const best: { order: Order; cost: number }[] = [];
  for (let set = 1; set < 1 << notation.operands.length; set++) {
    best[set] = { order: Math.log2(set), cost: set & (set - 1) ? Infinity : 0 };
    // The left part holds the lowest operand, so that each division is seen once and products keep their order.
    for (let left = (set - 1) & set; left > 0; left = (left - 1) & set) {
      if (!(left & set & -set)) continue;
      const [a, b] = [best[left], best[set ^ left]];
      const cost = a.cost + b.cost + stepCost(notation, [a.order, b.order], sizes);
      if (cost < best[set].cost) best[set] = { order: [a.order, b.order], cost };
    }
  }
  return best[best.length - 1].order;
}

/** Always contracts the pair that is cheapest now. */
function greedyOrder(notation: EinsumNotation, sizes: Sizes): Order {
  let parts: Order[] = [...notation.operands.keys()];
  while (parts.length > 1) {
    const pairs = parts.flatMap((a, i) => parts.slice(i + 1).map((b) => [a, b] as const));
    const costs = pairs.map((pair) => stepCost(notation, pair, sizes));
    const pair = pairs[costs.indexOf(costs.reduce((a, b) => Math.min(a, b)))];
    parts = [pair, ...parts.filter((part) => !pair.includes(part))];
  }
  return parts[0];
}

const MAX_OPTIMIZED_OPERANDS = 6;
/** The orders together have at most this many contractions, unless one alone has more. */
const MAX_CONTRACTIONS = 15;
const SAMPLES = 32;

/**
 * The orders that are worth compiling while the sizes are not known: the best one for equal sizes, and then those that
 * are most often best over a fixed sample of unequal ones.
 */
export function candidateOrders(notation: EinsumNotation): Order[] {
  const { length } = notation.operands;
  const equal: Sizes = () => 64;
  if (length > MAX_OPTIMIZED_OPERANDS) return [greedyOrder(notation, equal)];
  const first = optimalOrder(notation, equal);
  const votes = new Map([[JSON.stringify(first), { order: first, count: Infinity }]]);
  for (let sample = 1; length > 2 && sample <= SAMPLES; sample++) {
    // Fractions of multiples of square roots spread evenly, and differently for each index.
    const order = optimalOrder(
      notation,
      (index) => 2 ** (1 + 10 * ((sample * Math.sqrt(index.charCodeAt(0) + 0.5)) % 1)),
    );
    const key = JSON.stringify(order);
    votes.set(key, { order, count: (votes.get(key)?.count ?? 0) + 1 });
  }
  const ranked = [...votes.values()].sort((a, b) => b.count - a.count);
  return ranked.slice(0, MAX_CONTRACTIONS / Math.max(1, length - 1)).map(({ order }) => order);
}
