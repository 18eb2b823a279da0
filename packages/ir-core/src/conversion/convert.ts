import { UnrealizedConversionCast } from "../builtin/ops.ts";
import { sameItems, type Type } from "../builtin/type.ts";
import { defineFacet, type Facet } from "../define/dialect.ts";
import { type AnyOpDefinition, OpDefinition, type OpMatcher } from "../define/op.ts";
import { locate } from "../diagnostics/diagnostic.ts";
import { FunctionLike } from "../interfaces/calls.ts";
import type { Block } from "../ir/block.ts";
import { Builder } from "../ir/builder.ts";
import { reversePostOrder } from "../ir/dominance.ts";
import type { Operation } from "../ir/operation.ts";
import { typesOf, Value } from "../ir/value.ts";
import { findOp, walk } from "../ir/walk.ts";
import { reconcileCasts } from "./casts.ts";
import { Converter, type Parts, type TypeRule } from "./converter.ts";
import { convertStructure } from "./structural.ts";

/**
 * What a conversion did. A list has one entry for each of the op's results, which is its one part or all of them: so
 * `[[pointer, size]]` for one result in two parts, and `[]` erases an op without results. A lone value is `[value]`.
 * `true` says that the pattern changed the IR itself; `false` or nothing, that it declined.
 */
export type Converted = Value | readonly Parts[] | boolean | undefined;

export interface ConversionPattern {
  /** The one kind of op that the pattern applies to, if there is one. */
  readonly root: AnyOpDefinition | undefined;
  apply(op: Operation, converter: Converter): boolean;
}

/**
 * Converts the illegal ops of one definition or interface. The view shows the old operands, and `c.parts` gives what
 * stands for each. Illegal ops that the pattern creates are converted in their turn.
 */
export function conversion<View>(
  kind: OpMatcher<View>,
  rewrite: (view: View, b: Builder, c: Converter) => Converted,
): ConversionPattern {
  return {
    root: kind instanceof OpDefinition ? kind : undefined,
    apply(op, c) {
      const view = kind.match(op);
      const converted = view !== undefined && rewrite(view, Builder.before(op), c);
      if (converted && converted !== true) c.replace(op, converted instanceof Value ? [converted] : converted);
      return Boolean(converted);
    },
  };
}

/** Patterns that hold for any conversion, such as that of `arith.select`. They are tried after a conversion's own. */
export const SharedConversions: Facet<ConversionPattern> = defineFacet("SharedConversions");

export interface Conversion {
  /** The types that stand for a type. An op that touches a type which does not stay is illegal. */
  readonly convertType?: TypeRule;
  /** Overrides that: whether an op may stay. Nothing leaves it to the types. */
  readonly isLegal?: (op: Operation) => boolean | undefined;
  readonly patterns: readonly ConversionPattern[];
  /** Lets illegal ops that no pattern converts stay. Otherwise the first is an error. */
  readonly partial?: boolean;
  /** Makes the parts of a value that an unconverted op gives. Without it, a cast stays there. */
  readonly split?: (b: Builder, value: Value) => readonly Value[] | undefined;
  /** Makes the value that an unconverted op takes from its parts. Without it, a cast stays there. */
  readonly join?: (b: Builder, type: Type, parts: readonly Value[]) => Value | undefined;
}

/** How many rewrites there may be before the patterns are taken to undo each other. */
const REWRITES_PER_OP = 100;
const SPARE_REWRITES = 500_000;
const MAX_ROUNDS = 100;

/**
 * Converts the ops inside `root`, definitions before their uses. Functions, calls, branches and region ops need no
 * patterns: they pass parts on through their interfaces.
 */
export function applyConversion(root: Operation, spec: Conversion): void {
  new ConversionDriver(root, spec).run();
}

class ConversionDriver {
  private readonly converter: Converter;
  private readonly patterns: readonly ConversionPattern[];
  private readonly byDefinition = new Map<AnyOpDefinition, readonly ConversionPattern[]>();
  private readonly flattened = new WeakSet<Operation>();
  private budget = SPARE_REWRITES;
  private lastConverted: Operation | undefined = undefined;

