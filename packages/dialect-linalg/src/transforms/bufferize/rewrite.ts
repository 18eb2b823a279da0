import { memref } from "@terrace-ir/dialect-std";
import {
  Builder,
  CallLike,
  DialectAttribute,
  type FunctionModel,
  FunctionType,
  type Operation,
  type Region,
  type RegionEdge,
  ReturnLike,
  reversePostOrder,
  ShapedType,
  TensorType,
  type Type,
  type Use,
  type Value,
} from "@terrace-ir/ir-core";
import type { InPlacePlan } from "../../analysis/in-place.ts";
import { destinations, tensorUses } from "../../analysis/tensor-uses.ts";
import { controlOf, edgesOf } from "../../analysis/timeline.ts";
import { Bufferizable, type BufferModel, bufferType, ToBuffer, ToTensor } from "../../ir/bufferization/index.ts";
import { isTensor } from "../../ir/tensor/index.ts";
import { allocateLike, commonType, conform, copyOf, stridedBufferType, viewAs, withShapeOf } from "./buffers.ts";
import type { ModulePlan } from "./functions.ts";

/**
 * Carries out a function's plan, op by op. Each tensor that has been dealt with is a `to_tensor` of its buffer, so the
 * ops that are still to come stay valid. At the end, only ops that nothing knows how to bufferize still use those.
 */
export class Rewriter {
  private readonly wrapped = new Map<Value, Value>();
  private readonly wrappers: Operation[] = [];

  constructor(
    private readonly fn: FunctionModel,
    private readonly plan: InPlacePlan,
    private readonly module: ModulePlan,
    private readonly allowsUnknown: boolean,
  ) {}

  private get signature(): FunctionType | undefined {
    return this.module.options.bufferizeFunctionBoundaries ? this.module.signatureOf(this.fn.operation) : undefined;
  }

  run(): void {
    const { body } = this.fn;
    for (const [i, type] of this.signature?.inputs.entries() ?? []) this.retype(body.entry.arguments[i], type);
    this.region(body);
    for (const wrapper of this.wrappers) if (!wrapper.isUsed) wrapper.erase();
  }

  private readonly bufferOf = (tensor: Value): Value => {
    let buffer = this.wrapped.get(tensor);
    if (!buffer) {
      const type = stridedBufferType(tensor.as(ShapedType).type);
      buffer = this.after(tensor).create(ToBuffer, { tensor, read_only: true, buffer: type }).buffer;
      this.wrapped.set(tensor, buffer);
    }
    return buffer;
  };

  private after({ definingOp, argumentOf, location }: Value): Builder {
    const { context } = this.fn.operation;
    return definingOp ? Builder.after(definingOp) : new Builder(context, location, argumentOf, argumentOf?.first);
  }

  /** A tensor of a type for a buffer. */
  private wrap(b: Builder, buffer: Value, type: Type): Value {
    if (!isTensor(type)) return buffer;
    const shaped = withShapeOf(b, buffer, type);
    const { operation, result } = b.create(ToTensor, { buffer: shaped, result: type });
    this.wrapped.set(result, shaped);
    this.wrappers.push(operation);
    return result;
  }

  /** Makes a block argument or a result a buffer of a type. Its users get `buffer` instead, if there is one. */
  private retype(value: Value, type: Type, buffer: Value = value): void {
    const { uses, type: old } = value;
    value.setType(type);
    if (!isTensor(old)) return;
    const tensor = this.wrap(this.after(value), buffer, old);
    for (const use of uses) use.set(tensor);
  }

  private region(region: Region): void {
    const blocks = reversePostOrder(region);
    const reached = new Set(blocks);
    region.eraseBlocks((block) => !reached.has(block));
    const contents = blocks.map((block) => block.operations.filter((op) => !this.wrapped.has(op.results[0])));
    for (const block of blocks) {
      for (const argument of block.arguments) {
        if (!block.isEntry && isTensor(argument.type)) this.retype(argument, bufferType(argument.type));
        else this.convertFunctionValue(argument, block !== this.fn.body.entry);
      }
    }
    for (const ops of contents) for (const op of ops) this.operation(op);
  }

  private convertFunctionValue(value: Value, applies = true): void {
    if (applies && this.signature && value.is(FunctionType)) value.setType(this.module.convertFunction(value.type));
  }

  private operation(op: Operation): void {
    const uses = tensorUses(op);
    const b = Builder.before(op);
    for (const { type } of [...op.operands, ...op.results]) {
      if (!(type instanceof TensorType && type.encoding instanceof DialectAttribute)) continue;
      throw op.error(`cannot be bufferized until the encoding of ${type} has been lowered`);
    }
    for (const use of uses) {
      const keepsContents = this.plan.copies.get(use);
      if (keepsContents === undefined) continue;
      use.set(this.wrap(b, (keepsContents ? copyOf : allocateLike)(b, this.bufferOf(use.value)), use.value.type));
    }
    for (const result of op.results) this.convertFunctionValue(result);

    const [edges, model] = [edgesOf(op), Bufferizable.match(op)];
    const hasTensors = uses.length > 0 || op.results.some(({ type }) => isTensor(type));
    if (edges) this.controlFlow(op, edges);
    else if (model && (hasTensors || model.runsOnce)) this.modelled(op, model);
    else {
      for (const region of op.regions) this.region(region);
      if (hasTensors) this.boundary(op, uses, b);
    }
  }

