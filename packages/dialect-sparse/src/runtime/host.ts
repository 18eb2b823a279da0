import type { Descriptor, Host, HostRuntime } from "@terrace-ir/dialect-std/abi";
import type { Column, Expectation, Parser } from "./entry-list.ts";
import { frosttParser, frosttText } from "./frostt.ts";
import { LineReader } from "./lines.ts";
import { matrixMarketParser, matrixMarketText } from "./matrix-market.ts";

type Numbers = Float64Array | BigInt64Array;

function viewOf<View extends Numbers>(
  host: Host,
  kind: new (buffer: ArrayBufferLike, offset: number, length: number) => View,
  array: Descriptor,
): View {
  return new kind(host.buffer, array.aligned + 8 * array.offset, array.sizes[0]);
}

/** A file is Matrix Market if its name or its first character says so, and otherwise FROSTT. */
function parserFor(path: string, expected: Expectation): Parser {
  let chosen = /\.mtx$/i.test(path) ? matrixMarketParser(expected) : undefined;
  return {
    take(line) {
      if (line.peek() < 0) return;
      chosen ??= line.peek() === "%".charCodeAt(0) ? matrixMarketParser(expected) : frosttParser(expected);
      chosen.take(line);
    },
    finish: (line) => (chosen ?? frosttParser(expected)).finish(line),
  };
}

/** Files for `sparse_tensor.new` and `out`. It only turns text into numbers and back; generated code sorts and packs them. */
const runtime: HostRuntime = (host) => {
  const names = new Map<string, number>();
  let read: Column[] = [];
  let given: Numbers[] = [];
  const [integers, reals] = [
    (array: Descriptor) => viewOf(host, BigInt64Array, array),
    (array: Descriptor) => viewOf(host, Float64Array, array),
  ];
  const take = (view: (array: Descriptor) => Numbers) => (array: Descriptor) => read.shift()?.copyTo(view(array));
  const give = (view: (array: Descriptor) => Numbers) => (array: Descriptor) => void given.push(view(array).slice());
  return {
    getTensorFilename(id: number): number {
      const path = host.env[`TENSOR${id}`];
      if (!path) throw new Error(`the environment variable TENSOR${id} must name a file`);
      const address = names.get(path) ?? host.allocString(path);
      names.set(path, address);
      return address;
    },
    terrace_sparse_read(
      name: number,
      shape: Descriptor,
      limits: Descriptor,
      denseBlocks: Descriptor,
      parts: number,
      integerBits: number,
    ): number {
      const path = host.readString(name);
      const expected = {
        shape: Array.from(integers(shape), Number),
        limits: Array.from(integers(limits), Number),
        denseBlocks: Array.from(integers(denseBlocks), Number),
        isComplex: parts === 2,
        integerBits,
      };
      const parser = parserFor(path, expected);
      const reader = new LineReader(path, (line) => parser.take(line));
      for (const piece of host.files.read(path)) reader.push(piece);
      reader.end();
      const list = parser.finish(reader.line);
      integers(shape).set(list.shape.map(BigInt));
      read = [...list.coordinates, ...list.parts];
      return list.length;
    },
    terrace_sparse_take_indices: take(integers),
    terrace_sparse_take_integers: take(integers),
    terrace_sparse_take_reals: take(reals),
    terrace_sparse_give_indices: give(integers),
    terrace_sparse_give_integers: give(integers),
    terrace_sparse_give_reals: give(reals),
    terrace_sparse_write(name: number, sizes: Descriptor): void {
      const path = host.readString(name);
      const shape = Array.from(integers(sizes), Number);
      const parts = given.slice(shape.length);
      const entries = {
        shape,
        coordinates: given.slice(0, shape.length),
        parts,
        holdsIntegers: parts[0] instanceof BigInt64Array,
      };
      given = [];
      const text = /\.mtx$/i.test(path) ? matrixMarketText(entries) : frosttText(entries, true);
      if (path !== "") host.files.write(path, text);
      else for (const piece of text) host.write(new TextDecoder().decode(piece));
    },
  };
};

export default runtime;
