import type { Type } from "../builtin/type.ts";
import type { Block } from "./block.ts";
import { type Location, unknownLocation } from "./location.ts";
import type { Operation } from "./operation.ts";

/** An SSA value: the result of an operation, or the argument of a block. */
export class Value<T extends Type = Type> {
  /** The head of the linked list of uses. */
  firstUse: Use | undefined = undefined;
  /** @internal The name that the printer last gave it. */
  label = "%unnamed";
  /** @internal */
  argumentLocation: Location = unknownLocation;

  /** @internal */
  constructor(type: T, definingOp: Operation | undefined, argumentOf: Block | undefined, index: number) {
    this.type = type;
    this.definingOp = definingOp;
    this.argumentOf = argumentOf;
    this.index = index;
  }

  readonly type: T;
  /** The operation that this is a result of. */
  readonly definingOp: Operation | undefined;
  /** The block that this is an argument of. */
  readonly argumentOf: Block | undefined;
  /** The position among the results or arguments. */
  readonly index: number;

  /** The block in which the value is defined. */
  get block(): Block | undefined {
    return this.argumentOf ?? this.definingOp?.block;
  }

  get location(): Location {
    return this.definingOp?.location ?? this.argumentLocation;
  }

  get isUsed(): boolean {
    return this.firstUse !== undefined;
  }

  get hasOneUse(): boolean {
    return this.firstUse !== undefined && this.firstUse.next === undefined;
  }

  /** A snapshot of the uses, so the caller may change them while it loops. */
  get uses(): Use[] {
    const uses: Use[] = [];
    for (let use = this.firstUse; use; use = use.next) uses.push(use);
    return uses;
  }

  /** The operations that use the value, each once. */
  get users(): Operation[] {
    return [...new Set(this.uses.map((use) => use.owner))];
  }

  /** Narrows the value by the class of its type: `if (value.is(MemRefType)) value.type.shape`. */
  is<U extends Type>(kind: TypeClass<U>): this is Value<U> {
    return kind[Symbol.hasInstance](this.type);
  }

  /** The value, typed by the class that its type is known to have. */
  as<U extends Type>(kind: TypeClass<U>): Value<U> {
    if (this.is(kind)) return this;
    throw new TypeError(`expected a value of ${kind.name}, got ${this.type}`);
  }

  replaceAllUsesWith(replacement: Value): void {
    if (replacement !== this) while (this.firstUse) this.firstUse.set(replacement);
  }

  replaceUsesIf(replacement: Value, condition: (use: Use) => boolean): void {
    for (const use of this.uses) if (condition(use)) use.set(replacement);
  }

  /** Changes the type in place. The caller keeps the definition and the users valid. */
  setType(type: Type): void {
    (this as { type: Type }).type = type;
    const owner = this.definingOp ?? this.argumentOf?.parentOp;
    owner?.changed();
    for (let use = this.firstUse; use; use = use.next) use.owner.changed();
  }
}

/** A class of types, such as `MemRefType`. */
export interface TypeClass<T extends Type> {
  readonly prototype: T;
  readonly name: string;
  [Symbol.hasInstance](value: unknown): boolean;
}

/** One operand slot of an operation, and a link in its value's use list. */
export class Use {
  readonly owner: Operation;
  /** The position among the owner's operands. */
  readonly index: number;
  readonly value: Value;
  next: Use | undefined = undefined;
  private previous: Use | undefined = undefined;

  /** @internal */
  constructor(owner: Operation, index: number, value: Value) {
    this.owner = owner;
    this.index = index;
    this.value = value;
    this.link();
  }

  set(value: Value): void {
    if (value === this.value) return;
    this.unlink();
    (this as { value: Value }).value = value;
    this.link();
    this.owner.changed();
  }

  private link(): void {
    this.previous = undefined;
    this.next = this.value.firstUse;
    if (this.next) this.next.previous = this;
    this.value.firstUse = this;
  }

  /** @internal */
  unlink(): void {
    if (this.previous) this.previous.next = this.next;
    else this.value.firstUse = this.next;
    if (this.next) this.next.previous = this.previous;
    this.owner.context.listener?.released(this.value);
  }
}

export function typesOf<T extends Type>(values: readonly Value<T>[]): T[] {
  return values.map((value) => value.type);
}