  private modelled(op: Operation, model: BufferModel): void {
    for (const use of op.regions.length > 0 ? tensorUses(op) : []) {
      for (const argument of model.access?.(use).same?.filter(({ argumentOf }) => argumentOf) ?? []) {
        argument.replaceAllUsesWith(this.wrap(Builder.before(op), this.bufferOf(use.value), argument.type));
      }
    }
    for (const region of op.regions) this.region(region);
    const b = Builder.before(op);
    const values = Bufferizable.match(op)?.bufferize(b, this.bufferOf);
    if (values) op.replaceWith(values.map((value, i) => this.wrap(b, value, op.results[i].type)));
  }

  /** Passes the buffer of an operand as a type. */
  private pass(use: Use, type: Type): void {
    use.set(conform(Builder.before(use.owner), this.bufferOf(use.value), type));
  }

  /** Branches, returns and calls. The op around a region's terminator deals with that. */
  private boundary(op: Operation, uses: readonly Use[], b: Builder): void {
    const isReturn = op.hasTrait(ReturnLike) && op.parentRegion === this.fn.body;
    if (uses.length > 0 && destinations(uses[0])) {
      for (const use of op.successors.length > 0 ? uses : []) this.pass(use, bufferType(use.value.as(ShapedType).type));
    } else if (isReturn) {
      const results = this.signature?.results;
      for (const use of results ? uses : []) this.pass(use, results?.[use.index] ?? use.value.type);
    } else if (CallLike.match(op)) this.call(op, b);
    else if (!this.allowsUnknown) throw op.error("works on tensors, but does not say how to bufferize it");
  }

  /** Where a buffer lacks the layout of its parameter, a copy is passed, and copied back if the callee writes it. */
  private call(op: Operation, b: Builder): void {
    const [callee, call] = [this.module.callee(op), CallLike.match(op)];
    if (!callee?.type || !call) return;
    const { summary, type } = callee;
    const buffers = call.arguments.map(({ value }) => (isTensor(value.type) ? this.bufferOf(value) : undefined));
    const after = Builder.after(op);
    for (const [i, buffer] of buffers.entries()) {
      if (!buffer) continue;
      const view = viewAs(b, buffer, type.inputs[i]);
      const passed = view ?? conform(b, buffer, type.inputs[i]);
      call.arguments[i].set(passed);
      if (!view && summary.writes.has(i)) memref.copy(after, passed, buffer);
    }
    for (const result of op.results) {
      const { uses, type: old, index } = result;
      result.setType(type.results[index]);
      const tensor = this.wrap(after, buffers[summary.ties.get(index) ?? -1] ?? result, old);
      for (const use of uses) use.set(tensor);
    }
  }

  private controlFlow(op: Operation, edges: readonly RegionEdge[]): void {
    const isChoice = controlOf(op) === "choice" && tensorUses(op).length === 0;
    const incoming = new Map<Value, Use[]>();
    for (const { operands, inputs } of edges) {
      for (const [i, input] of inputs.entries()) {
        if (isTensor(input.type)) incoming.set(input, [...(incoming.get(input) ?? []), operands[i]]);
      }
    }
    // The one buffer that an input always is, where there is one.
    const fixed = new Map<Value, Value>();
    const settle = (input: Value, type: Type): void => this.retype(input, type, fixed.get(input));
    for (const input of incoming.keys()) {
      const init = this.plan.ties.get(input);
      if (init) fixed.set(input, this.bufferOf(init.value));
      if (input.argumentOf) settle(input, fixed.get(input)?.type ?? bufferType(input.as(ShapedType).type));
    }
    for (const region of op.regions) this.region(region);

    for (const [input, uses] of incoming) {
      if (input.argumentOf) continue;
      const buffers = isChoice ? uses.map(({ value }) => this.bufferOf(value)) : [];
      if (new Set(buffers).size === 1 && !op.defines(buffers[0])) fixed.set(input, buffers[0]);
      settle(input, fixed.get(input)?.type ?? (isChoice ? commonType(buffers) : bufferType(input.as(ShapedType).type)));
    }
    for (const [input, uses] of incoming) {
      const buffer = fixed.get(input);
      for (const use of uses.filter(({ value }) => isTensor(value.type))) {
        if (buffer) use.set(buffer);
        else this.pass(use, input.type);
      }
    }
  }
}
