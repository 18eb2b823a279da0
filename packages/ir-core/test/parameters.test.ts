import { Context, confined, defineAttribute, defineDialect, F32, parseAttribute, variadic } from "@terrace-ir/ir-core";
import { expect, test } from "vitest";

const Stops = defineAttribute("test.stops", {
  summary: "Places along a line.",
  parameters: { at: variadic(confined(F32, "a positive number", (value) => value > 0)) },
  format: "`<` $at `>`",
});
const context = new Context(defineDialect({ name: "test", attributes: [Stops] }));

test("a parameter is rounded as its text is", () => {
  expect(Stops.get({ at: [0.1] })).toBe(parseAttribute(context, "#test.stops<0.1>"));
  expect(Stops.get({ at: [0.1] }).parameters.at).toEqual([Math.fround(0.1)]);
});

test("a parameter must be of its kind, whether built or read", () => {
  const message = "the parameter 'at' of #test.stops must be a positive number, got -1.000000e+00 : f32";
  expect(() => Stops.get({ at: [1, -1] })).toThrow(message);
  expect(() => parseAttribute(context, "#test.stops<-1.0>")).toThrow(`:1:1: error: ${message}`);
});
