import { arith, memref } from "@terrace-ir/dialect-std";
import type { AffineExpr, Operation, Value } from "@terrace-ir/ir-core";
import { type Kernel, loopsIn, offsetFrom } from "../../analysis/kernel.ts";
import { EVERYWHERE, type Lattice, latticeOf, NOWHERE, ordered } from "../../analysis/lattice.ts";
import { isFull } from "../../ir/levels.ts";
import { zero } from "../../ir/numbers.ts";
import type { Range } from "../emit/arrays.ts";
import type { Code, Condition, Variable } from "../emit/code.ts";
import type { CountedLoop } from "../loops/merge.ts";
import type { Cursor, Driver, EmitStrategy } from "../loops/strategy.ts";
import { absent, evaluate, type Term } from "./evaluate.ts";
import type { Output, Place } from "./outputs.ts";

/** A lattice is worked out for at most this many iterators, and all lattices of a nest may copy its body this often. */
const MAX_ITERATORS = 4;
const MAX_COPIES = 64;

export interface NestPlan<At> {
  readonly kernel: Kernel;
  readonly order: readonly number[];
  /** Of the kernel's loops, and of the op's. */
  readonly loopSizes: readonly Value[];
  readonly counterSizes: readonly Value[];
  /** The op's loops whose last block may overhang. */
  readonly ragged: readonly number[];
  /** For each operand that the loops read: its buffer or its scalar, or "walked" for a sparse one. */
  readonly sources: readonly (Value | "walked")[];
  readonly strategy: EmitStrategy<At>;
  readonly positionOf?: (at: At) => Value;
  /** Whether the output's old elements are all zero, and read only once. */
  readonly startsAtZero: boolean;
  /** Whether a loop that may be parallel should be. */
  wantsParallel(kind: "dense" | "sparse", isOutermost: boolean): boolean;
  /** Is told of each innermost `scf.for` over dense coordinates, and whether its iterations are independent. */
  onDenseLoop(loop: Operation, isIndependent: boolean): void;
}

/** An operand on the way down: a cursor until its last level is passed, and then its element. */
interface Operand<At> {
  readonly cursor?: Cursor<At>;
  readonly term?: Term;
}

interface State<At> {
  /** By loop. */
  readonly counters: readonly Value[];
  readonly depth: number;
  readonly operands: readonly Operand<At>[];
  /** How often the lattices around this place copy it. */
  readonly copies: number;
  readonly element?: { readonly value: Variable; readonly changed: Variable | undefined };
}

function presenceOf<At>({ cursor, term }: Operand<At>): Condition {
  return (term ?? cursor)?.present ?? true;
}

/** Emits the loops of a kernel, outermost first. Each loop co-iterates the sparse levels that it subscripts. */
export class LoopNest<At> {
  constructor(
    private readonly c: Code,
    private readonly plan: NestPlan<At>,
    private readonly output: Output,
    /** The part of the outermost loop to run, if not all. */
    private readonly part: Range | undefined,
  ) {}

  emit(): void {
    const { c, plan } = this;
    const operands = plan.sources.map((source) =>
      source === "walked" ? { cursor: { depth: 0, at: plan.strategy.root, present: true } } : {},
    );
    this.enter({ counters: plan.order.map(() => c.index(0)), depth: 0, operands, copies: 1 });
  }

  private knows(depth: number, loops: readonly number[]): boolean {
    return loops.every((loop) => this.plan.order.indexOf(loop) < depth);
  }

  private learns(depth: number, loops: readonly number[]): boolean {
    return this.knows(depth, loops) && (depth === 0 || !this.knows(depth - 1, loops));
  }

  private lattice(operands: readonly Operand<At>[], known: ReadonlyMap<number, Lattice> = new Map()): Lattice {
    const { kernel, startsAtZero } = this.plan;
    const own = (t: number): Lattice =>
      (t < operands.length ? presenceOf(operands[t]) === false : startsAtZero) ? NOWHERE : EVERYWHERE;
    return latticeOf(
      kernel,
      kernel.accesses.map((_, t) => known.get(t) ?? own(t)),
    );
  }

