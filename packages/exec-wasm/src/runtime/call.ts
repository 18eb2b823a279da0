import type { Converter, TypedArray } from "@terrace-ir/dialect-std/abi";
import { copiedResult, descriptorOf, residentResult, shapedArgument } from "./arrays.ts";
import type { Heap } from "./heap.ts";
import type { ExportedFunction, Passage } from "./image.ts";
import { Decoder, encode, packed, type Raw } from "./values.ts";

/** The bytes of one array argument. */
interface Extent {
  readonly data: TypedArray;
  readonly length: number;
  readonly isWritten: boolean;
  /** Where the call finds them. */
  address: number;
}

/** Groups ranges that meet into runs, each in order of position. */
function runsOf(
  extents: readonly Extent[],
  startOf: (extent: Extent) => number,
): { members: Extent[]; start: number; end: number }[] {
  const runs: ReturnType<typeof runsOf> = [];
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

/** One call of an export from JavaScript: its arguments on their way in, and its results on their way out. */
export class Call {
  raw: Raw[] = [];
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
    const extents: Extent[] = [];
    // Converters may allocate, which detaches the views of a memory that is not shared, so they all run first.
    const values = params.map((param, i) =>
      this.naming(i, () => this.converters.get(param)?.toParts(args[i]) ?? [args[i]]),
    );
    const encoders = params.flatMap(({ parts, readOnly }, i) =>
      parts.map((part, k) =>
        this.naming(i, (): (() => Raw[]) => {
          if (part.kind !== "memref") {
            const raw = encode(part, values[i][k], this.heap, this.temporaries);
            return () => raw;
          }
          const { data, shape } = shapedArgument(values[i][k], part);
          const extent = { data, length: data.byteLength, isWritten: !readOnly, address: data.byteOffset };
          extents.push(extent);
          return () => encode(part, descriptorOf(extent.address, shape, part), this.heap, this.temporaries);
        }),
      ),
    );
    this.copyIn(extents.filter(({ data }) => !this.heap.holds(data)));
    this.overlaps = runsOf(
      extents.filter(({ length }) => length > 0),
      ({ address }) => address,
    ).some(({ members }) => members.length > 1 && members.some(({ isWritten }) => isWritten));
    this.raw = encoders.flatMap((encoder) => encoder());
  }

  finish(raw: readonly Raw[]): unknown {
    const { heap } = this;
    for (const { data, length, address } of this.copies)
      new Uint8Array(data.buffer, data.byteOffset, length).set(heap.bytes(address, length));
    const decoder = new Decoder(raw, heap);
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
    this.temporaries.push(...owned, ...new Set(decoder.descriptors));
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

  /** Puts the argument's name before the message of what `check` throws. */
  private naming<T>(index: number, check: () => T): T {
    try {
      return check();
    } catch (error) {
      if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError) throw error;
      const { name, params } = this.callee;
      const message = `argument #${index} of @${name} (${params[index].type}) ${error.message}`;
      throw new (error instanceof RangeError ? RangeError : TypeError)(message);
    }
  }
}
