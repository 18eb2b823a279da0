import { type Attribute, findAttribute, type NamedAttribute, withAttribute } from "../builtin/attribute.ts";
import type { Type } from "../builtin/type.ts";
import type { AnyOpDefinition } from "../define/op.ts";
import type { Trait } from "../define/trait.ts";
import { TerraceError } from "../diagnostics/diagnostic.ts";
import { SourceFile } from "../diagnostics/source-file.ts";
import type { Block } from "./block.ts";
import type { Context } from "./context.ts";
import { type Location, unknownLocation } from "./location.ts";
import type { Region } from "./region.ts";
import { Use, Value } from "./value.ts";

/** Everything that an operation is made of. Attributes are sorted by name. */
export interface OperationParts {
  readonly operands?: readonly Value[];
  readonly resultTypes?: readonly Type[];
  readonly attributes?: readonly NamedAttribute[];
  readonly regions?: readonly Region[] | undefined;
  readonly successors?: readonly Block[] | undefined;
}

/** Made like the lists that it stands in for, so that the engine sees one kind of array. */
const NONE: readonly never[] = new Array(1).fill(null).slice(1) as never[];

/**
 * The one concrete class of operation. A definition gives typed views of it: `AddF.match(op)?.lhs`.
 * Every change goes through its methods, which tell the running rewrite driver and outdate cached analyses.
 */
export class Operation {
  readonly context: Context;
  readonly definition: AnyOpDefinition;
  /** The location, or the source of one that is an offset: an object less for each op that was read. */
  private origin: Location | SourceFile = unknownLocation;
  private offset = 0;
  /** The operand slots. Loops that must not allocate read these in place of `operands`. */
  operandUses: readonly Use[] = NONE;
  results: readonly Value[] = NONE;
  /** Properties and discardable attributes together, sorted by name. The definition says which is which. */
  attributes: readonly NamedAttribute[];
  readonly regions: readonly Region[];
  successors: readonly Block[] = NONE;
  block: Block | undefined = undefined;
  previous: Operation | undefined = undefined;
  next: Operation | undefined = undefined;
  /** @internal Grows along the block while the block's order is valid. */
  order = 0;
  /** @internal Whether the greedy driver has the operation on its worklist. */
  queued = false;

  /** Makes a detached operation from raw parts. `Builder.create` is the typed way. */
  constructor(context: Context, definition: AnyOpDefinition, location: Location, parts: OperationParts) {
    this.context = context;
    this.definition = definition;
    this.location = location;
    this.attributes = parts.attributes ?? NONE;
    this.regions = parts.regions?.length ? parts.regions : NONE;
    for (let i = 0; i < this.regions.length; i++) this.regions[i].parentOp = this;
    if (parts.operands) this.linkOperands(parts.operands);
    if (parts.resultTypes) this.createResults(parts.resultTypes);
    if (parts.successors?.length) this.linkSuccessors(parts.successors);
  }

  get name(): string {
    return this.definition.name;
  }

  get location(): Location {
    const { origin, offset } = this;
    return origin instanceof SourceFile ? { kind: "offset", source: origin, offset } : origin;
  }

  set location(location: Location) {
    this.origin = location.kind === "offset" ? location.source : location;
    this.offset = location.kind === "offset" ? location.offset : 0;
  }

  get operands(): Value[] {
    return this.operandUses.map((use) => use.value);
  }

  operand(index: number): Value {
    return this.operandUses[index].value;
  }

  get resultTypes(): Type[] {
    return this.results.map((result) => result.type);
  }

  get parentRegion(): Region | undefined {
    return this.block?.region;
  }

  get parentOp(): Operation | undefined {
    return this.block?.region?.parentOp;
  }

  /** Whether any result has a use. */
  get isUsed(): boolean {
    const { results } = this;
    for (let i = 0; i < results.length; i++) if (results[i].firstUse) return true;
    return false;
  }

  hasTrait(trait: Trait): boolean {
    return trait.bit === 0 ? this.definition.traits.has(trait) : (this.definition.traitBits & trait.bit) !== 0;
  }

