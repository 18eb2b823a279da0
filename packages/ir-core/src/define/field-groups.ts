import { DenseArrayAttr } from "../builtin/elements.ts";
import { i32 } from "../builtin/types.ts";
import { count } from "../diagnostics/diagnostic.ts";
import type { Operation } from "../ir/operation.ts";
import type { Field } from "./fields.ts";

/** How the flat list of an op's operands, results, regions or successors divides into its named fields. */
export class FieldGroups<T> {
  /** Whether every field is exactly one item. */
  readonly isFixed: boolean;
  /** The attribute that records each field's size, where the total does not tell. */
  readonly sizesAttribute: string | undefined;
  private readonly variableCount: number;
  /** For each field, how many fields before it vary in size. */
  private readonly variableBefore: number[] = [];

  constructor(
    readonly noun: "operand" | "result" | "region" | "successor",
    readonly fields: readonly Field<T>[],
    equalSizes: boolean,
  ) {
    this.variableCount = 0;
    for (const { arity } of fields) {
      this.variableBefore.push(this.variableCount);
      if (arity !== "single") this.variableCount++;
    }
    this.isFixed = this.variableCount === 0;
    this.sizesAttribute = this.variableCount > 1 && !equalSizes ? `${noun}SegmentSizes` : undefined;
  }

  indexOf(name: string): number {
    return this.fields.findIndex((field) => field.name === name);
  }

  start(op: Operation, field: number, total: number): number {
    if (this.sizesAttribute) return this.recorded(op).reduce((sum, size, i) => (i < field ? sum + size : sum), 0);
    const before = this.variableBefore[field];
    return before === 0 ? field : field + before * (this.variableSize(total) - 1);
  }

  size(op: Operation, field: number, total: number): number {
    if (this.fields[field].arity === "single") return 1;
    return this.sizesAttribute ? this.recorded(op)[field] : this.variableSize(total);
  }

  slice<Item>(op: Operation, field: number, items: readonly Item[]): Item[] {
    const start = this.start(op, field, items.length);
    return items.slice(start, start + this.size(op, field, items.length));
  }

  /** The sizes into which a total divides, where no attribute records them. */
  divide(total: number): number[] | undefined {
    const size = this.isFixed ? 0 : this.variableSize(total);
    const sizes = this.fields.map(({ arity }) => (arity === "single" ? 1 : size));
    return Number.isInteger(size) && this.fits(sizes, total) ? sizes : undefined;
  }

  /** Why `total` items do not fit the fields, if they do not. */
  mismatch(op: Operation, total: number): string | undefined {
    if (this.isFixed) return total === this.fields.length ? undefined : this.expectation(total);
    if (!this.sizesAttribute) return this.divide(total) ? undefined : this.expectation(total);
    const sizes = op.attribute(this.sizesAttribute);
    if (sizes instanceof DenseArrayAttr && sizes.elementType === i32 && this.fits(sizes.numbers, total))
      return undefined;
    return `expects '${this.sizesAttribute}' to be an array<i32> that divides ${count(total, this.noun)} among ${this.names()}`;
  }

  expectation(total: number): string {
    const fixed = count(this.fields.length - this.variableCount, this.noun);
    return this.isFixed ? `expects ${fixed}, got ${total}` : `expects the ${this.noun}s ${this.names()}, got ${total}`;
  }

  private names(): string {
    const marks = { single: "", default: "", optional: "?", variadic: "..." };
    return `(${this.fields.map(({ name, arity }) => name + marks[arity]).join(", ")})`;
  }

  private fits(sizes: readonly number[], total: number): boolean {
    const allowed = (size: number, i: number): boolean =>
      size === 1 || (size === 0 ? this.fields[i].arity !== "single" : size > 1 && this.fields[i].arity === "variadic");
    return sizes.length === this.fields.length && sizes.every(allowed) && sizes.reduce((a, b) => a + b, 0) === total;
  }

  private variableSize(total: number): number {
    return (total - this.fields.length + this.variableCount) / this.variableCount;
  }

  private recorded(op: Operation): readonly number[] {
    return (op.attribute(this.sizesAttribute!) as DenseArrayAttr).numbers;
  }
}
