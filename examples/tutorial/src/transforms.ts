import { arith } from "@terrace-ir/dialect-std";
import { Builder, collect, definePass, f32, isEffectFree, Mapping, option, pattern } from "@terrace-ir/ir-core";
import { Mix } from "./color.js";
import { Fill, Yield } from "./image.js";

/** A fill that the next op paints over is never seen, unless either body touches memory. */
export const paintedOver = pattern(Fill, (fill) => {
  const next = Fill.match(fill.operation.next);
  if (next?.image !== fill.image) return false;
  if (![fill, next].every(({ body }) => body.entry.operations.every(isEffectFree))) return false;
  fill.operation.erase();
  return true;
});

export const antialias = definePass({
  name: "paint-antialias",
  summary: "Makes each pixel the mean of a grid of samples.",
  on: "function",
  options: { samples: option.integer("The number of samples along each side of a pixel.", 2, 1) },
  run(func, { samples }) {
    const offsets = Array.from({ length: samples }, (_, i) => (i + 0.5) / samples - 0.5);
    const grid = offsets.flatMap((dy) => offsets.map((dx) => [dx, dy]));
    for (const { operation, image, body } of collect(func, Fill)) {
      const b = Builder.before(operation);
      const sampled = b.region([f32, f32], (b, center) => {
        const colors = grid.flatMap((offset) => {
          const point = center.map((value, axis) => arith.addf(b, value, arith.constant(b, f32, offset[axis])));
          return b.cloneBody(body.entry, new Mapping(body.entry.arguments, point));
        });
        const value = colors.reduce((from, to, i) =>
          b.value(Mix, { from, to, amount: arith.constant(b, f32, 1 / (i + 1)) }),
        );
        b.create(Yield, { value });
      });
      b.create(Fill, { image, body: sampled });
      operation.erase();
    }
  },
});