  constructor(
    private readonly root: Operation,
    private readonly spec: Conversion,
  ) {
    this.converter = new Converter(root.context, spec.convertType ?? (() => undefined));
    this.patterns = [...spec.patterns, ...root.context.facet(SharedConversions)];
  }

  run(): void {
    const { root, spec } = this;
    walk(root, () => {
      this.budget += REWRITES_PER_OP;
    });
    if (FunctionLike.match(root) && this.isIllegal(root)) convertStructure(root, this.converter, this.flattened);
    // Another round finds what patterns created away from their op, such as new functions.
    for (let round = 0; round === 0 || this.lastConverted; round++) {
      if (round === MAX_ROUNDS) throw this.endless(this.lastConverted!);
      this.lastConverted = undefined;
      this.regions(root);
    }
    const left = spec.partial ? undefined : findOp(root, (op) => op !== root && this.isIllegal(op));
    if (left) {
      const type = this.staleType(left);
      throw left.error(`cannot be lowered${type ? ` for the type ${type}` : ""}`);
    }
    if (spec.convertType) for (const cast of reconcileCasts(root)) this.materialize(cast);
  }

  private staleType(op: Operation): Type | undefined {
    const c = this.converter;
    for (const { value } of op.operandUses) if (!c.keeps(value.type)) return value.type;
    for (const { type } of op.results) if (!c.keeps(type)) return type;
    if (op.regions.length === 0) return undefined;
    const inner = typesOf(op.regions.flatMap((region) => region.blocks[0]?.arguments ?? []));
    return [...inner, FunctionLike.match(op)?.type].find((type) => type && !c.keeps(type));
  }

  private isIllegal(op: Operation): boolean {
    return !UnrealizedConversionCast.is(op) && !(this.spec.isLegal?.(op) ?? !this.staleType(op));
  }

  private regions(op: Operation): void {
    for (const region of op.regions) {
      const blocks =
        region.blocks.length > 1 ? new Set([...reversePostOrder(region), ...region.blocks]) : [...region.blocks];
      for (const block of blocks) if (!block.isEntry) this.converter.convertArguments(block);
      for (const block of blocks) this.block(block);
    }
  }

  /** After a rewrite, the walk goes on with whatever took the op's place. */
  private block(block: Block): void {
    for (let op = block.first; op; ) {
      const { previous } = op;
      if (this.isIllegal(op) && this.convert(op)) {
        this.lastConverted = op;
        if (--this.budget < 0) throw this.endless(op);
        op = previous?.block === block ? previous.next : block.first;
      } else {
        if (op.regions.length > 0) this.regions(op);
        op = op.next;
      }
    }
  }

  private endless(op: Operation): Error {
    return op.error("is converted without end; two patterns may undo each other");
  }

  private convert(op: Operation): boolean {
    let patterns = this.byDefinition.get(op.definition);
    if (!patterns) {
      patterns = this.patterns.filter(({ root }) => !root || root === op.definition);
      this.byDefinition.set(op.definition, patterns);
    }
    try {
      for (const each of patterns) if (each.apply(op, this.converter)) return true;
    } catch (error) {
      throw locate(error, op.location);
    }
    return this.staleType(op) !== undefined && convertStructure(op, this.converter, this.flattened);
  }

  private materialize(cast: Operation): void {
    const { operands, resultTypes } = cast;
    const converts = (from: readonly Type[], to: readonly Type[]): boolean =>
      from.length === 1 && sameItems(this.converter.types(from[0]), to);
    const b = Builder.before(cast);
    const parts = converts(typesOf(operands), resultTypes) && this.spec.split?.(b, operands[0]);
    const whole = converts(resultTypes, typesOf(operands)) && this.spec.join?.(b, resultTypes[0], operands);
    if (parts || whole) cast.replaceWith(parts || [whole as Value]);
  }
}
