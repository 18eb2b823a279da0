import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { arith, IndexMath, indexValue } from "@terrace-ir/dialect-std";
import {
  Builder,
  indexType,
  MemRefType,
  type MixedIndex,
  type Operation,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as device from "../../ir/device.ts";
import { type Buffer, type Capabilities, PARAMETERS } from "../../ir/kernel.ts";
import { scalarOf, scalarsPer } from "./scalars.ts";

/** A kernel while it is lowered: its function, and the buffers and parameters that it has so far. */
export class Draft {
  readonly buffers: Buffer[] = [];
  readonly parameters: Type[];

  constructor(
    readonly operation: Operation,
    readonly capabilities: Capabilities,
    passedBuffers: number,
  ) {
    this.parameters = Array<Type>(PARAMETERS.bases + passedBuffers).fill(indexType);
  }

  /** What is built here can be used anywhere in the kernel. */
  get start(): Builder {
    return new Builder(this.operation.context, this.operation.location).atStart(this.operation.regions[0].entry);
  }

  parameter(b: Builder, index: number): Value {
    return b.create(device.Parameter, { index, result: this.parameters[index] }).result;
  }

  addParameter(b: Builder, type: Type): Value {
    return this.parameter(b, this.parameters.push(type) - 1);
  }

  /** A memref of a new buffer. `shape` is its offset, sizes and strides. */
  view(b: Builder, type: MemRefType, buffer: Omit<Buffer, "element">, shape: readonly MixedIndex[]): Value {
    const number = this.buffers.push({ ...buffer, element: scalarOf(type.elementType) }) - 1;
    const base = buffer.space === "global" ? this.parameter(b, PARAMETERS.bases + number) : 0;
    const parts = [number, base, ...shape].map((part) => indexValue(b, part));
    return b.create(device.View, { parts, result: type }).result;
  }

  allocate(b: Builder, space: "workgroup" | "private", type: Type): Value {
    if (!(type instanceof MemRefType) || !type.hasStaticShape || type.layout) {
      throw new TerraceError(`${space} memory on a GPU needs a static shape and no layout, got ${type}`, b.location);
    }
    const length = Math.max(1, type.elementCount * scalarsPer(type.elementType));
    return this.view(b, type, { space, length }, [0, ...type.shape, ...new IndexMath(b).strides(type.shape)]);
  }

  /** Workgroup memory with an element for each invocation. */
  scratch(b: Builder, element: Type): Value {
    const length = gpu.knownBlockSize(this.operation)?.reduce((a, c) => a * c) ?? this.capabilities.maxInvocations;
    return this.allocate(b, "workgroup", gpu.workgroupBufferType([length], element));
  }

  /** One of the three sizes that start at a parameter. */
  size(b: Builder, first: number, axis: number, known: readonly number[] | undefined): Value {
    return known ? arith.index(b, known[axis]) : this.parameter(b, first + axis);
  }
}
