import { arith, IndexMath, memref } from "@terrace-ir/dialect-std";
import {
  callRuntime,
  type HostFunction,
  type HostRuntime,
  type RuntimeModule,
  sizeOf,
} from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  DYNAMIC,
  FloatType,
  FunctionType,
  IntegerType,
  i64,
  indexType,
  MemRefType,
  type MixedIndex,
  type Operation,
  type OpView,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import type * as device from "../../ir/device.ts";
import { ALL_MEMORY, NO_OWNER, USES, type Use } from "../../runtime/protocol.ts";

const module: RuntimeModule<HostRuntime> = {
  load: () => import("../../runtime/host-functions.ts"),
  url() {
    throw new TypeError("a program that launches kernels runs only where it is compiled");
  },
};

function hostFunction(name: string, inputs: readonly Type[]): HostFunction {
  return { name: `terrace_device_${name}`, type: FunctionType.get(inputs, []), module, mode: "asynchronous" };
}

const WORDS = MemRefType.get([DYNAMIC], i64);
const indices = (count: number): Type[] => Array<Type>(count).fill(indexType);

export const deviceFunctions = {
  /** `(use, owner, start, end)` */
  use: hostFunction("use", indices(4)),
  /** `(the source's owner, start, end, the target's owner, start, end)` */
  copy: hostFunction("copy", indices(6)),
  /** `(kernel, words)`: the launch's seven sizes, the span of each buffer, and the bits of each scalar. */
  launch: hostFunction("launch", [indexType, WORDS]),
  wait: hostFunction("wait", []),
  /** Ends a call from outside: only device arrays stay on the device. */
  leave: hostFunction("leave", []),
} as const;

/** The owner, start and end of a `Span`. */
export type SpanValues = readonly MixedIndex[];

export const EVERYTHING: SpanValues = [ALL_MEMORY.owner, ALL_MEMORY.start, ALL_MEMORY.end];

/** The memory of a buffer, or only that of one element. */
export function spanOf(b: Builder, buffer: Value, element?: readonly Value[]): SpanValues {
  const math = new IndexMath(b);
  const owner = b.value(memref.ExtractAlignedPointerAsIndex, { source: buffer });
  if (!buffer.is(MemRefType) || !buffer.type.strided) return [owner, owner, math.add(owner, 1)];
  const { offset, sizes, strides } = memref.refineShape(
    buffer.type,
    b.create(memref.ExtractStridedMetadata, { source: buffer }),
  );
  const address = (position: MixedIndex): MixedIndex =>
    math.add(owner, math.mul(position, sizeOf(buffer.type.elementType)));
  if (element) {
    const position = math.dot(element, strides, offset);
    return [NO_OWNER, address(position), address(math.add(position, 1))];
  }
  const reaches = sizes.map((size, d) => math.mul(math.sub(size, 1), strides[d]));
  const [first, last] = (["min", "max"] as const).map((side) =>
    reaches.reduce<MixedIndex>((sum, reach) => math.add(sum, math[side](reach, 0)), offset),
  );
  const isEmpty = math.compare("eq", math.product(sizes), 0);
  return [owner, address(math.select(isEmpty, 0, first)), address(math.select(isEmpty, 0, math.add(last, 1)))];
}

export function callDevice(b: Builder, near: Operation, callee: HostFunction, args: readonly MixedIndex[]): void {
  const math = new IndexMath(b);
  callRuntime(
    b,
    near,
    callee,
    args.map((each) => math.value(each)),
  );
}

export function announce(b: Builder, near: Operation, use: Use, span: SpanValues): void {
  callDevice(b, near, deviceFunctions.use, [USES.indexOf(use), ...span]);
}

/** A number's bits, with zeros above them. */
function wordOf(b: Builder, value: Value): Value {
  const { type } = value;
  const bits = arith.reinterpret(
    b,
    value,
    type instanceof FloatType ? IntegerType.get(type.width) : arith.signless(type),
  );
  return arith.convert(b, bits, i64, { unsigned: true });
}

export function callLaunch(
  { operation, kernel, sizes, words }: OpView<typeof device.Launch>,
  spans: readonly SpanValues[],
): void {
  memref.allocaScope(Builder.before(operation), (b) => {
    const math = new IndexMath(b);
    const values = [...sizes, ...spans.flat(), ...words];
    const list = memref.alloca(b, MemRefType.get([values.length], i64));
    for (const [i, value] of values.entries()) memref.store(b, wordOf(b, math.value(value)), list, [i]);
    callDevice(b, operation, deviceFunctions.launch, [kernel, memref.cast(b, list, WORDS)]);
    return [];
  });
  operation.erase();
}
