import {
  type Block,
  Builder,
  definePass,
  i32,
  LoopLike,
  type Operation,
  type OpView,
  type Use,
  type Value,
} from "@terrace-ir/ir-core";
import { constantTerm, Polynomials, type Term } from "../../analysis/polynomials.ts";
import * as arith from "../../ir/arith/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import * as scf from "../../ir/scf/index.ts";

/** With more addresses than this in a loop, some live in memory, where a base is cheaper to read than a pointer to step. */
const MAX_STEPPED = 8;

/** The accesses of one block whose addresses differ only by constants. */
interface Group {
  /** In the order of the block. */
  readonly accesses: { readonly use: Use; readonly offset: number }[];
  readonly terms: readonly Term[];
  /** The loops around the block, outermost first. */
  readonly loops: readonly Operation[];
}

export function addressUse(op: Operation): Use | undefined {
  return llvm.Load.is(op) ? op.operandUses[0] : llvm.Store.is(op) ? op.operandUses[1] : undefined;
}

function groupsOf(block: Block, loops: readonly Operation[], polynomials: Polynomials): Group[] {
  const groups = new Map<string, Group>();
  for (let op = block.first; op; op = op.next) {
    const use = addressUse(op);
    if (!use) continue;
    const address = polynomials.of(use.value);
    const varying = [...address].filter(([key]) => key !== "").sort(([p], [q]) => (p < q ? -1 : 1));
    const key = varying.map(([factors, { coefficient }]) => `${coefficient}:${factors}`).join(" ");
    const group = groups.get(key) ?? { accesses: [], terms: varying.map(([, term]) => term), loops };
    group.accesses.push({ use, offset: constantTerm(address) });
    groups.set(key, group);
  }
  return [...groups.values()];
}

function narrow(b: Builder, value: Value): Value {
  return llvm.PointerType.is(value.type) ? llvm.ptrtoint(b, value, i32) : arith.convert(b, value, i32);
}

/** Builds 32-bit sums of terms, with each part outside all the loops that do not change it. */
class Sums {
  constructor(
    private readonly loops: readonly Operation[],
    /** Where the parts go that the innermost loop changes. */
    private readonly user: Operation,
  ) {}

  /** How many of the loops define a value. */
  depthOf(...values: readonly Value[]): number {
    return this.loops.findLastIndex((loop) => values.some((value) => loop.defines(value))) + 1;
  }

  at(depth: number): Builder {
    return Builder.before(this.loops[depth] ?? this.user);
  }

  sum(terms: readonly Term[]): Value {
    const ordered = terms
      .filter(({ coefficient }) => coefficient !== 0)
      .map((term) => ({ term, depth: this.depthOf(...term.factors) }));
    let sum: Value | undefined;
    for (const { term, depth } of ordered.sort((p, q) => p.depth - q.depth)) {
      const product = this.product(term);
      sum = sum ? arith.addi(this.at(depth), sum, product) : product;
    }
    return sum ?? arith.constant(this.at(0), i32, 0);
  }

  private product({ coefficient, factors }: Term): Value {
    let product = arith.constant(this.at(0), i32, coefficient);
    for (const factor of factors.toSorted((p, q) => this.depthOf(p) - this.depthOf(q))) {
      const b = this.at(this.depthOf(factor));
      product = arith.muli(b, narrow(b, factor), product);
    }
    return product;
  }
}

/**
 * The terms of a group's lowest address. The others lie above it, and all are accessed or none, so none of the constant
 * offsets is added to an address that has wrapped around.
 */
function lowestAddress({ terms, accesses }: Group): Term[] {
  return [
    ...terms,
    { coefficient: accesses.reduce((lowest, { offset }) => Math.min(lowest, offset), Infinity), factors: [] },
  ];
}

function sumsFor({ loops, accesses }: Group): Sums {
  return new Sums(loops, accesses[0].use.owner);
}