  /** Goes on inside the loops that have been opened. */
  private enter(state: State<At>): void {
    const { c } = this;
    const { kernel, ragged, counterSizes } = this.plan;
    if (this.lattice(state.operands).length === 0) return;
    const checked = ragged.filter((loop) => this.learns(state.depth, loopsIn(kernel.counters[loop])));
    const isInside = checked.map((loop) => c.lt(c.affine(kernel.counters[loop], state.counters), counterSizes[loop]));
    c.if(c.and(...isInside), () => this.resolve(state, 0));
  }

  /** Takes operand `t`, and then the later ones, as far down as the counters tell. */
  private resolve(state: State<At>, t: number): void {
    if (t === state.operands.length) {
      this.openOutput(state);
      return;
    }
    const operand = this.descend(state, t);
    const proceed = (known: Operand<At>): void =>
      this.resolve({ ...state, operands: state.operands.with(t, this.read(state, t, known)) }, t + 1);
    const present = presenceOf(operand);
    const isNeeded = (): boolean => this.lattice(state.operands, new Map([[t, NOWHERE]])).length === 0;
    const { cursor } = operand;
    if (!cursor || typeof present === "boolean" || operand.term || !isNeeded()) {
      proceed(operand);
      return;
    }
    this.c.if(present, () => proceed({ cursor: { ...cursor, present: true } }));
  }

  private descend({ operands, counters, depth }: State<At>, t: number): Operand<At> {
    const { kernel, strategy } = this.plan;
    let { cursor } = operands[t];
    if (!cursor || operands[t].term || !strategy.locate) return operands[t];
    for (const { coordinate } of kernel.accesses[t].levels.slice(cursor.depth)) {
      if (!this.knows(depth, loopsIn(coordinate))) break;
      cursor = strategy.locate(t, cursor, this.c.affine(coordinate, counters));
    }
    return { cursor };
  }

  /** Loads an operand's element as soon as it is known which. */
  private read({ counters, depth }: State<At>, t: number, operand: Operand<At>): Operand<At> {
    const { c } = this;
    const { kernel, sources, strategy } = this.plan;
    const { subscripts, levels } = kernel.accesses[t];
    const [source, { type }, { cursor }] = [sources[t], kernel.body.arguments[t], operand];
    if (operand.term) return operand;
    if (cursor?.depth === levels.length) {
      const value = c.guarded(cursor.present, () => strategy.value(t, cursor.at), zero(c.b, type));
      return { cursor, term: { value, present: cursor.present } };
    }
    if (source === "walked" || !this.knows(depth, subscripts.flatMap(loopsIn))) return operand;
    const value =
      source.type === type
        ? source
        : memref.load(
            c.b,
            source,
            subscripts.map((each) => c.affine(each, counters)),
          );
    return { term: { value, present: true } };
  }

  private openOutput(state: State<At>): void {
    const { c, output, plan } = this;
    const { depth, counters, operands } = state;
    const cursor = operands.at(plan.kernel.accesses.length - 1)?.cursor;
    const place: Place = {
      coordinate: (expr) => c.affine(expr, counters),
      position: cursor && plan.positionOf?.(cursor.at),
    };
    const inner = (): void => {
      if (!this.learns(depth, output.elementLoops)) {
        this.loop(state);
        return;
      }
      const isReduced =
        depth < plan.order.length && plan.order.slice(0, depth).every((loop) => output.elementLoops.includes(loop));
      const { initial, finish } = output.element(place, isReduced);
      const element = { value: c.variable(initial), changed: output.skipsUnchanged ? c.variable(false) : undefined };
      this.loop({ ...state, element });
      finish(element.value.value, element.changed?.value ?? true);
    };
    if (output.row && this.learns(depth, output.row.loops)) output.row.around(place, inner);
    else inner();
  }

