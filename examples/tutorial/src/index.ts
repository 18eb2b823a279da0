import { affine } from "@terrace-ir/dialect-affine";
import { std } from "@terrace-ir/dialect-std";
import { hostFunctions } from "@terrace-ir/dialect-std/abi";
import { defineDialect } from "@terrace-ir/ir-core";
import { Color, Constant, Mix, Rgb } from "./color.js";
import { Fill, Show, Yield } from "./image.js";
import { lowerPaint, show } from "./lowering.js";
import { antialias, paintedOver } from "./transforms.js";

export const paint = defineDialect({
  name: "paint",
  requires: [std, affine],
  types: [Color],
  attributes: [Rgb],
  ops: [Constant, Mix, Fill, Yield, Show],
  materializeConstant: (b, value) => (Rgb.is(value) ? b.create(Constant, { value }).result : undefined),
  canonicalizations: [paintedOver],
  passes: [antialias, lowerPaint],
  steps: [{ name: "lower-paint", stage: "loops", passes: () => [lowerPaint] }],
  provides: [hostFunctions.of(show)],
});

export default paint;