function redirect(group: Group, lowest: Value): void {
  const least = lowestAddress(group)[group.terms.length].coefficient;
  const base = llvm.inttoptr(Builder.before(group.accesses[0].use.owner), lowest);
  for (const { use, offset } of group.accesses) use.set(llvm.gep(Builder.before(use.owner), base, offset - least));
}

/** Whether the address changes in each iteration by an amount that the loop does not change. */
function isStepped({ terms }: Group, { operation, region, step }: OpView<typeof scf.For>): boolean {
  const changing = terms
    .map(({ factors }) => factors.filter((factor) => operation.defines(factor)))
    .filter(({ length }) => length > 0);
  const isLinear = changing.every((factors) => factors.length === 1 && factors[0] === region.entry.arguments[0]);
  return step.type.width >= 32 && changing.length > 0 && isLinear;
}

/** Builds the first addresses and their strides, and returns what makes the loop carry them. */
function stepAddresses(
  { operation, region, lowerBound, step }: OpView<typeof scf.For>,
  groups: readonly Group[],
): () => void {
  const [counter] = region.entry.arguments;
  const sumAt = (group: Group, terms: readonly Term[], value: Value): Value =>
    sumsFor(group).sum(
      terms.map(({ coefficient, factors }) => ({
        coefficient,
        factors: factors.map((each) => (each === counter ? value : each)),
      })),
    );
  const starts = groups.map((group) => sumAt(group, lowestAddress(group), lowerBound));
  const strides = groups.map((group) =>
    sumAt(
      group,
      group.terms.filter(({ factors }) => factors.includes(counter)),
      step,
    ),
  );
  return () =>
    LoopLike.match(operation)?.carry?.(starts, (addresses, body) => {
      for (const [i, group] of groups.entries()) redirect(group, addresses[i]);
      return addresses.map((address, i) => arith.addi(Builder.before(body.terminator), address, strides[i]));
    });
}

/**
 * Rebuilds each address inside a loop in 32 bits. Parts are computed outside the loops that do not change them, an
 * innermost loop carries its addresses from one iteration to the next, and neighbours share one address:
 *
 * ```mlir
 * scf.for %j = %c1 to %n step %c1 iter_args(%address = %first) -> (i32) {
 *   %left = llvm.inttoptr %address : i32 to !llvm.ptr
 *   %right = llvm.getelementptr %left[16] : (!llvm.ptr) -> !llvm.ptr, i8
 *   ...
 *   %next = arith.addi %address, %c8_i32 : i32
 *   scf.yield %next : i32
 * }
 * ```
 */
export const reduceAddresses = definePass({
  name: "reduce-addresses",
  summary: "Narrows the address arithmetic in loops to 32 bits, hoists it, and turns products into running sums.",
  on: "function",
  run(root) {
    const polynomials = new Polynomials();
    const groups: Group[] = [];
    const outer = new Set<Operation | undefined>();
    const visit = (op: Operation, around: readonly Operation[]): void => {
      const loops = LoopLike.match(op) ? [...around, op] : around;
      if (loops !== around) outer.add(around.at(-1));
      for (const block of op.regions.flatMap((region) => region.blocks)) {
        if (loops.length > 0) for (const group of groupsOf(block, loops, polynomials)) groups.push(group);
        for (let nested = block.first; nested; nested = nested.next)
          if (nested.regions.length > 0) visit(nested, loops);
      }
    };
    visit(root, []);

    const stepped = new Map<Operation, Group[]>();
    for (const group of groups) {
      const loop = scf.For.match(group.loops.at(-1));
      const siblings = (loop && stepped.get(loop.operation)) ?? [];
      if (loop && !outer.has(loop.operation) && siblings.length < MAX_STEPPED && isStepped(group, loop)) {
        stepped.set(loop.operation, [...siblings, group]);
      } else redirect(group, sumsFor(group).sum(lowestAddress(group)));
    }
    // Carrying replaces a loop and its results, which terms may name, so all terms are built first.
    for (const carry of [...stepped].map(([loop, each]) => stepAddresses(scf.For.view(loop), each))) carry();
  },
});