  attribute(name: string): Attribute | undefined {
    return findAttribute(this.attributes, name);
  }

  /** The attributes that the definition does not declare. */
  get discardableAttributes(): NamedAttribute[] {
    return this.attributes.filter(({ name }) => !this.definition.isProperty(name));
  }

  /** Sets an attribute, or removes it when `value` is undefined. */
  setAttribute(name: string, value: Attribute | undefined): void {
    this.attributes = withAttribute(this.attributes, name, value);
    this.changed();
  }

  /** Replaces the flat operand list. `definition.update` changes one named group and keeps the segment sizes right. */
  setOperands(operands: readonly Value[]): void {
    for (const use of this.operandUses) use.unlink();
    this.linkOperands(operands);
    this.changed();
  }

  setSuccessors(successors: readonly Block[]): void {
    this.linkSuccessors(successors);
    this.changed();
  }

  /** The nearest enclosing operation that meets a condition. */
  closest(condition: (op: Operation) => boolean): Operation | undefined {
    let op = this.parentOp;
    while (op && !condition(op)) op = op.parentOp;
    return op;
  }

  /** Whether `other` is this operation or nested in it. */
  contains(other: Operation | undefined): boolean {
    while (other && other !== this) other = other.parentOp;
    return other === this;
  }

  /** Whether the value is defined inside this operation's regions. */
  defines(value: Value): boolean {
    return this.contains(value.block?.parentOp);
  }

  /** Compares two operations of one block, in amortized constant time. */
  isBefore(other: Operation): boolean {
    this.block?.ensureOrder();
    return this.order < other.order;
  }

  moveBefore(other: Operation): void {
    if (other !== this) other.block!.insert(this, other);
  }

  moveAfter(other: Operation): void {
    if (other !== this && other.next !== this) other.block!.insert(this, other.next);
  }

  /** Takes the operation out of its block and leaves it whole. */
  detach(): void {
    this.block?.remove(this);
  }

  /** Deletes the operation with all that it contains. Its results must be unused. */
  erase(): void {
    this.dropReferences();
    if (this.isUsed) throw this.error("was erased while its results had uses");
    this.detach();
  }

  /** Gives the uses of each result to another value, and erases the operation. */
  replaceWith(values: readonly Value[]): void {
    if (values.length !== this.results.length) {
      throw this.error(`has ${this.results.length} results, but was replaced with ${values.length} values`);
    }
    for (let i = 0; i < values.length; i++) this.results[i].replaceAllUsesWith(values[i]);
    this.erase();
  }

  /** An error at this operation, to be thrown: `'arith.addi' op MESSAGE`. */
  error(message: string): TerraceError {
    return new TerraceError(`'${this.name}' op ${message}`, this.location);
  }

  /** @internal */
  changed(): void {
    this.context.revision++;
    this.context.listener?.changed(this);
  }

  /** @internal */
  createResults(types: readonly Type[]): void {
    if (types.length === 0) return;
    const results = new Array<Value>(types.length);
    for (let i = 0; i < types.length; i++) results[i] = new Value(types[i], this, undefined, i);
    this.results = results;
  }

  /** @internal Lets go of operands and successors, here and in all nested operations. */
  dropReferences(): void {
    for (const use of this.operandUses) use.unlink();
    this.operandUses = NONE;
    if (this.successors.length > 0) this.linkSuccessors(NONE);
    for (const region of this.regions) for (const block of region.blocks) block.dropOperations();
  }

  private linkOperands(operands: readonly Value[]): void {
    const uses = operands.length > 0 ? new Array<Use>(operands.length) : (NONE as never[]);
    for (let i = 0; i < operands.length; i++) uses[i] = new Use(this, i, operands[i]);
    this.operandUses = uses;
  }

  private linkSuccessors(successors: readonly Block[]): void {
    for (const block of this.successors) block.branches.splice(block.branches.lastIndexOf(this), 1);
    this.successors = successors;
    for (const block of successors) block.branches.push(this);
  }
}
