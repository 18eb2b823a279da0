import { type Buffer, formsOf, type Reference, variablesOf } from "../model/expression.ts";
import type { Variable } from "../model/linear.ts";
import { heaviest, type Statement } from "../model/statement.ts";
import {
  fitsRegisters,
  type Header,
  isJammed,
  type Loop,
  lifetimes,
  type Node,
  statementsIn,
  usesIn,
  widthOf,
} from "../model/tree.ts";
import type { ScheduleOptions } from "../options.ts";
import { type BodyCost, bodyCost } from "./body-cost.ts";
import { type Footprint, footprintOf } from "./footprint.ts";
import { MACHINE } from "./machine.ts";

/** Cycles on one thread, and at best on all, with the loops that then run on threads. */
export interface Cost {
  readonly serial: number;
  readonly best: number;
  readonly threaded: readonly Loop[];
}

/** References that differ only by constants, and so touch about the same lines. */
interface Stream {
  readonly reference: Reference;
  readonly key: string;
  readonly variables: readonly Variable[];
}

/** An out-of-order core overlaps the chains of loops shorter than this. */
const OVERLAPPED_TRIPS = 24;
/** Threads on an outer loop keep their data to themselves, which is worth this much imbalance. */
const OUTER_THREADS_MARGIN = 1.1;

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** Estimates how long schedules run. */
export class CostModel {
  private readonly bodies = new Map<string, BodyCost>();
  private readonly streams = new Map<Statement, Stream[]>();
  private lifetimes: ReadonlyMap<Buffer, readonly Header[]> = new Map();
  private inRegisters: ReadonlySet<Buffer> = new Set();

  constructor(private readonly options: ScheduleOptions) {}

  /** The cost of one run of some nodes inside the loops `open`. Data that fits in a cache is taken to be there. */
  of(nodes: readonly Node[], open: readonly Header[]): Cost {
    const uses = [...usesIn(nodes, open)];
    this.lifetimes = lifetimes(uses);
    const fit = uses.filter(([use]) => !use.buffer.memref && fitsRegisters(use, this.lifetimes.get(use.buffer) ?? []));
    this.inRegisters = new Set(fit.map(([{ buffer }]) => buffer));
    const bytes = this.footprint(nodes, open).lines * MACHINE.lineBytes;
    return this.sequence(nodes, open, MACHINE.caches.filter((cache) => cache.bytes < bytes).length);
  }

  /** How many values a counter takes in one run of its loop. */
  private extent(statement: Statement, variable: Variable, open: readonly Header[]): number {
    if (variable.tile && !statement.loops.includes(variable))
      return Math.ceil(this.extent(statement, variable.tile.of, open) / variable.tile.size);
    let extent = statement.extent(variable);
    if (!variable.tile && !variable.isFront && !statement.loops.some(({ tile }) => tile?.of === variable))
      extent *= this.options.scale;
    for (const { tile } of open.map((loop) => loop.variable))
      if (tile?.of === variable) extent = Math.min(extent, tile.size);
    return extent;
  }

  /** `missing` is the number of caches, from the nearest, that do not hold what the loops around reuse. */
  private sequence(nodes: readonly Node[], open: readonly Header[], missing: number): Cost {
    const costs = nodes.flatMap((node) => (node.kind === "loop" ? this.loop(node, open, missing) : []));
    return {
      serial: sum(costs.map(({ serial }) => serial)),
      best: sum(costs.map(({ best }) => best)),
      threaded: costs.flatMap(({ threaded }) => threaded),
    };
  }

  private loop(loop: Loop, open: readonly Header[], missing: number): Cost {
    const path = [...open, loop];
    const extent = this.extent(heaviest(statementsIn(loop)), loop.variable, open);
    const rest = extent % widthOf(loop);
    const groups = (extent - rest) / widthOf(loop);
    const trips = groups + 0.6 * (Math.floor(rest / loop.lanes) + (rest % loop.lanes));

    // A cache that holds one iteration's data keeps what iterations share, so each line comes into it once.
    const bytes = missing > 0 ? this.footprint(loop.body, path).lines * MACHINE.lineBytes : 0;
    const inner = MACHINE.caches.slice(0, missing).filter((cache) => cache.bytes < bytes).length;
    const miss = sum(MACHINE.caches.slice(inner, missing).map((cache) => cache.miss));
    const traffic = miss > 0 ? miss * this.footprint([loop], open).weighted : 0;

    const own = this.body(loop, path);
    const pass = Math.max(own.throughput, own.latency * Math.min(1, trips / OVERLAPPED_TRIPS));
    const fixed = traffic + trips * pass + own.entry + MACHINE.loopEntry[isJammed(loop) ? "jammed" : "plain"];
    const nested = this.sequence(loop.body, path, inner);
    const serial = fixed + trips * nested.serial;
    const best = fixed + trips * nested.best;
    const { threads } = this.options;
    const shared = MACHINE.fork + serial * (Math.ceil(groups / threads) / Math.max(groups, 1));
    const canThread = threads > 1 && loop.isParallel && groups > 1 && !open.some(isJammed);
    return canThread && shared < OUTER_THREADS_MARGIN * best && shared < 0.8 * serial
      ? { serial, best: shared, threaded: [loop] }
      : { serial, best, threaded: nested.threaded };
  }

  private body(loop: Loop, path: readonly Header[]): BodyCost {
    const statements = loop.body.filter((node) => node.kind === "statement");
    const key = [
      statements.map(({ id, references }) => [id, references.map(({ buffer }) => +this.inRegisters.has(buffer))]),
      path.filter(isJammed).map(({ variable, lanes, copies }) => [variable.id, lanes, copies]),
      loop.variable.id,
      loop.hasRecurrence,
    ].join(" ");
    const cost = this.bodies.get(key) ?? bodyCost(statements, path, this.inRegisters);
    this.bodies.set(key, cost);
    return cost;
  }

  private streamsOf(statement: Statement): Stream[] {
    const known = this.streams.get(statement);
    if (known) return known;
    const all = statement.references.map((reference) => ({
      reference,
      key: `${reference.buffer.id} ${formsOf(reference).map(({ direction }) => direction)}`,
      variables: [...variablesOf(reference)],
    }));
    const streams = all.filter(({ key }, i) => all.findIndex((other) => other.key === key) === i);
    this.streams.set(statement, streams);
    return streams;
  }

  /** What one run of some nodes touches. */
  private footprint(nodes: readonly Node[], open: readonly Header[]): Footprint {
    const parts = new Map<string, Footprint>();
    for (const statement of nodes.flatMap(statementsIn)) {
      for (const { reference, key, variables } of this.streamsOf(statement)) {
        if (this.inRegisters.has(reference.buffer)) continue;
        const lifetime = this.lifetimes.get(reference.buffer) ?? [];
        const still = lifetime.length > open.length ? lifetime : open;
        const spans = variables.map((variable) => {
          const loop = still.find((each) => each.variable === variable);
          return loop ? widthOf(loop) : variable.parameter ? 1 : this.extent(statement, variable, still);
        });
        const part = footprintOf(reference, (variable) => spans[variables.indexOf(variable)]);
        if (part.lines > (parts.get(key)?.lines ?? 0)) parts.set(key, part);
      }
    }
    const all = [...parts.values()];
    return { lines: sum(all.map(({ lines }) => lines)), weighted: sum(all.map(({ weighted }) => weighted)) };
  }
}
