import {
  DYNAMIC,
  defineOp,
  f32,
  hasParent,
  LoopLike,
  MemRefType,
  Pure,
  RecursiveEffects,
  reads,
  Terminator,
  writes,
} from "@terrace-ir/ir-core";
import { color } from "./color.js";

/** Channels, rows and columns. */
export const image = MemRefType.get([3, DYNAMIC, DYNAMIC], f32);

export const Yield = defineOp("paint.yield", {
  summary: "Gives a pixel its color.",
  operands: { value: color },
  traits: [Pure, Terminator, hasParent("paint.fill")],
  format: "$value attr-dict",
});

export const Fill = defineOp("paint.fill", {
  summary: "Sets each pixel of an image to what the body yields for its column and row.",
  operands: { image },
  regions: { body: "single-block" },
  traits: [RecursiveEffects],
  effects: ({ image }) => [writes(image)],
  format: "$image $body attr-dict",
  argumentNames: () => ["x", "y"],
  verify({ body: { entry } }, op) {
    if (entry.arguments.length !== 2 || entry.arguments.some(({ type }) => type !== f32))
      throw op.error("expects a body that takes x and y, both f32");
    if (!Yield.is(entry.last)) throw op.error("expects a body that ends in 'paint.yield'");
  },
  interfaces: (implement) => [
    implement(LoopLike, ({ body }) => ({
      regions: [body],
      inductionVariables: body.entry.arguments,
      runsAtLeastOnce: false,
    })),
  ],
});

export const Show = defineOp("paint.show", {
  summary: "Prints an image as text.",
  operands: { image },
  effects: ({ image }) => [reads(image), writes()],
  format: "$image attr-dict",
});
