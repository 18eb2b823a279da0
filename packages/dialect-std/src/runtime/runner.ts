// What upstream's runner libraries give a program, in their output format.
import type { Descriptor, Host, HostRuntime } from "../abi/host.ts";
import { fromBF16, fromF16, generalFormat } from "./float-text.ts";
import {
  ELEMENT_FORMATS,
  type ElementFormat,
  elementText,
  headerText,
  positionsOf,
  writeElements,
} from "./memref-text.ts";
import { MersenneTwister } from "./mersenne-twister.ts";

type Functions = ReturnType<HostRuntime>;

const REPORTED_DIFFERENCES = 10;

function printMemref(host: Host, prefix: string, memref: Descriptor, textAt: (position: number) => string): void {
  host.write(`${prefix}${headerText(memref)} data = \n`);
  writeElements(memref, textAt, host.write);
  host.write("\n");
}

function tileText(view: DataView, address: number): string {
  const [a, b, c, d] = [0, 16, 32, 48].map((row) =>
    [0, 4, 8, 12].map((lane) => generalFormat(view.getFloat32(address + row + lane, true))).join(", "),
  );
  return `((${a}),   (${b}),   (${c}),  (${d}))`;
}

function memrefFunctions(host: Host, suffix: string, element: ElementFormat): Functions {
  const addressOf = ({ aligned }: Descriptor, position: number): number => (aligned + position * element.size) >>> 0;
  const textOf = (memref: Descriptor, position: number): string =>
    elementText(element, host.view, addressOf(memref, position));
  const print = (prefix: string) => (memref: Descriptor) =>
    printMemref(host, prefix, memref, (position) => textOf(memref, position));
  const agree = (actual: number | bigint, expected: number | bigint): boolean => {
    if (element.tolerance === undefined) return actual === expected;
    const error = Math.abs(Number(actual) - Number(expected));
    return Number.isFinite(error) && error <= element.tolerance * Math.abs(Number(expected));
  };
  const verify = (actual: Descriptor, expected: Descriptor): number => {
    const layoutOf = ({ offset, sizes, strides }: Descriptor): string => `${offset} ${sizes} ${strides}`;
    if (layoutOf(actual) !== layoutOf(expected)) {
      host.writeError(`${headerText(actual)}\n${headerText(expected)}\n`);
      return -1;
    }
    let differences = 0;
    for (const position of positionsOf(actual)) {
      const [x, y] = [actual, expected].map((memref) => element.read(host.view, addressOf(memref, position)));
      if (x.every((scalar, i) => agree(scalar, y[i])) || ++differences > REPORTED_DIFFERENCES) continue;
      host.writeError(`${textOf(actual, position)} != ${textOf(expected, position)} offset = ${position}\n`);
    }
    return differences;
  };
  return {
    [`printMemref${suffix}`]: print("Unranked "),
    [`printMemrefShape${suffix}`]: (memref: Descriptor) => host.write(`Unranked ${headerText(memref)}\n`),
    [`verifyMemRef${suffix}`]: verify,
    ...Object.fromEntries([0, 1, 2, 3, 4].map((rank) => [`printMemref${rank}d${suffix}`, print("")])),
  };
}

function randomFunctions(host: Host): Functions {
  const generators = new Map<number, MersenneTwister>();
  let lastHandle = 0;
  const generator = (handle: number): MersenneTwister => {
    const found = generators.get(handle);
    if (!found) throw new Error("the random generator did not come from @rtsrand, or has been released");
    return found;
  };
  const sorter =
    (kind: typeof BigUint64Array | typeof BigInt64Array | typeof Float64Array | typeof Float32Array) =>
    (count: number, { aligned, offset }: Descriptor) =>
      void Reflect.construct(kind, [host.buffer, aligned + offset * kind.BYTES_PER_ELEMENT, count]).sort();
  return {
    rtsrand(seed: number) {
      generators.set(++lastHandle, new MersenneTwister(seed));
      return lastHandle;
    },
    rtrand: (handle: number, largest: number) => generator(handle).below(largest + 1),
    rtdrand: (handle: number) => void generators.delete(handle),
    /** Fills a buffer with a random permutation of its indices. */
    shuffle({ aligned, offset, sizes: [length] }: Descriptor, handle: number) {
      const values = new BigInt64Array(host.buffer, aligned + 8 * offset, length);
      const place = (i: number, other: number): void => {
        values[i] = values[other];
        values[other] = BigInt(i);
      };
      if (length > 0) values[0] = 0n;
      // Where one number is wide enough, libstdc++ draws the places of two elements from it.
      const drawsPairs = length * length < 2 ** 32;
      for (let i = 1; i < length; i++) {
        const isPair = drawsPairs && (length - i) % 2 === 0;
        const drawn = generator(handle).below(isPair ? (i + 1) * (i + 2) : i + 1);
        place(i, isPair ? Math.floor(drawn / (i + 2)) : drawn);
        if (isPair) place(++i, drawn % (i + 1));
      }
    },
    stdSortI64: sorter(BigInt64Array),
    stdSortU64: sorter(BigUint64Array),
    stdSortF64: sorter(Float64Array),
    stdSortF32: sorter(Float32Array),
  };
}

const runner: HostRuntime = (host) => {
  const { write } = host;
  return {
    printI64: (value: bigint) => write(String(value)),
    printU64: (value: bigint) => write(String(BigInt.asUintN(64, value))),
    printF32: (value: number) => write(generalFormat(value)),
    printF64: (value: number) => write(generalFormat(value)),
    printF16: (bits: number) => write(generalFormat(fromF16(bits))),
    printBF16: (bits: number) => write(generalFormat(fromBF16(bits))),
    printOpen: () => write("( "),
    printClose: () => write(" )"),
    printComma: () => write(", "),
    printNewline: () => write("\n"),
    printString: (address: number) => write(host.readString(address)),
    printMemrefVector4x4xf32: (memref: Descriptor) =>
      printMemref(host, "", memref, (position) => tileText(host.view, memref.aligned + 64 * position)),
    printFlops: (flops: number) => host.writeError(`${(flops / 1e9).toFixed(6)} GFLOPS\n`),
    rtclock: () => (performance.timeOrigin + performance.now()) / 1000,
    nanoTime: () => BigInt(Math.round(performance.now() * 1e6)),
    ...randomFunctions(host),
    ...Object.assign(
      {},
      ...Object.entries(ELEMENT_FORMATS).map(([suffix, element]) => memrefFunctions(host, suffix, element)),
    ),
  };
};

export default runner;
