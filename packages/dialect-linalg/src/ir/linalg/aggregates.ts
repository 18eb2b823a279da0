import {
  AnyShaped,
  AnyTensor,
  DYNAMIC,
  defineOp,
  elementTypeOf,
  enumeration,
  haveCompatibleShapes,
  I64,
  i32,
  MemRefType,
  NoMemoryEffects,
  type Operation,
  reads,
  type TensorType,
  type Value,
  variadic,
  where,
  writes,
} from "@terrace-ir/ir-core";
import { DestinationStyle } from "../destination.ts";
import { shapeOf, verifyDestinations } from "./structured.ts";

// Ops that stand for several structured ones.

const operands = (input: string): string =>
  `\`ins\` \`(\` $${input} \`:\` type($${input}) \`)\` \`outs\` \`(\` $output \`:\` type($output) \`)\``;

function verifyElements(op: Operation, input: Value, output: Value): void {
  if (elementTypeOf(input.type) === elementTypeOf(output.type)) return;
  throw op.error(`expects ${input.type} and ${output.type} to have one element type`);
}

export const Softmax = defineOp("linalg.softmax", {
  summary: "Exponentiates each element, and scales each line along a dimension to sum to one.",
  operands: { input: AnyShaped, output: AnyShaped },
  results: { result: variadic(AnyTensor) },
  attributes: { dimension: I64 },
  format: `attr-dict \`dimension\` \`(\` $dimension \`)\` ${operands("input")} (\`->\` type($result)^)?`,
  effects: ({ input, output }) => [
    ...(input.is(MemRefType) ? [reads(input)] : []),
    ...(output.is(MemRefType) ? [writes(output)] : []),
  ],
  verify({ input, output, dimension }, op) {
    verifyDestinations(op, [output]);
    verifyElements(op, input, output);
    if (!haveCompatibleShapes(input.type, output.type)) throw op.error(`cannot write ${input.type} to ${output.type}`);
    if (dimension < 0 || dimension >= shapeOf(input).length) throw op.error(`finds no dimension ${dimension}`);
  },
  interfaces: (implement) => [implement(DestinationStyle, ({ output }) => ({ inits: [output] }))],
});

const Variant = enumeration(["F_2_3", "F_4_3", "F_2_5"], i32);

/** F(m, r) makes `m` outputs of a filter of `r` from a tile of `alpha` inputs. */
export function winogradSizes(variant: string): { m: number; r: number; alpha: number } {
  const [m, r] = variant.split("_").slice(1).map(Number);
  return { m, r, alpha: m + r - 1 };
}

const ofRank = (rank: number) => where(AnyTensor, `a tensor of rank ${rank}`, (type) => type.rank === rank);

function verifyOutput(op: Operation, input: Value, output: Value<TensorType>, expected: readonly number[]): void {
  verifyDestinations(op, [output]);
  verifyElements(op, input, output);
  const type = output.type.withShape(expected);
  if (!haveCompatibleShapes(type, output.type)) throw op.error(`makes ${type} of ${input.type}, not ${output.type}`);
}

const winograd = (input: string) => ({
  attributes: { fmr: Variant },
  traits: [NoMemoryEffects],
  format: `attr-dict \`fmr\` \`(\` $fmr \`)\` ${operands(input)} \`->\` type($result)`,
});

export const WinogradFilterTransform = defineOp("linalg.winograd_filter_transform", {
  summary: "Takes the filters of a convolution, `FxHxWxC`, to the Winograd domain.",
  operands: { filter: ofRank(4), output: ofRank(4) },
  results: { result: ofRank(4) },
  ...winograd("filter"),
  verify({ filter, output, fmr }, op) {
    const { r, alpha } = winogradSizes(fmr);
    const [filters, height, width, channels] = filter.type.shape;
    if (![height, width].every((size) => size === r || size === 1) || height * width === 1) {
      throw op.error(`expects filters of ${r}x${r}, ${r}x1 or 1x${r}, got ${filter.type}`);
    }
    verifyOutput(op, filter, output, [height === r ? alpha : 1, width === r ? alpha : 1, channels, filters]);
  },
  interfaces: (implement) => [implement(DestinationStyle, ({ output }) => ({ inits: [output] }))],
});

export const WinogradInputTransform = defineOp("linalg.winograd_input_transform", {
  summary: "Takes the overlapping tiles of an image, `NxHxWxC`, to the Winograd domain.",
  operands: { input: ofRank(4), output: ofRank(6) },
  results: { result: ofRank(6) },
  ...winograd("input"),
  verify({ input, output, fmr }, op) {
    const { m, r, alpha } = winogradSizes(fmr);
    const [batch, height, width, channels] = input.type.shape;
    const [rows, columns] = [height, width].map((size, d) => {
      if (size === DYNAMIC) return { tile: alpha, count: DYNAMIC };
      if (output.type.shape[d] === 1) return { tile: 1, count: size };
      return { tile: alpha, count: Math.max(0, Math.floor((size - r + 1) / m)) };
    });
    verifyOutput(op, input, output, [rows.tile, columns.tile, rows.count, columns.count, batch, channels]);
  },
  interfaces: (implement) => [implement(DestinationStyle, ({ output }) => ({ inits: [output] }))],
});

export const WinogradOutputTransform = defineOp("linalg.winograd_output_transform", {
  summary: "Takes tiles back from the Winograd domain, and adds them to an image.",
  operands: { value: ofRank(6), output: ofRank(4) },
  results: { result: ofRank(4) },
  ...winograd("value"),
  verify({ value, output, fmr }, op) {
    const { m, alpha } = winogradSizes(fmr);
    const { shape } = value.type;
    const [height, width] = [0, 1].map((d) => {
      if (shape[d] === DYNAMIC || shape[d + 2] === DYNAMIC) return DYNAMIC;
      if (shape[d] !== 1 && shape[d] !== alpha) throw op.error(`expects tiles of ${alpha} or 1, got ${value.type}`);
      return shape[d + 2] * (shape[d] === 1 ? 1 : m);
    });
    verifyOutput(op, value, output, [shape[4], height, width, shape[5]]);
  },
  interfaces: (implement) => [implement(DestinationStyle, ({ output }) => ({ inits: [output] }))],
});