  private driversOf({ operands, counters, depth }: State<At>, loop: number): Driver<At>[] {
    const { kernel, strategy } = this.plan;
    return operands.flatMap(({ cursor, term }, operand) => {
      const level = cursor && !term ? kernel.accesses[operand].levels[cursor.depth] : undefined;
      if (!cursor || !level || (isFull(level.type) && strategy.locate)) return [];
      const rest = offsetFrom(level.coordinate, loop);
      if (!rest || !this.knows(depth, loopsIn(rest))) return [];
      return [{ operand, cursor, offset: level.loop === loop ? undefined : this.c.affine(rest, counters) }];
    });
  }

  private loop(state: State<At>): void {
    const { c, plan } = this;
    const { depth, operands } = state;
    if (depth === plan.order.length) {
      this.update(state);
      return;
    }
    const loop = plan.order[depth];
    const drivers = this.driversOf(state, loop);
    const latticeWith = (own: (t: number) => Lattice): Lattice =>
      this.lattice(operands, new Map(drivers.map(({ operand }, t) => [operand, own(t)])));
    const lattice = drivers.length <= MAX_ITERATORS ? ordered(latticeWith((t) => [2 ** t])) : undefined;
    const copies =
      state.copies * (lattice?.flatMap((set) => lattice.filter((other) => (other & set) === other)).length ?? 1);
    const cases = copies <= MAX_COPIES || !plan.strategy.locate ? lattice : undefined;
    const part = depth === 0 ? this.part : undefined;
    plan.strategy.loop({
      drivers,
      cases,
      visitsAll: latticeWith(() => NOWHERE).length > 0,
      coordinates: part ?? { begin: c.index(0), end: plan.loopSizes[loop] },
      isPartial: part !== undefined,
      counted: this.counted(state, loop),
      body: (coordinate, cursors) => {
        const next = [...operands];
        for (const [t, { operand }] of drivers.entries()) {
          const cursor = cursors[t];
          next[operand] = cursor ? { cursor } : { term: absent(c, plan.kernel.body.arguments[operand].type) };
        }
        const counters = state.counters.with(loop, coordinate);
        this.enter({ ...state, counters, depth: depth + 1, operands: next, copies: cases ? copies : state.copies });
      },
    });
  }

  /** Iterations are independent where each writes elements of its own, or where all combine into one in any order. */
  private counted({ depth, element }: State<At>, loop: number): CountedLoop {
    const { c, plan } = this;
    const { kind } = plan.kernel.update;
    const isDisjoint = writesDisjointly(plan.kernel, loop);
    return ({ begin, end }, body, storage) => {
      const isWanted = plan.wantsParallel(storage, depth === 0);
      if (isWanted && isDisjoint) return c.parallel(begin, end, body);
      if (isWanted && element && kind) {
        const variable = element.value;
        const identity =
          kind === "addf"
            ? arith.constant(c.b, variable.value.type, -0)
            : arith.identity(c.b, kind, variable.value.type);
        c.parallel(begin, end, body, { variable, identity, combine: (b, x, y) => arith.combine(b, kind, x, y) });
        return;
      }
      const op = c.for(begin, end, body);
      if (storage === "dense" && depth === plan.order.length - 1) plan.onDenseLoop(op, isDisjoint);
    };
  }

  private update({ operands, counters, element }: State<At>): void {
    const { c } = this;
    const { kernel, startsAtZero } = this.plan;
    if (!element) throw new TypeError("the output's element is chosen once all loops are open");
    const old: Term = { value: element.value.value, present: !startsAtZero };
    const terms = kernel.accesses.map((access, t) => (access === kernel.output ? old : (operands[t].term ?? old)));
    const { value, present } = evaluate(c, kernel, terms, (loop) => c.affine(kernel.counters[loop], counters));
    element.value.value =
      operands.length === terms.length || startsAtZero ? value : c.select(present, value, old.value);
    if (element.changed) element.changed.value = c.flag(c.or(element.changed.value, present));
  }
}

/** Whether different iterations of a loop never write the same element, with the loops around it fixed. */
export function writesDisjointly({ output, counters, loops }: Kernel, loop: number): boolean {
  const counter: AffineExpr = counters[loops[loop].dimension];
  return output.subscripts.includes(counter);
}
