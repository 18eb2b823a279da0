import type { Converter, ShapedArray } from "@terrace-ir/dialect-std/abi";
import { copiedResult, descriptorOf, residentResult, shapedArgument } from "./arrays.ts";
import type { Heap } from "./heap.ts";
import type { ExportedFunction, MemRefPart, Passage } from "./image.ts";
import { Decoder, encode, packed, type Raw } from "./values.ts";

/** One array argument. */
interface Extent extends ShapedArray {
  readonly part: MemRefPart;
  /** In bytes. */
  readonly length: number;
  readonly isWritten: boolean;
  /** Where the call finds it. */
  address: number;
}

/** Ranges that meet, in order of position. */
interface Run {
  readonly members: Extent[];
  readonly start: number;
  end: number;
}

function runsOf(extents: readonly Extent[], startOf: (extent: Extent) => number): Run[] {
  const runs: Run[] = [];
  for (const extent of extents.toSorted((a, b) => startOf(a) - startOf(b))) {
    const [start, last] = [startOf(extent), runs.at(-1)];
    if (last && start < last.end) {
      last.members.push(extent);
      last.end = Math.max(last.end, start + extent.length);
    } else {
      runs.push({ members: [extent], start, end: start + extent.length });
    }
  }
  return runs;
}

function overlap(a: Extent, b: Extent): boolean {
  const meet = Math.max(a.address, b.address) < Math.min(a.address + a.length, b.address + b.length);
  return meet && a !== b && a.isWritten;
}

/** One call of an export from JavaScript: its arguments on their way in, and its results on their way out. */
export class Call {
  readonly raw: Raw[] = [];
  /** Whether memory that the function writes can be reached through two arguments. */
  overlaps = false;
  private readonly copies: Extent[] = [];
  private readonly temporaries: number[] = [];

  constructor(
    private readonly callee: ExportedFunction,
    private readonly heap: Heap,
    private readonly converters: ReadonlyMap<Passage, Converter>,
  ) {}

  begin(args: readonly unknown[]): void {
    const { name, params, refusal } = this.callee;
    if (refusal) throw new TypeError(`JavaScript cannot call @${name}: ${refusal}`);
    if (args.length !== params.length) {
      const types = params.map(({ type }) => type).join(", ");
      throw new TypeError(
        `@${name} takes ${params.length} argument${params.length === 1 ? "" : "s"} (${types}), got ${args.length}`,
      );
    }
    const { heap, raw, temporaries } = this;
    const extents: Extent[] = [];
    const pending: (Extent | Raw[])[] = [];
    let index = 0;
    try {
      // Converters may allocate, which detaches the views of a memory that is not shared, so they all run first.
      const converted: (readonly unknown[] | undefined)[] = [];
      for (; index < args.length; index++) converted.push(this.converters.get(params[index])?.toParts(args[index]));
      for (index = 0; index < args.length; index++) {
        const { parts, readOnly } = params[index];
        for (let k = 0; k < parts.length; k++) {
          const part = parts[k];
          const value = converted[index] ? converted[index]?.[k] : args[index];
          if (part.kind === "memref") {
            const { data, shape } = shapedArgument(value, part);
            const extent = {
              data,
              shape,
              part,
              length: data.byteLength,
              isWritten: !readOnly,
              address: data.byteOffset,
            };
            extents.push(extent);
            pending.push(extent);
          } else {
            pending.push(encode(part, value, heap, temporaries));
          }
        }
      }
    } catch (error) {
      if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError) throw error;
      const message = `argument #${index} of @${name} (${params[index].type}) ${error.message}`;
      throw new (error instanceof RangeError ? RangeError : TypeError)(message);
    }
    const outside = extents.filter(({ data }) => !heap.holds(data));
    if (outside.length > 0) this.copyIn(outside);
    this.overlaps = extents.some((a) => extents.some((b) => overlap(a, b)));
    for (const each of pending) {
      if (Array.isArray(each)) raw.push(...each);
      else raw.push(...encode(each.part, descriptorOf(each.address, each.shape, each.part), heap, temporaries));
    }
  }

  finish(raw: readonly Raw[]): unknown {
    const { heap } = this;
    for (const { data, length, address } of this.copies)
      new Uint8Array(data.buffer, data.byteOffset, length).set(heap.bytes(address, length));
    if (raw.length === 0) return undefined;
    const descriptors: number[] = [];
    const decoder = new Decoder(raw, heap, descriptors);
    const owned = new Set<number>();
    const readers = this.callee.results.map(({ parts, resident }) =>
      parts.map((part): (() => unknown) => {
        if (part.kind !== "memref") {
          const value = decoder.value(part);
          return () => value;
        }
        const descriptor = decoder.descriptor(part);
        owned.add(descriptor.allocated);
        return () => (resident ? residentResult(descriptor, part, heap, owned) : copiedResult(descriptor, part, heap));
      }),
    );
    const values = readers.map((parts) => parts.map((read) => read()));
    this.temporaries.push(...owned, ...new Set(descriptors));
    for (const [i, { parts }] of this.callee.results.entries()) {
      if (parts[0]?.kind === "index" && !Number.isSafeInteger(values[i][0]))
        throw new RangeError(`result ${i} is an index that a number cannot hold; return it as an i64`);
    }
    return packed(
      this.callee.results.map((result, i) => this.converters.get(result)?.fromParts(values[i]) ?? values[i][0]),
    );
  }

  /** Frees what only this call needed, however it ended. */
  release(): void {
    if (!this.heap.isDisposed) for (const address of this.temporaries.splice(0)) this.heap.free(address);
  }

  /** Arrays that overlap are copied as one span, so that they overlap in the same way. */
  private copyIn(extents: readonly Extent[]): void {
    for (const buffer of new Set(extents.map(({ data }) => data.buffer))) {
      const views = extents.filter(({ data }) => data.buffer === buffer);
      for (const { members, start, end } of runsOf(views, ({ data }) => data.byteOffset)) {
        const padding = members.length > 1 ? start % 8 : 0;
        const span = this.heap.alloc(padding + end - start);
        this.temporaries.push(span);
        if (end > start) this.heap.bytes(span + padding, end - start).set(new Uint8Array(buffer, start, end - start));
        for (const member of members) member.address = span + padding + member.data.byteOffset - start;
      }
    }
    this.copies.push(...extents.filter(({ isWritten, length }) => isWritten && length > 0));
  }
}
