import { isFull } from "../ir/levels.ts";
import { type Access, type Kernel, loopsIn, offsetFrom } from "./kernel.ts";

type Edge = readonly [before: number, after: number];

export interface LoopOrder {
  /** The kernel's loops, outermost first. */
  readonly loops: readonly number[];
  /** Whether the last level of a sparse output gets its entries out of order. */
  readonly needsWorkspace: boolean;
  /** The operands whose levels are not in this order. */
  readonly misfits: readonly number[];
}

/** Constraints on the order of loops that never contradict each other. */
class Precedence {
  constructor(
    private readonly count: number,
    private edges: readonly Edge[] = [],
  ) {}

  /** Adds all edges, or none if they would close a cycle. */
  tryAll(edges: readonly Edge[]): boolean {
    const extended = new Precedence(this.count, [...this.edges, ...edges]);
    const fits = extended.sorted([]).length === this.count;
    if (fits) this.edges = extended.edges;
    return fits;
  }

  /** A topological order that takes loops of `preferred` first. It is short of the loops on a cycle. */
  sorted(preferred: readonly number[]): number[] {
    const candidates = [...preferred, ...Array(this.count).keys()];
    const order: number[] = [];
    const isReady = (loop: number): boolean =>
      !order.includes(loop) && this.edges.every(([before, after]) => after !== loop || order.includes(before));
    for (let next = candidates.find(isReady); next !== undefined; next = candidates.find(isReady)) order.push(next);
    return order;
  }
}

function chain(loops: readonly number[]): Edge[] {
  return loops.slice(1).flatMap((loop, i): Edge[] => (loop === loops[i] ? [] : [[loops[i], loop]]));
}

/** For each sparse level, what lets one loop iterate it: the levels above and the rest of its subscript come first. */
function iterationEdges({ levels }: Access): Edge[][] {
  return levels.map(({ type, coordinate }, l) => {
    const above = levels.slice(0, l).flatMap((level) => loopsIn(level.coordinate));
    const own = loopsIn(coordinate);
    const drivers = own.filter((loop) => !above.includes(loop) && offsetFrom(coordinate, loop));
    if (isFull(type) || drivers.length === 0) return [];
    const driver = Math.max(...drivers);
    return [...above, ...own].flatMap((loop): Edge[] => (loop === driver ? [] : [[loop, driver]]));
  });
}

/** The loops of the levels or dimensions of an operand, in the order of storage. */
export function storageOrder({ levels, subscripts }: Access): number[] {
  const coordinates = levels.length > 0 ? levels.map(({ coordinate }) => coordinate) : subscripts;
  return coordinates.flatMap((coordinate) => loopsIn(coordinate).sort((a, b) => a - b));
}

/** The loops that decide which row of a sparse output is written: those of all levels but the last. */
export function rowLoops(output: Access): number[] {
  return storageOrder({ ...output, levels: output.levels.slice(0, -1), subscripts: [] });
}

function isPlain({ levels }: Access): boolean {
  return levels.every(({ loop }) => loop !== undefined);
}

/**
 * Orders the loops so that sparse levels are walked from the top, and a sparse output that is `appended` gets its
 * entries in order. Operands that no such order suits are misfits. Dense levels can be located at any time, so they
 * only break ties.
 */
export function loopOrder(kernel: Kernel, appended: boolean): LoopOrder {
  const { accesses, output, update } = kernel;
  const all = [...kernel.loops.keys()];
  const written = storageOrder(output);
  const reductions = all.filter((loop) => !written.includes(loop));
  const read = appended ? accesses.slice(0, -1) : accesses;

  const attempt = (needsWorkspace: boolean): LoopOrder => {
    const precedence = new Precedence(all.length);
    const outermost = !appended ? [] : needsWorkspace ? rowLoops(output) : written;
    const inner = all.filter((loop) => !outermost.includes(loop));
    precedence.tryAll([
      ...chain(outermost),
      ...outermost.slice(-1).flatMap((last) => inner.map((loop): Edge => [last, loop])),
    ]);
    if (!update.commutes) precedence.tryAll(chain(reductions));
    // An output that is updated in place cannot be converted, so it chooses first.
    const choosers = appended ? [...read.keys()] : [read.length - 1, ...read.slice(0, -1).keys()];
    const misfits = choosers.filter((t) => isPlain(read[t]) && !precedence.tryAll(iterationEdges(read[t]).flat()));
    for (const edges of read.flatMap(iterationEdges)) precedence.tryAll(edges);
    const sparseFirst = accesses.toSorted((a, b) => Math.sign(b.levels.length) - Math.sign(a.levels.length));
    for (const edge of [...chain(reductions), ...sparseFirst.flatMap((access) => chain(storageOrder(access)))])
      precedence.tryAll([edge]);
    return { loops: precedence.sorted(written), needsWorkspace, misfits };
  };

  const direct = attempt(false);
  if (!appended || direct.misfits.length === 0 || reductions.length === 0) return direct;
  const buffered = attempt(true);
  return buffered.misfits.length <= direct.misfits.length ? buffered : direct;
}
