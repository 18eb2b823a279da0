import { demandsOf, type Entries, type Expectation, type Parser } from "./entry-list.ts";
import { rankOf } from "./format.ts";
import { frosttParser, frosttText } from "./frostt.ts";
import { LineReader } from "./lines.ts";
import { matrixMarketParser, matrixMarketText } from "./matrix-market.ts";
import {
  holdsIntegers,
  isSparseElement,
  partCount,
  type SparseElement,
  SparseTensor,
  type TensorOptions,
} from "./sparse-tensor.ts";

/** The contents of a file: all at once, or piece by piece as a web stream or a Node stream gives them. */
export type ByteSource =
  Uint8Array | ArrayBuffer | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The element types that files can hold. */
export type FileElement = Exclude<SparseElement, "f16" | "bf16">;

export interface ReadOptions<Element extends FileElement> extends TensorOptions<Element> {
  /** The name that errors give the file. */
  readonly fileName?: string;
  /** The sizes that the tensor must have. Without them, those of a plain FROSTT file are its largest coordinates. */
  readonly shape?: readonly number[];
}

async function* piecesOf(source: ByteSource): AsyncGenerator<Uint8Array> {
  if (source instanceof ArrayBuffer) yield new Uint8Array(source);
  else if (source instanceof Uint8Array) yield source;
  else if (source instanceof ReadableStream) {
    // Not every browser iterates over a stream.
    const reader = source.getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    } finally {
      await reader.cancel();
    }
  } else yield* source;
}

function checkElement(element: string): void {
  if (!isSparseElement(element) || element.endsWith("f16"))
    throw new TypeError(`a file cannot hold elements of ${element}`);
}

async function read(
  parserOf: (expected: Expectation) => Parser,
  source: ByteSource,
  options: ReadOptions<FileElement>,
): Promise<SparseTensor> {
  const { format, element = "f64", fileName = "<input>" } = options;
  checkElement(element);
  if (!Array.isArray(format?.levels)) throw new TypeError("'format' must be a sparse format, such as CSR");
  const rank = rankOf(format);
  const { shape = Array.from({ length: rank }, () => -1) } = options;
  if (shape.length !== rank) throw new RangeError(`the format has the rank ${rank}, but the shape is [${shape}]`);
  const demands = demandsOf(format.levels, format.crdWidth);
  const integerBits = holdsIntegers(element) ? Number(element.slice(1)) || 64 : 0;
  const parser = parserOf({ shape, ...demands, isComplex: partCount(element) === 2, integerBits });
  const reader = new LineReader(fileName, (line) => parser.take(line));
  for await (const piece of piecesOf(source)) {
    if (!(piece instanceof Uint8Array))
      throw new TypeError("a file must be given as bytes or a stream of bytes, not as its text or its name");
    reader.push(piece);
  }
  reader.end();
  const list = parser.finish(reader.line);
  const value = (i: number, part: number): number | bigint =>
    integerBits === 64 ? list.parts[part].integerAt(i) : list.parts[part].at(i);
  try {
    return SparseTensor.pack(format, element, list.shape, list.length, (d, i) => list.coordinates[d].at(i), value);
  } catch (error) {
    throw error instanceof RangeError ? list.sizeError(error.message) : error;
  }
}

/**
 * Reads a Matrix Market file. A symmetric matrix loads whole, and repeated entries add up. A fault in the file is a
 * `TensorFileError`.
 *
 * ```ts
 * const a = await readMatrixMarket(createReadStream("a.mtx"), { format: CSR, fileName: "a.mtx" });
 * ```
 */
export function readMatrixMarket(source: ByteSource, options: ReadOptions<"f64">): Promise<SparseTensor<"f64">>;
export function readMatrixMarket<Element extends FileElement>(
  source: ByteSource,
  options: ReadOptions<Element>,
): Promise<SparseTensor<Element>>;
export function readMatrixMarket(source: ByteSource, options: ReadOptions<FileElement>): Promise<SparseTensor> {
  return read(matrixMarketParser, source, options);
}

/** Reads a FROSTT `.tns` file, plain or with upstream's header, as `readMatrixMarket` reads its own. */
export function readFrostt(source: ByteSource, options: ReadOptions<"f64">): Promise<SparseTensor<"f64">>;
export function readFrostt<Element extends FileElement>(
  source: ByteSource,
  options: ReadOptions<Element>,
): Promise<SparseTensor<Element>>;
export function readFrostt(source: ByteSource, options: ReadOptions<FileElement>): Promise<SparseTensor> {
  return read(frosttParser, source, options);
}

function entriesOf(tensor: SparseTensor): Entries {
  checkElement(tensor.element);
  const { shape, coordinates, values } = tensor.toTriplets();
  const parts =
    partCount(tensor.element) === 1 ? [values] : [0, 1].map((part) => values.filter((_, i) => i % 2 === part));
  return { shape, coordinates, parts, holdsIntegers: holdsIntegers(tensor.element) };
}

/** The pieces of a Matrix Market file, for `writeFile` or a `Blob`. A vector is written as one column. */
export function writeMatrixMarket(tensor: SparseTensor): Iterable<Uint8Array<ArrayBuffer>> {
  return matrixMarketText(entriesOf(tensor));
}

/** The pieces of a FROSTT file. `extended` adds upstream's header, which keeps sizes that no coordinate reaches. */
export function writeFrostt(
  tensor: SparseTensor,
  { extended = false }: { readonly extended?: boolean } = {},
): Iterable<Uint8Array<ArrayBuffer>> {
  return frosttText(entriesOf(tensor), extended);
}
