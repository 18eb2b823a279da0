import type { Attribute, NamedAttribute } from "../builtin/attribute.ts";
import type { Type } from "../builtin/type.ts";
import { withDefaults } from "../define/build.ts";
import type { AnyOpDefinition, OpDefinition } from "../define/op.ts";
import { TerraceError } from "../diagnostics/diagnostic.ts";
import { foldOp } from "../rewrite/fold.ts";
import { Block } from "./block.ts";
import { cloneOp, type Mapping } from "./clone.ts";
import type { Context } from "./context.ts";
import { type Location, unknownLocation } from "./location.ts";
import { Operation, type OperationParts } from "./operation.ts";
import { Region } from "./region.ts";
import type { Value } from "./value.ts";

/** Creates operations at one place, in order, and gives them one location. */
export class Builder {
  constructor(
    readonly context: Context,
    readonly location: Location = unknownLocation,
    /** Where operations go. Without a block they stay detached. */
    readonly block: Block | undefined = undefined,
    /** The operation that they go before. Without one they go to the end of the block. */
    readonly anchor: Operation | undefined = undefined,
  ) {}

  static before(op: Operation): Builder {
    return new Builder(op.context, op.location, op.block, op);
  }

  static after(op: Operation): Builder {
    return new Builder(op.context, op.location, op.block, op.next);
  }

  atStart(block: Block): Builder {
    return new Builder(this.context, this.location, block, block.first);
  }

  atEnd(block: Block): Builder {
    return new Builder(this.context, this.location, block, undefined);
  }

  withLocation(location: Location): Builder {
    return new Builder(this.context, location, this.block, this.anchor);
  }

  /**
   * Creates an operation from its named fields. A result's field takes its type, and may be left out where the
   * declaration implies it.
   */
  create<View, Fields>(definition: OpDefinition<View, Fields>, fields: NoInfer<Fields>): View {
    return definition.view(this.insert(definition.build(this.context, this.location, fields)));
  }

  /** Creates an operation with one result and folds it at once, so that `x + 0` is `x` and no new operation. */
  value<View, Fields>(definition: OpDefinition<View, Fields>, fields: NoInfer<Fields>): Value {
    const op = this.insert(definition.build(this.context, this.location, fields));
    const folded = op.block && foldOp(op);
    if (!folded) return op.results[0];
    op.erase();
    return folded[0];
  }

  /** Creates an operation from flat lists, where its definition is known only at run time. Attributes are sorted. */
  createFlat(
    definition: AnyOpDefinition,
    operands: readonly Value[],
    resultTypes: readonly Type[],
    attributes: readonly NamedAttribute[] = [],
  ): Operation {
    const parts = { operands, resultTypes, attributes: withDefaults(definition, attributes) };
    return this.insert(new Operation(this.context, definition, this.location, parts));
  }

  /** Creates an operation like `op` with some parts replaced. It takes over the regions unless given others. */
  recreate(op: Operation, parts: OperationParts): Operation {
    return this.insert(
      new Operation(this.context, op.definition, op.location, {
        operands: parts.operands ?? op.operands,
        resultTypes: parts.resultTypes ?? op.resultTypes,
        attributes: parts.attributes ?? op.attributes,
        regions: parts.regions ?? op.regions.map((region) => region.take()),
        successors: parts.successors ?? op.successors,
      }),
    );
  }

  /** A constant, made by whichever dialect can express it. */
  constant(value: Attribute, type: Type): Value {
    const constant = this.context.materializeConstant(this, value, type);
    if (!constant) throw new TerraceError(`no installed dialect has a constant ${value} of ${type}`, this.location);
    return constant;
  }

  /** A detached region of one block, which `fill` builds. */
  region(argumentTypes: readonly Type[], fill: (b: Builder, args: readonly Value[]) => void): Region {
    const block = new Block(argumentTypes, this.location);
    const region = new Region([block]);
    fill(this.atEnd(block), block.arguments);
    return region;
  }

  /** Puts an operation here, taking it from wherever it was. */
  insert(op: Operation): Operation {
    if (this.anchor && this.anchor.block !== this.block) {
      throw this.anchor.error("was erased or moved while a builder stood before it");
    }
    this.block?.insert(op, this.anchor);
    return op;
  }

  clone(op: Operation, mapping?: Mapping): Operation {
    return this.insert(cloneOp(op, mapping));
  }

  /** Copies a block's operations but for the terminator, and returns the copies of what the terminator passes on. */
  cloneBody(block: Block, mapping: Mapping): Value[] {
    for (const op of block.withoutTerminator) this.clone(op, mapping);
    return mapping.getAll(block.terminator.operands);
  }
}
