import type { Operation } from "../ir/operation.ts";
import type { AnyOpDefinition, OpDefinition } from "./op.ts";

/** How one kind of op answers one interface. */
export interface Implementation {
  readonly interface: OpInterface<unknown>;
  readonly model: (view: any) => unknown;
}

/** An implementation that an extension gives to an op of another package. */
export interface Attachment extends Implementation {
  readonly definition: AnyOpDefinition;
}

/** A question that passes can ask of any op. The answer is a `Model`, made from the op's view. */
export class OpInterface<Model> {
  /** @internal */
  constructor(name: string) {
    this.name = name;
  }

  readonly name: string;

  /** The op's answer, or nothing if it does not implement the interface. */
  match(op: Operation | undefined): Model | undefined {
    if (!op) return undefined;
    const { definition } = op;
    const implementation = definition.implementations.get(this) ?? op.context.attachment(this, definition);
    return implementation?.model(definition.view(op)) as Model | undefined;
  }

  /** Implements the interface for an op from outside its declaration. List the result in `attachments`. */
  attach<View>(definition: OpDefinition<View, any>, model: (op: View) => Model | undefined): Attachment {
    return { interface: this, definition, model };
  }
}

export function defineInterface<Model>(name: string): OpInterface<Model> {
  return new OpInterface(name);
}

/** Given to a declaration's `interfaces`, to pair each interface with the op's answer. */
export type Implement<View> = <Model>(
  iface: OpInterface<Model>,
  model: (op: View) => NoInfer<Model> | undefined,
) => Implementation;
