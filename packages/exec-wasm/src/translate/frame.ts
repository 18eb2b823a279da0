import type { AnyOpDefinition, Block, OpDefinition, Operation, Value } from "@terrace-ir/ir-core";
import { assign, type Code, Local } from "../binary/code.ts";
import type { ModuleTranslation } from "./module-translation.ts";
import { representationOf } from "./representation.ts";

/** The code for one op. */
export type Rule = (op: Operation, frame: Frame) => Code;

/** Rules by the name of their op. */
export type Rules = readonly (readonly [name: string, rule: Rule])[];

export function rule<View, Fields>(
  definition: OpDefinition<View, Fields> & AnyOpDefinition,
  translate: (view: View, frame: Frame) => Code,
): Rules[number] {
  return [definition.name, (op, frame) => translate(definition.view(op), frame)];
}

/** An address as the part that is computed and a constant that a load or a store can hold. */
export interface Address {
  readonly base: Code;
  readonly offset: number;
}

/** The translation of one function: where each value is, as far as it has come. */
export class Frame {
  readonly addresses = new Map<Value, Address>();
  /** The members of struct values. */
  readonly members = new Map<Value, readonly Code[]>();
  /** Holds the stack pointer at entry, in a function that moves it. */
  savedStack: Local | undefined;
  private readonly values = new Map<Value, Code>();
  private readonly locals = new Map<Value, Local>();

  constructor(
    readonly module: ModuleTranslation,
    private readonly rules: ReadonlyMap<string, Rule>,
  ) {}

  /** Code without effects that gives the value. */
  readonly read = (value: Value): Code => this.values.get(value) ?? this.local(value);

  readAll(values: readonly Value[]): Code[] {
    return values.map(this.read);
  }

  /** The variable of a value that has not been given other code. */
  local(value: Value): Local {
    const local = this.locals.get(value) ?? new Local(representationOf(value.type).valueType);
    this.locals.set(value, local);
    return local;
  }

  hasLocal(value: Value): boolean {
    return this.locals.has(value);
  }

  localsOf(values: readonly Value[]): Local[] {
    return values.map((value) => this.local(value));
  }

  /** Computes a value here. */
  define(value: Value, code: Code): Code {
    return code instanceof Local ? this.inline(value, code) : this.local(value).set(code);
  }

  /** Has each use compute the value. It returns no code. */
  inline(value: Value, code: Code): Code {
    this.values.set(value, code);
    return [];
  }

  /** Passes values to block arguments or results. */
  pass(values: readonly Value[], to: readonly Value[]): Code {
    return assign(this.localsOf(to), this.readAll(values));
  }

  /** The code for a block's ops, without its terminator. */
  body(block: Block): Code {
    const code: Code[] = [];
    for (let op = block.first; op?.next; op = op.next) code.push(this.operation(op));
    return code;
  }

  operation(op: Operation): Code {
    const rule = this.rules.get(op.name);
    if (!rule) throw op.error("has no translation to WebAssembly here");
    return rule(op, this);
  }
}
