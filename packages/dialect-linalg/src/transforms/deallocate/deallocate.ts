import { cf, func, IndexMath, memref } from "@terrace-ir/dialect-std";
import {
  Block,
  BranchLike,
  Builder,
  CallLike,
  collect,
  DenseI32Array,
  DictionaryAttr,
  definePass,
  type FunctionModel,
  FunctionType,
  findOp,
  i1,
  type Operation,
  type OpView,
  type Region,
  ReturnLike,
  reversePostOrder,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { BufferFamilies, type Family } from "../../analysis/buffer-families.ts";
import { edgesOf } from "../../analysis/timeline.ts";
import { box, dynamicSizes } from "../../ir/tensor/index.ts";
import { liveOnEntry } from "./live-buffers.ts";
import { type Flag, flagValue, free, type Holding, settle } from "./ownership.ts";

// A block frees what it owns after the last use of the buffer's family. Where a buffer leaves the block, an `i1` goes
// with it that says whether the receiver now owns it:
//
//   %r, %owned = scf.for ... iter_args(%a = %init, %owns = %false) {
//     %next = memref.alloc()
//     ...
//     scf.if %owns { memref.dealloc %a }
//     scf.yield %next, %true
//   }

/** What one block holds of one family. */
interface Holdings {
  readonly items: Holding[];
  /** The last op so far that uses the family. */
  last: Operation | undefined;
}

function appendOperands(op: Operation, values: readonly Value[]): void {
  if (values.length === 0) return;
  op.setOperands([...op.operands, ...values]);
  const segments = op.attribute("operandSegmentSizes");
  const sizes = segments && DenseI32Array.decode(segments);
  if (sizes)
    op.setAttribute(
      "operandSegmentSizes",
      DenseI32Array.encode(sizes.with(-1, sizes[sizes.length - 1] + values.length)),
    );
}

class Deallocator {
  /** What stands for the results of the ops that were rebuilt. */
  private readonly successors = new Map<Value, Value>();

  constructor(
    private readonly fn: FunctionModel,
    private readonly families: BufferFamilies,
  ) {}

  private readonly isManaged = (value: Value): boolean => this.families.managed(value) !== undefined;

  private readonly current = (value: Value): Value => this.successors.get(value) ?? value;

  run(): void {
    this.region(this.fn.body, false);
    const { operation, type } = this.fn;
    const flags = this.families.handovers(operation).filter((handover) => handover === "flagged");
    if (flags.length === 0) return;
    const attributes = func.Func.view(operation).res_attrs;
    func.Func.update(operation, {
      function_type: FunctionType.get(type.inputs, [...type.results, ...flags.map(() => i1)]),
      res_attrs: attributes && [...attributes, ...flags.map(() => DictionaryAttr.get([]))],
    });
  }

  /** Returns the families that the region uses. */
  private region(region: Region, receivesBuffers: boolean): Set<Family> {
    const blocks = reversePostOrder(region);
    const reached = new Set(blocks);
    region.eraseBlocks((block) => !reached.has(block));
    const live = blocks.length > 1 ? liveOnEntry(region, this.isManaged) : undefined;
    const received = blocks.map((block) => {
      const passed = receivesBuffers || !block.isEntry ? block.arguments.filter(this.isManaged) : [];
      const buffers = [...passed, ...(live?.get(block) ?? [])];
      return { block, holdings: buffers.map((buffer) => ({ buffer, owns: block.addArgument(i1, buffer.location) })) };
    });
    const used = new Set<Family>();
    for (const { block, holdings } of received) {
      const held = this.block(block, holdings);
      for (const family of held.keys()) used.add(family);
      if (block.last) this.leave(block.last, held, live);
    }
    return used;
  }

  private block(block: Block, received: readonly Holding[]): Map<Family, Holdings> {
    const held = new Map<Family, Holdings>();
    const note = (family: Family | undefined, last: Operation | undefined, holding?: Holding): void => {
      if (!family) return;
      const holdings = held.get(family) ?? { items: [], last };
      held.set(family, holdings);
      holdings.last = last;
      if (holding) holdings.items.push(holding);
    };
    for (const { buffer, owns } of received) {
      note(this.families.managed(buffer), undefined, { buffer: this.current(buffer), owns });
    }
    for (const original of block.operations) {
      const passesBuffers = edgesOf(original) !== undefined;
      const inside = original.regions.map((region) => this.region(region, passesBuffers));
      const { op, holdings } = this.produce(original);
      for (const families of inside) for (const family of families) note(family, op);
      for (const { value } of op.operandUses) note(this.families.managed(value), op);
      for (const holding of holdings) note(this.families.managed(holding.buffer), op, holding);
    }
    return held;
  }

  /** The buffers that an op gives its block to own. It is rebuilt if it needs flags among its results. */
  private produce(op: Operation): { op: Operation; holdings: Holding[] } {
    const entry = edgesOf(op)?.find(({ from, operands }) => from === op && operands.length > 0);
    const lent = entry?.operands.filter(({ value }) => this.isManaged(value)) ?? [];
    appendOperands(
      op,
      lent.map(() => flagValue(Builder.before(op), false)),
    );
    if (!op.results.some(memref.isMemRef)) return { op, holdings: [] };

    const handovers = CallLike.match(op)
      ? this.families.received(op)
      : op.results.map((result) => {
          if (memref.Alloc.is(op)) return "always";
          return edgesOf(op) && this.isManaged(result) ? "flagged" : "never";
        });
    const flags = handovers.filter((handover) => handover === "flagged").map(() => i1);
    const rebuilt = flags.length > 0 ? this.withResults(op, flags) : op;
    let next = handovers.length;
    const holdings = handovers.flatMap((handover, i) =>
      handover === "never"
        ? []
        : [{ buffer: rebuilt.results[i], owns: handover === "always" || rebuilt.results[next++] }],
    );
    return { op: rebuilt, holdings };
  }

  private withResults(op: Operation, types: readonly Type[]): Operation {
    const rebuilt = Builder.before(op).recreate(op, { resultTypes: [...op.resultTypes, ...types] });
    rebuilt.setAttribute("res_attrs", undefined);
    for (const result of op.results.filter(memref.isMemRef))
      this.families.of(result).join(this.families.of(rebuilt.results[result.index]));
    for (const result of op.results) this.successors.set(result, rebuilt.results[result.index]);
    op.replaceWith(rebuilt.results.slice(0, op.results.length));
    return rebuilt;
  }

  private leave(terminator: Operation, held: Map<Family, Holdings>, live: Map<Block, Set<Value>> | undefined): void {
    const branch = BranchLike.match(terminator);
    const exits = branch
      ? terminator.successors.map((block, i) => [
          ...branch.successorOperands(i).map(({ value }) => value),
          ...[...(live?.get(block) ?? [])].map(this.current),
        ])
      : [terminator.operands];
    const retained = exits.map((values) => values.filter(this.isManaged));
    const leaving = new Set(retained.flat().map((value) => this.families.of(value)));
    for (const [family, { items, last }] of held) {
      if (leaving.has(family) || last === terminator) continue;
      const b = last ? Builder.after(last) : Builder.before(terminator.block?.first ?? terminator);
      for (const holding of items) free(b, holding);
    }
    if (leaving.size === 0) return;

    for (const [i, values] of retained.entries()) {
      const exit = exits.length > 1 ? this.splitEdge(terminator, i) : terminator;
      const b = Builder.before(exit);
      const flags = new Map<number, Flag>();
      for (const family of leaving) {
        const positions = [...values.keys()].filter((j) => this.families.of(values[j]) === family);
        const kept = positions.map((j) => values[j]);
        for (const [k, flag] of settle(b, held.get(family)?.items ?? [], kept).entries()) flags.set(positions[k], flag);
      }
      const wanted = [...values.keys()].filter(this.flagFilter(exit));
      const passed = wanted.map((j) => flagValue(b, flags.get(j) ?? false));
      const jump = BranchLike.match(exit);
      if (jump) jump.setSuccessorOperands(0, [...jump.successorOperands(0).map(({ value }) => value), ...passed]);
      else appendOperands(exit, passed);
    }
  }

  /** Which of a terminator's managed operands need their flag passed on. */
  private flagFilter(terminator: Operation): (position: number) => boolean {
    if (!terminator.hasTrait(ReturnLike) || terminator.parentRegion !== this.fn.body) return () => true;
    const handovers = this.families.handovers(this.fn.operation);
    const managed = terminator.operandUses.filter(({ value }) => this.isManaged(value));
    return (position) => handovers[managed[position].index] === "flagged";
  }

  /** Gives one edge of a branch a block of its own, and returns the jump that ends it. */
  private splitEdge(terminator: Operation, index: number): Operation {
    const [branch, target] = [BranchLike.match(terminator), terminator.successors[index]];
    const edge = new Block();
    terminator.parentRegion?.append(edge);
    const values = branch?.successorOperands(index).map(({ value }) => value) ?? [];
    cf.br(Builder.before(terminator).atEnd(edge), target, values);
    branch?.setSuccessorOperands(index, []);
    terminator.setSuccessors(terminator.successors.with(index, edge));
    return edge.terminator;
  }
}

/** A reallocation as a new buffer and a copy, so that whoever owns the old buffer frees it. */
function expandRealloc(op: OpView<typeof memref.Realloc>): void {
  const { operation, source, result, alignment } = op;
  const b = Builder.before(operation);
  const size = op.dynamicResultSize ?? result.type.shape[0];
  const grown = b.create(memref.Alloc, {
    memref: result.type,
    dynamicSizes: dynamicSizes(b, result.type, [size]),
    alignment,
  }).memref;
  const kept = box([new IndexMath(b).min(memref.sizes(b, source)[0], size)]);
  memref.copy(b, memref.subview(b, source, kept), memref.subview(b, grown, kept));
  operation.replaceWith([grown]);
}

export const bufferDeallocation = definePass({
  name: "buffer-deallocation-pipeline",
  summary: "Frees, once and on every path, each heap buffer that the program neither frees itself nor lets escape.",
  run(root) {
    if (
      !findOp(
        root,
        (op) => op.results.some(memref.isMemRef) && (memref.Alloc.is(op) || CallLike.match(op) !== undefined),
      )
    )
      return;
    let families = new BufferFamilies(root);
    if (!families.hasManaged) return;
    const reallocations = collect(root, memref.Realloc).filter(({ result }) => families.managed(result));
    for (const op of reallocations) expandRealloc(op);
    if (reallocations.length > 0) families = new BufferFamilies(root);
    for (const fn of families.functions) new Deallocator(fn, families).run();
  },
});
