import type { Type } from "../builtin/type.ts";
import { count } from "../diagnostics/diagnostic.ts";
import { Block } from "../ir/block.ts";
import { Value } from "../ir/value.ts";
import type { Lexer } from "./lexer.ts";

/** An operand as written, `%name` or `%name#number`, before its type is known. */
export interface OperandName {
  readonly name: string;
  readonly number: number;
  readonly offset: number;
}

interface ForwardUse {
  readonly operand: OperandName;
  readonly placeholder: Value;
}

interface RegionScope {
  readonly valueNames: string[];
  blocks: Map<string, { readonly block: Block; readonly offset: number }> | undefined;
}

/** The names of values and blocks that are in scope. A name may be used before it is defined. */
export class NameScopes {
  private readonly values = new Map<string, readonly Value[] | undefined>();
  private readonly forward = new Map<string, ForwardUse[]>();
  private readonly scopes: RegionScope[] = [];

  constructor(private readonly lexer: Lexer) {}

  enter(): void {
    this.scopes.push({ valueNames: [], blocks: undefined });
  }

  leave(): void {
    const { valueNames, blocks } = this.scopes.pop()!;
    // Names recur from region to region, and overwriting an entry is far cheaper than deleting and adding it.
    for (const name of valueNames) this.values.set(name, undefined);
    for (const [name, { block, offset }] of blocks ?? []) {
      if (!block.region) throw this.lexer.error(`the block ${name} is not defined in this region`, offset);
    }
    if (this.scopes.length > 0) return;
    for (const [{ operand }] of this.forward.values())
      throw this.lexer.error(`the value ${operand.name} is not defined`, operand.offset);
  }

  block(name: string, offset: number): Block {
    const scope = this.scopes.at(-1)!;
    scope.blocks ??= new Map();
    if (!scope.blocks.has(name)) scope.blocks.set(name, { block: new Block(), offset });
    return scope.blocks.get(name)!.block;
  }

  define(name: string, values: readonly Value[], offset: number): void {
    const earlier = this.values.get(name);
    if (earlier)
      throw this.lexer.error(`${name} is already defined`, offset).withNote("first defined here", earlier[0].location);
    this.values.set(name, values);
    this.scopes[this.scopes.length - 1].valueNames.push(name);
    if (this.forward.size === 0) return;
    for (const { operand, placeholder } of this.forward.get(name) ?? []) {
      placeholder.replaceAllUsesWith(this.select(operand, values, placeholder.type));
    }
    this.forward.delete(name);
  }

  resolve(operand: OperandName, type: Type): Value {
    const values = this.values.get(operand.name);
    if (values) return this.select(operand, values, type);
    const uses = this.forward.get(operand.name) ?? [];
    this.forward.set(operand.name, uses);
    const placeholder = new Value(type, undefined, undefined, 0);
    uses.push({ operand, placeholder });
    return placeholder;
  }

  private select({ name, number, offset }: OperandName, values: readonly Value[], type: Type): Value {
    const value = values[number];
    if (!value)
      throw this.lexer.error(`${name} has ${count(values.length, "result")}, so there is no #${number}`, offset);
    if (value.type === type) return value;
    throw this.lexer
      .error(`${name} is used as ${type}, but its type is ${value.type}`, offset)
      .withNote("defined here", value.location);
  }
}
