import { std } from "@terrace-ir/dialect-std";
import {
  Context,
  canonicalize,
  parseAttribute,
  parseModule,
  printOp,
  runPipeline,
  toDenseElements,
} from "@terrace-ir/ir-core";
import { expect, test } from "vitest";

const context = new Context(std, { allowUnregistered: true });
const withAttribute = (text) => `"t.op"() {a = ${text}} : () -> ()`;
const aliases = (count, body) =>
  `#a0 = 1\n${Array.from({ length: count }, (_, i) => `#a${i + 1} = ${body(`#a${i}`)}`).join("\n")}\n`;
const DEEP = 100_000;

test.each([
  ["regions", "module {".repeat(DEEP), "nests more than 400"],
  ["types", withAttribute("tuple<".repeat(DEEP)), "nests more than 400"],
  ["dimensions", withAttribute(`tensor<${"1x".repeat(DEEP)}f32>`), "at most 128 dimensions"],
  ["attributes", withAttribute("[".repeat(DEEP)), "nests more than 400"],
  ["dense rows", withAttribute(`dense<${"[".repeat(DEEP)}`), "nests more than 400"],
  ["locations", withAttribute(`loc(${'"n"('.repeat(DEEP)}`), "nests more than 400"],
  ["parentheses", withAttribute(`affine_map<(i) -> (${"(".repeat(DEEP)}`), "nests more than 400"],
  ["affine terms", withAttribute(`affine_map<(i, j) -> (i${" floordiv 2 + j".repeat(DEEP)})>`), "1000"],
  ["a chain of aliases", aliases(1000, (inner) => `[${inner}]`), "nests more than 400"],
  ["aliases that double", aliases(60, (inner) => `[${inner}, ${inner}]`), "stand for more than"],
  [
    "uses of a long alias",
    aliases(20, (inner) => `[${inner}, ${inner}]`) + withAttribute("#a20").repeat(100),
    "stand for more than",
  ],
  ["a long list", withAttribute(`[${"unit,".repeat(2_000_000)}]`), "too large"],
])("too much of %s is a located error", (_, text, message) => {
  expect(() => parseModule(context, text)).toThrow(new RegExp(`^<input>:\\d+:\\d+: error: .*${message}`));
});

test("a huge splat stays one, through folding too", () => {
  const type = "tensor<1000000x1000000xf32>";
  const module = parseModule(
    context,
    `func.func @f() -> ${type} {
      %a = arith.constant dense<1.5> : ${type}
      %b = arith.addf %a, %a : ${type}
      return %b : ${type}
    }`,
  );
  runPipeline(module, [canonicalize]);
  expect(printOp(module)).toContain(`dense<3.000000e+00> : ${type}`);
});

test("an optional operand does not take the name of the next op's result", () => {
  const text = printOp(
    parseModule(context, "func.func @f() {\n vector.print\n %a = arith.constant 1 : i32\n return }"),
  );
  expect(text).toMatch(/vector.print\n +%c1_i32 = /);
});

test("a huge sparse constant is not filled out", () => {
  const constant = (size) => parseAttribute(context, `sparse<[[1, 1]], [2.0]> : tensor<${size}x${size}xf32>`);
  expect(toDenseElements(constant(2)).data.bytes).toHaveLength(16);
  expect(() => toDenseElements(constant(30_000))).toThrow("takes more than 134217728 bytes");
});
