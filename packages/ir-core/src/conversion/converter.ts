import { UnrealizedConversionCast } from "../builtin/ops.ts";
import { sameItems, type Type } from "../builtin/type.ts";
import { FunctionType } from "../builtin/types.ts";
import type { Block } from "../ir/block.ts";
import { Builder } from "../ir/builder.ts";
import type { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";
import { typesOf, Value } from "../ir/value.ts";

/** The types that stand for one type, or nothing for a type that stays. */
export type TypeRule = (type: Type) => Type | readonly Type[] | undefined;

/** What stands for one result. */
export type Parts = Value | readonly Value[];

/**
 * The two sides of a conversion. A value of an old type and its parts are tied by an `unrealized_conversion_cast` for
 * as long as both are used, so the IR is well typed between any two rewrites.
 */
export class Converter {
  private readonly cache = new Map<Type, readonly Type[]>();

  /** @internal */
  constructor(
    private readonly context: Context,
    private readonly rule: TypeRule,
  ) {}

  /** The types that stand for a type. Function types convert by their inputs and results. */
  types(type: Type): readonly Type[] {
    let types = this.cache.get(type);
    if (!types) {
      const flat = (list: readonly Type[]): Type[] => list.flatMap((each) => this.types(each));
      const kept = type instanceof FunctionType ? FunctionType.get(flat(type.inputs), flat(type.results)) : type;
      types = [this.rule(type) ?? kept].flat();
      this.cache.set(type, types);
    }
    return types;
  }

  /** Whether the type stays as it is. */
  keeps(type: Type): boolean {
    const types = this.types(type);
    return types.length === 1 && types[0] === type;
  }

  /** The values that stand for a value. */
  parts(value: Value): readonly Value[] {
    if (this.keeps(value.type)) return [value];
    const outputs = this.types(value.type);
    const { definingOp } = value;
    if (definingOp && UnrealizedConversionCast.is(definingOp) && definingOp.results.length === 1) {
      const { operands } = definingOp;
      if (sameItems(typesOf(operands), outputs)) return operands;
    }
    if (outputs.length === 0) return [];
    const b = definingOp ? Builder.after(definingOp) : new Builder(this.context, value.location).atStart(value.block!);
    return b.create(UnrealizedConversionCast, { inputs: [value], outputs }).outputs;
  }

  /** The value that stands for a value whose type converts one to one. */
  one(value: Value): Value {
    const parts = this.parts(value);
    if (parts.length !== 1) throw new TypeError(`${value.type} converts to ${parts.length} types, not to one`);
    return parts[0];
  }

  /** The parts of all values, in one list. */
  flat(values: readonly Value[]): Value[] {
    return values.flatMap((value) => this.parts(value));
  }

  /** A value of an old type made from its parts, for ops that a pattern creates and other patterns convert. */
  join(b: Builder, type: Type, parts: Parts): Value {
    const inputs = parts instanceof Value ? [parts] : parts;
    if (inputs.length === 1 && inputs[0].type === type) return inputs[0];
    return b.create(UnrealizedConversionCast, { inputs, outputs: [type] }).outputs[0];
  }

  /** Cuts a flat list of parts into one list for each of the old types. */
  group(types: readonly Type[], parts: readonly Value[]): Value[][] {
    let end = 0;
    return types.map((type) => {
      const start = end;
      end += this.types(type).length;
      return parts.slice(start, end);
    });
  }

  /** Gives a block the parts of its arguments in their place. */
  convertArguments(block: Block): void {
    const stale = new Set(block.arguments.filter(({ type }) => !this.keeps(type)));
    if (stale.size === 0) return;
    for (const old of stale) {
      const parts = this.types(old.type).map((type) => block.insertArgument(old.index, type, old.location));
      old.replaceAllUsesWith(this.join(new Builder(this.context, old.location).atStart(block), old.type, parts));
    }
    block.eraseArguments((argument) => stale.has(argument));
  }

  /** Replaces an op, given the parts of each result. */
  replace(op: Operation, results: readonly Parts[]): void {
    if (results.length !== op.results.length) {
      throw op.error(`has ${op.results.length} results, but its conversion gave ${results.length}`);
    }
    const b = Builder.before(op);
    for (const result of op.results) {
      if (result.isUsed) result.replaceAllUsesWith(this.join(b, result.type, results[result.index]));
    }
    op.erase();
  }
}
