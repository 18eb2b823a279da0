import type { Descriptor } from "../abi/host.ts";
import { fromBF16, fromF16, generalFormat } from "./float-text.ts";

/** How the runner reads and prints one element type. A value is its scalars: two for a complex number. */
export interface ElementFormat {
  readonly size: number;
  read(view: DataView, address: number): readonly (number | bigint)[];
  text(scalar: number | bigint): string;
  /** The relative error up to which `verifyMemRef` takes two values as equal. */
  readonly tolerance?: number;
}

type Reader = (view: DataView, address: number) => number | bigint;

function format(size: number, read: Reader, text: ElementFormat["text"] = String): ElementFormat {
  return { size, read: (view, address) => [read(view, address)], text };
}

const floatText = (scalar: number | bigint): string => generalFormat(Number(scalar));
const single: Reader = (view, address) => view.getFloat32(address, true);
const double: Reader = (view, address) => view.getFloat64(address, true);

function complex(size: number, part: Reader): ElementFormat {
  return { size, read: (view, address) => [part(view, address), part(view, address + size / 2)], text: floatText };
}

/** By the suffix of the runner's functions. */
export const ELEMENT_FORMATS: Readonly<Record<string, ElementFormat>> = {
  I8: format(
    1,
    (view, address) => view.getUint8(address),
    (code) => String.fromCharCode(Number(code)),
  ),
  I16: format(2, (view, address) => view.getInt16(address, true)),
  I32: format(4, (view, address) => view.getInt32(address, true)),
  I64: format(8, (view, address) => view.getBigInt64(address, true)),
  Ind: format(8, (view, address) => view.getBigUint64(address, true)),
  F16: format(2, (view, address) => fromF16(view.getUint16(address, true)), floatText),
  BF16: format(2, (view, address) => fromBF16(view.getUint16(address, true)), floatText),
  F32: { ...format(4, single, floatText), tolerance: 1e-6 },
  F64: { ...format(8, double, floatText), tolerance: 1e-12 },
  C32: complex(8, single),
  C64: complex(16, double),
};

export function elementText(element: ElementFormat, view: DataView, address: number): string {
  const texts = element.read(view, address).map(element.text);
  return texts.length > 1 ? `(${texts})` : texts[0];
}

export function headerText({ aligned, offset, sizes, strides }: Descriptor): string {
  const lists = `sizes = [${sizes.join(", ")}] strides = [${strides.join(", ")}]`;
  return `Memref base@ = 0x${aligned.toString(16)} rank = ${sizes.length} offset = ${offset} ${lists}`;
}

/** Writes the elements in nested brackets, a row to a line. */
export function writeElements(
  memref: Descriptor,
  textAt: (position: number) => string,
  write: (text: string) => void,
): void {
  const { sizes, strides } = memref;
  const level = (dimension: number, position: number): void => {
    if (dimension === sizes.length) {
      write(textAt(position));
      return;
    }
    const isRow = dimension === sizes.length - 1;
    write("[");
    for (let i = 0; i < sizes[dimension]; i++) {
      if (i > 0) write(`, ${isRow ? "" : "\n"}${" ".repeat(dimension + 1)}`);
      level(dimension + 1, position + i * strides[dimension]);
    }
    write("]");
  };
  if (sizes.length === 0) write(`[${textAt(memref.offset)}]`);
  else level(0, memref.offset);
}

/** The position of each element, in row-major order. */
export function* positionsOf({
  sizes,
  strides,
  offset,
}: Pick<Descriptor, "sizes" | "strides" | "offset">): Iterable<number> {
  if (sizes.length === 0) yield offset;
  const inner = { sizes: sizes.slice(1), strides: strides.slice(1) };
  for (let i = 0; i < sizes[0]; i++) yield* positionsOf({ ...inner, offset: offset + i * strides[0] });
}
