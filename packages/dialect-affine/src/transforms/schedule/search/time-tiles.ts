import type { Dependences } from "../model/dependences.ts";
import type { Buffer } from "../model/expression.ts";
import { Linear, newVariable, tileConstraints, type Variable } from "../model/linear.ts";
import { heaviest, type Statement } from "../model/statement.ts";
import { fixedOf, freeOf, type Header } from "../model/tree.ts";
import type { ScheduleOptions } from "../options.ts";
import { footprintOf } from "./footprint.ts";
import { MACHINE } from "./machine.ts";
import type { Reshaping } from "./reshaping.ts";

const MAX_SLOPE = 6;
const ROWS = { least: 4, inNearestCache: 64, onThreads: 8, most: 1024 };
const STEPS = { least: 2, most: 32 };

/** A statement inside a loop over time steps. Without a counter of rows it works on row 0, as one for a border does. */
interface Sweep {
  readonly statement: Statement;
  readonly row: Variable | undefined;
}

/** `row + slope * step + shift`, with a shift for each sweep, falls along no dependence. */
interface Skew {
  readonly slope: number;
  readonly shifts: readonly number[];
}

/** A dependence between two sweeps, with its least distances. */
interface Link {
  readonly from: number;
  readonly to: number;
  readonly steps: number;
  readonly rows: number;
}

function linksOf(sweeps: readonly Sweep[], time: Variable, open: readonly Header[], dependences: Dependences): Link[] {
  // Distances are known only for a counter that both statements have.
  const shared = sweeps.every(({ row }) => row === sweeps[0].row) ? sweeps[0].row : undefined;
  const common = shared ?? newVariable();
  const probes = sweeps.map(({ statement, row }) => {
    const { loops, domain } = statement;
    const counter = Linear.of(common);
    if (!row) return statement.with({ loops: [...loops, common], domain: [...domain, counter, counter.times(-1)] });
    const renamed = loops.map((loop) => (loop === row ? common : loop));
    return shared ? statement : statement.recounted(renamed, new Map([[row, counter]]));
  });
  const fixed = fixedOf(open);
  return dependences.among(probes, fixed).map((edge) => ({
    from: probes.indexOf(edge.source.statement),
    to: probes.indexOf(edge.target.statement),
    steps: edge.distance(time, fixed)?.min ?? 0,
    rows: edge.distance(common, fixed)?.min ?? 0,
  }));
}

/** The least slope for which shifts exist. They are the longest paths in the graph of links. */
function leastSkew(links: readonly Link[], count: number): Skew | undefined {
  if (!links.every(({ steps, rows }) => steps >= 0 && Number.isFinite(rows))) return undefined;
  for (let slope = 0; slope <= MAX_SLOPE; slope++) {
    const shifts = Array.from({ length: count }, () => 0);
    const needed = ({ from, steps, rows }: Link): number => shifts[from] - rows - slope * steps;
    for (let round = 0; round < count; round++)
      for (const link of links) shifts[link.to] = Math.max(shifts[link.to], needed(link));
    if (links.every((link) => shifts[link.to] >= needed(link))) return { slope, shifts };
  }
  return undefined;
}

/** How many rows of all the arrays fit the nearest cache that holds a few, unless it holds most of them anyway. */
function rowsPerTile(sweeps: readonly Sweep[], open: readonly Header[], all: number): number | undefined {
  const lines = new Map<Buffer, number>();
  for (const { statement, row } of sweeps) {
    const inner = freeOf(statement, open).slice(1);
    const span = (variable: Variable): number =>
      variable === row ? all : inner.includes(variable) ? statement.extent(variable) : 1;
    for (const reference of statement.references)
      lines.set(reference.buffer, Math.max(lines.get(reference.buffer) ?? 0, footprintOf(reference, span).lines));
  }
  const rowBytes = ([...lines.values()].reduce((a, b) => a + b) * MACHINE.lineBytes) / all;
  const rows = MACHINE.caches
    .map(({ bytes }) => 2 ** Math.floor(Math.log2((1.1 * bytes) / rowBytes)))
    .find((fit, level) => fit >= (level === 0 ? ROWS.inNearestCache : ROWS.least));
  return rows !== undefined && 2 * rows < all ? Math.min(rows, ROWS.most) : undefined;
}

/**
 * Takes a band of rows through several time steps while it is in a cache. The band moves back with each step and each
 * sweep, so that it only needs what earlier bands have computed:
 *
 * ```
 * for t: { for i: B[i] = f(A[i-1], A[i+1]);  for i: A[i] = f(B[i-1], B[i+1]) }
 *
 * for steps, for band, for t in steps: { for i + 2t in band: B[i] = ...;  for i + 2t + 1 in band: A[i] = ... }
 * ```
 *
 * The tiles on one diagonal, `steps + band`, are independent. With threads, the loop over diagonals goes outermost.
 */
export function tileTime(
  statements: readonly Statement[],
  loop: Header,
  open: readonly Header[],
  dependences: Dependences,
  { threads, scale }: ScheduleOptions,
): Reshaping | undefined {
  const time = loop.variable;
  const leader = heaviest(statements);
  const counters = freeOf(leader, open);
  // A temporary would have to keep a copy for each row and step.
  const fits = (statement: Statement): boolean =>
    freeOf(statement, open)[0] === time &&
    statement.references.every(({ buffer }) => buffer.memref) &&
    statement.target.subscripts.every(({ form }) => form.coefficient(time) === 0);
  if (counters.length < 2 || leader.extent(time) * scale <= STEPS.least || !statements.every(fits)) return undefined;
  const sweeps = statements.map((statement): Sweep => {
    const own = freeOf(statement, open);
    return { statement, row: own.length < counters.length ? undefined : own[1] };
  });
  const fitting = rowsPerTile(sweeps, open, leader.extent(counters[1]) * scale);
  // Threads take turns with a band, so a thin one passes more of its rows between their caches than it keeps.
  if (!fitting || (threads > 1 && fitting < ROWS.onThreads)) return undefined;
  const skew = leastSkew(linksOf(sweeps, time, open, dependences), sweeps.length);
  if (!skew || skew.slope === 0) return undefined;

  const rows = Math.max(Math.floor(fitting / scale), ROWS.least);
  const longest = Math.min(STEPS.most, rows / skew.slope, leader.extent(time) / (threads > 1 ? 4 * threads : 1));
  const steps = newVariable({ tile: { of: time, size: Math.max(Math.floor(longest), STEPS.least) } });
  const front = newVariable({ isFront: true });
  const outer = threads > 1 ? [front, steps] : [steps, front];
  const tiled = sweeps.map(({ statement, row }, i) => {
    const skewed = Linear.of(row ?? 0).plus(time, skew.slope);
    const inBand = skewed.plus(skew.shifts[i]).plus(Linear.of(front).minus(steps), -rows);
    return statement.with({
      loops: statement.loops.toSpliced(statement.loops.indexOf(time), 0, ...outer),
      domain: [...statement.domain, ...tileConstraints(steps), inBand, Linear.of(rows - 1).minus(inBand)],
    });
  });
  const ordered = { ...loop, isParallel: false };
  const second = threads > 1 ? { ...loop, isParallel: true, hasRecurrence: false } : ordered;
  return {
    statements: tiled,
    loops: [
      { ...ordered, variable: outer[0] },
      { ...second, variable: outer[1] },
    ],
  };
}
