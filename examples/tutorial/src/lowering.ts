import * as affine from "@terrace-ir/dialect-affine/affine";
import { arith, memref } from "@terrace-ir/dialect-std";
import { callRuntime, type HostFunction } from "@terrace-ir/dialect-std/abi";
import { applyConversion, conversion, definePass, FunctionType, f32, i32, Mapping } from "@terrace-ir/ir-core";
import { Constant, color, Mix } from "./color.js";
import { Fill, image, Show } from "./image.js";

const lowerConstant = conversion(Constant, ({ value }, b) => {
  const { red, green, blue } = value.parameters;
  return [[red, green, blue].map((channel) => arith.constant(b, f32, channel))];
});

const lowerMix = conversion(Mix, ({ from, to, amount }, b, c) => {
  const rest = arith.subf(b, arith.constant(b, f32, 1), amount);
  const ends = c.parts(to);
  return [c.parts(from).map((start, i) => arith.addf(b, arith.mulf(b, start, rest), arith.mulf(b, ends[i], amount)))];
});

// affine.for %row { affine.for %column { BODY; affine.store %red, %image[0, %row, %column]; ... } }
const lowerFill = conversion(Fill, ({ image, body }, b, c) => {
  const ranges = [1, 2].map((axis) => ({ from: 0, to: memref.dim(b, image, axis) }));
  affine.loopNest(b, ranges, (b, [row, column]) => {
    const point = [column, row].map((index) => arith.sitofp(b, arith.indexCast(b, index, i32), f32));
    const [pixel] = b.cloneBody(body.entry, new Mapping(body.entry.arguments, point));
    for (const [channel, value] of c.parts(pixel).entries()) affine.store(b, value, image, [channel, row, column]);
  });
  return [];
});

export const show: HostFunction = {
  name: "paint_show",
  type: FunctionType.get([image], []),
  module: { load: () => import("./runtime.js"), url: () => import.meta.resolve("./runtime.js") },
  mode: "caller-only",
};

const lowerShow = conversion(Show, ({ operation, image }, b) => callRuntime(b, operation, show, [image]));

export const lowerPaint = definePass({
  name: "lower-paint",
  summary: "Turns colors into three floats, and fills into affine loops.",
  run(module) {
    applyConversion(module, {
      convertType: (type) => (type === color ? [f32, f32, f32] : undefined),
      isLegal: (op) => (op.definition.dialect === "paint" ? false : undefined),
      patterns: [lowerConstant, lowerMix, lowerFill, lowerShow],
    });
  },
});
