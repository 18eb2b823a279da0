import type { Random } from "../random.ts";

export type Element = "i32" | "f32" | "f64";

/** A memref that a nest can access. */
export interface Buffer {
  readonly name: string;
  readonly shape: readonly number[];
  readonly type: string;
}

export const SIDE = 20;
export const LENGTH = 40;

/** The arguments of every nest, but for the size `%n`. */
export function argumentBuffers(element: Element): Buffer[] {
  return [
    { name: "%A", shape: [SIDE, SIDE], type: `memref<${SIDE}x${SIDE}x${element}>` },
    { name: "%B", shape: [SIDE, SIDE], type: `memref<${SIDE}x${SIDE}x${element}>` },
    { name: "%V", shape: [LENGTH], type: `memref<?x${element}>` },
    { name: "%W", shape: [LENGTH], type: `memref<?x${element}>` },
    { name: "%S", shape: [], type: `memref<${element}>` },
  ];
}

/** A view of one of the arguments, and the lines that make it. */
export function randomView(random: Random, name: string, element: Element): { view: Buffer; lines: string[] } {
  const [matrix, other, vector] = argumentBuffers(element);
  const strided = (shape: number[], strides: number[], offset: number | "?"): Buffer => ({
    name,
    shape,
    type: `memref<${shape.join("x")}x${element}, strided<[${strides.join(", ")}], offset: ${offset}>>`,
  });
  const made = (view: Buffer, op: string, source: Buffer, joint = "to") => ({
    view,
    lines: [`${name} = memref.${op} : ${source.type} ${joint} ${view.type}`],
  });
  const [row, column] = [random.integer(0, 3), random.integer(0, 3)];
  const reinterpreted = (shape: number[], strides: number[]) =>
    made(
      strided(shape, strides, column),
      `reinterpret_cast %A to offset: [${column}], sizes: [${shape}], strides: [${strides}]`,
      matrix,
    );
  const flat = { name, shape: [SIDE * SIDE], type: `memref<${SIDE * SIDE}x${element}>` };
  const choices = [
    () =>
      made(strided([16, 16], [SIDE, 1], row * SIDE + column), `subview %A[${row}, ${column}] [16, 16] [1, 1]`, matrix),
    () => made(strided([8, 16], [2 * SIDE, 1], row * SIDE), `subview %B[${row}, 0] [8, 16] [2, 1]`, other),
    () => made(strided([SIDE], [SIDE], column + 3), `subview %A[0, ${column + 3}] [${SIDE}, 1] [1, 1]`, matrix),
    () => made(strided([16], [2], row), `subview %V[${row}] [16] [2]`, vector),
    () => made(strided([24], [1], "?"), "subview %V[%n] [24] [1]", vector),
    () => made(strided([SIDE, SIDE], [1, SIDE], 0), "transpose %A (i, j) -> (j, i)", matrix),
    () => made(flat, "collapse_shape %A [[0, 1]]", matrix, "into"),
    () => made({ ...matrix, name, type: `memref<?x?x${element}>` }, "cast %A", matrix),
    () => reinterpreted([16, 16], [16, 1]),
    () => reinterpreted([16, 16], [3, 1]),
    () => ({
      view: { ...matrix, name },
      lines: [
        `${name}_limit = arith.constant 5 : index`,
        `${name}_which = arith.cmpi slt, %n, ${name}_limit : index`,
        `${name} = arith.select ${name}_which, %A, %B : ${matrix.type}`,
      ],
    }),
  ];
  return random.pick(choices)();
}
