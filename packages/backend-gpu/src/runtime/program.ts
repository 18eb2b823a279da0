import type { ElementArrays, ElementName, Host, ResidentArray, TypedArray } from "@terrace-ir/dialect-std/abi";
import type { Statistics } from "./driver.ts";
import type { Span } from "./protocol.ts";
import type { Session } from "./session.ts";

/** What a GPU target needs of the programs that its host target builds. */
export interface HostProgram {
  readonly exports: Readonly<Record<string, (...args: unknown[]) => unknown>>;
  readonly threads: number;
  readonly host: Host;
  alloc<Name extends ElementName>(element: Name, shape: readonly number[]): ResidentArray<ElementArrays[Name]>;
  dispose(): void;
}

/** An array that stays on the device between calls. Pass it wherever a function takes a memref or a tensor. */
export interface DeviceArray<Data extends TypedArray = TypedArray> {
  readonly shape: readonly number[];
  /** A copy of the elements, after all calls so far. */
  read(): Promise<Data>;
  /** Replaces all elements, after all calls so far. `data` must stay as it is until the promise settles. */
  write(data: Data): Promise<void>;
  dispose(): void;
}

/** A compiled program whose kernels run on a GPU. */
export interface GpuProgram extends HostProgram {
  /** The public functions. Calls take turns, and each ends when its kernels have. */
  // biome-ignore lint/suspicious/noExplicitAny: only the MLIR source knows the result's type
  readonly exports: Readonly<Record<string, (...args: unknown[]) => Promise<any>>>;
  /** What the program has made the device do so far. */
  readonly statistics: Readonly<Statistics>;
  /** A zeroed array that calls copy neither to the device nor back, unless host code touches it. */
  allocOnDevice<Name extends ElementName>(element: Name, shape: readonly number[]): DeviceArray<ElementArrays[Name]>;
}

/** The array in the program's memory that stands for each device array, and whose address names it. */
const backings = new WeakMap<object, { readonly program: HostProgram; readonly array: ResidentArray }>();

/** Joins a program and its session. */
export function gpuProgram(program: HostProgram, session: Session<unknown>): GpuProgram {
  const { residency, link } = session;
  let last: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(action: () => Promise<T>): Promise<T> => {
    const result = last.then(action);
    last = result.catch(() => undefined);
    return result;
  };
  const unwrap = (value: unknown): unknown => {
    const backing = typeof value === "object" && value !== null ? backings.get(value) : undefined;
    if (backing && backing.program !== program)
      throw new TypeError("a device array belongs to the program that allocated it");
    return backing?.array ?? value;
  };
  const call = async (name: string, args: readonly unknown[]): Promise<unknown> => {
    try {
      return await program.exports[name](...args.map(unwrap));
    } catch (error) {
      // The memory that these stood for may have gone, and an allocation may be what failed.
      residency.dropWhere(({ isPinned }) => !isPinned);
      link.pool.clear();
      throw error;
    }
  };
  link.host.onDispose(disposerOf(session));

  function allocOnDevice<Name extends ElementName>(
    element: Name,
    shape: readonly number[],
  ): DeviceArray<ElementArrays[Name]> {
    const array = program.alloc(element, shape);
    const span: Span = { owner: array.address, start: array.address, end: array.address + array.data.byteLength };
    const bytes = ({ buffer, byteOffset, byteLength }: TypedArray): Uint8Array =>
      new Uint8Array(buffer, byteOffset, byteLength);
    const pinned = inTurn(async () =>
      span.start < span.end ? Object.assign(await residency.cover(span), { isPinned: true }) : undefined,
    );
    const handle: DeviceArray<ElementArrays[Name]> = {
      shape: array.shape,
      read: () =>
        inTurn(async () => {
          const copy: ElementArrays[Name] = Reflect.construct(array.data.constructor, [array.data.length]);
          await residency.use("read", span);
          bytes(copy).set(bytes(array.data));
          return copy;
        }),
      write: (data) =>
        inTurn(async () => {
          const { constructor: kind, length } = array.data;
          if (!(data instanceof kind) || data.length !== length)
            throw new TypeError(`the array takes a ${kind.name} of ${length} elements`);
          bytes(array.data).set(bytes(data));
          (await pinned)?.wroteOnHost(span);
        }),
      dispose: () =>
        void inTurn(async () => {
          const mirror = await pinned;
          residency.dropWhere((each) => each === mirror);
          array.dispose();
        }),
    };
    backings.set(handle, { program, array });
    return handle;
  }

  const exports = Object.keys(program.exports).map((name) => [
    name,
    (...args: unknown[]) => inTurn(() => call(name, args)),
  ]);
  return {
    exports: Object.setPrototypeOf(Object.fromEntries(exports), null),
    threads: program.threads,
    host: link.host,
    statistics: link.statistics,
    alloc: (element, shape) => program.alloc(element, shape),
    allocOnDevice,
    dispose: () => program.dispose(),
  };
}

/** It refers to no export, so a program that nothing else refers to can be collected. */
function disposerOf({ residency, link }: Session<unknown>): () => void {
  return () => {
    residency.dropWhere(() => true);
    link.pool.clear();
    link.driver.dispose();
  };
}
