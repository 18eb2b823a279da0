import type { Type } from "../builtin/type.ts";
import { type Location, unknownLocation } from "./location.ts";
import type { Operation } from "./operation.ts";
import type { Region } from "./region.ts";
import { Value } from "./value.ts";

/** A linked list of operations, with arguments. */
export class Block {
  arguments: readonly Value[] = [];
  region: Region | undefined = undefined;
  first: Operation | undefined = undefined;
  /** The last operation: the terminator, in a block that has one. */
  last: Operation | undefined = undefined;
  /** The terminators that branch here, once for each edge. */
  readonly branches: Operation[] = [];
  private ordered = true;

  constructor(argumentTypes: readonly Type[] = [], location: Location = unknownLocation) {
    for (const type of argumentTypes) this.addArgument(type, location);
  }

  get parentOp(): Operation | undefined {
    return this.region?.parentOp;
  }

  /** A snapshot of the operations, so the caller may change the block while it loops. */
  get operations(): Operation[] {
    const operations: Operation[] = [];
    for (let op = this.first; op; op = op.next) operations.push(op);
    return operations;
  }

  /** The last operation of a block that is known to end in a terminator. */
  get terminator(): Operation {
    if (!this.last) throw new TypeError("an empty block has no terminator");
    return this.last;
  }

  get withoutTerminator(): Operation[] {
    return this.operations.slice(0, -1);
  }

  get isEntry(): boolean {
    return this.region?.blocks[0] === this;
  }

  get successors(): readonly Block[] {
    return this.last?.successors ?? [];
  }

  /** The blocks that branch here, once for each edge. */
  get predecessors(): Block[] {
    return this.branches.flatMap((branch) => branch.block ?? []);
  }

  addArgument(type: Type, location: Location = unknownLocation): Value {
    return this.insertArgument(this.arguments.length, type, location);
  }

  insertArgument(index: number, type: Type, location: Location = unknownLocation): Value {
    const argument = new Value(type, undefined, this, index);
    argument.argumentLocation = location;
    this.setArguments(this.arguments.toSpliced(index, 0, argument));
    return argument;
  }

  /** Removes the arguments that meet a condition. They must be unused. */
  eraseArguments(condition: (argument: Value) => boolean): void {
    this.setArguments(this.arguments.filter((argument) => !condition(argument)));
  }

  /** Puts an operation before another, or at the end, taking it from wherever it was. */
  insert(op: Operation, before?: Operation): void {
    op.detach();
    const previous = before ? before.previous : this.last;
    op.block = this;
    op.previous = previous;
    op.next = before;
    if (previous) previous.next = op;
    else this.first = op;
    if (before) before.previous = op;
    else this.last = op;

    if (!before) op.order = previous ? previous.order + ORDER_GAP : 0;
    else if (!previous) op.order = before.order - ORDER_GAP;
    else if (before.order - previous.order > 1) op.order = previous.order + ((before.order - previous.order) >> 1);
    else this.ordered = false;
    op.changed();
  }

  /** @internal */
  remove(op: Operation): void {
    if (op.previous) op.previous.next = op.next;
    else this.first = op.next;
    if (op.next) op.next.previous = op.previous;
    else this.last = op.previous;
    op.block = op.previous = op.next = undefined;
    op.context.revision++;
  }

  /** Moves `op` and all after it into a new block, which follows this one. */
  splitBefore(op: Operation): Block {
    const tail = new Block();
    this.region!.insertAfter(tail, this);
    for (let moved: Operation | undefined = op; moved; ) {
      const next: Operation | undefined = moved.next;
      tail.insert(moved);
      moved = next;
    }
    return tail;
  }

  /** Moves all operations to the end of `target`, or before `before`, with `values` in place of the arguments. */
  mergeInto(target: Block, values: readonly Value[], before?: Operation): void {
    for (const argument of this.arguments) argument.replaceAllUsesWith(values[argument.index]);
    while (this.first) target.insert(this.first, before);
    this.region?.remove(this);
  }

  /** Moves the body before `op` with `values` in place of the arguments, and returns what the terminator passed on. */
  inlineBefore(op: Operation, values: readonly Value[] = []): Value[] {
    const { terminator } = this;
    this.mergeInto(op.block!, values, op);
    const yielded = terminator.operands;
    terminator.erase();
    return yielded;
  }

  /** The operation of this block that is `op` or contains it. */
  ancestorOf(op: Operation | undefined): Operation | undefined {
    while (op && op.block !== this) op = op.parentOp;
    return op;
  }

  /** Deletes the block and its operations. */
  erase(): void {
    this.dropOperations();
    this.region?.remove(this);
  }

  /** @internal */
  dropOperations(): void {
    while (this.last) {
      this.last.dropReferences();
      this.remove(this.last);
    }
  }

  /** @internal */
  ensureOrder(): void {
    if (this.ordered) return;
    let order = 0;
    for (let op = this.first; op; op = op.next, order += ORDER_GAP) op.order = order;
    this.ordered = true;
  }

  private setArguments(values: readonly Value[]): void {
    this.arguments = values;
    for (let i = 0; i < values.length; i++) (values[i] as { index: number }).index = i;
    this.parentOp?.changed();
  }
}

/** Room between neighbours' order numbers, so that most insertions need no renumbering. */
const ORDER_GAP = 256;
