import {
  ConstantLike,
  confined,
  defineAttribute,
  defineOp,
  defineType,
  F32,
  FloatAttr,
  f32,
  Pure,
} from "@terrace-ir/ir-core";

export const Color = defineType("paint.color", { summary: "Red, green and blue light." });
export const color = Color.get();

const Channel = confined(F32, "a number from 0 to 1", (value) => value >= 0 && value <= 1);

export const Rgb = defineAttribute("paint.rgb", {
  summary: "A known color.",
  parameters: { red: Channel, green: Channel, blue: Channel },
  format: "`<` $red `,` $green `,` $blue `>`",
});

export const Constant = defineOp("paint.constant", {
  summary: "Makes a known color.",
  attributes: { value: Rgb },
  results: { result: color },
  traits: [ConstantLike],
  format: "$value attr-dict",
  fold: ({ value }) => value,
});

export const Mix = defineOp("paint.mix", {
  summary: "Blends two colors: from * (1 - amount) + to * amount.",
  operands: { from: color, to: color, amount: f32 },
  results: { result: color },
  traits: [Pure],
  format: "$from `,` $to `by` $amount attr-dict",
  fold(mix, constant) {
    const [from, to, amount] = [mix.from, mix.to, mix.amount].map(constant);
    if (!Rgb.is(from) || !Rgb.is(to) || !(amount instanceof FloatAttr)) return undefined;
    const t = amount.value;
    if (!(t >= 0 && t <= 1)) return undefined;
    // Each step rounds as the lowered code does, so folding changes no bit.
    const blend = (channel: "red" | "green" | "blue"): number =>
      Math.fround(from.parameters[channel] * Math.fround(1 - t)) + Math.fround(to.parameters[channel] * t);
    return Rgb.get({ red: blend("red"), green: blend("green"), blue: blend("blue") });
  },
});
