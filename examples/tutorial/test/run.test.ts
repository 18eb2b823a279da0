import { readFileSync } from "node:fs";
import { explain } from "@terrace-ir/dialect-affine";
import { wasm } from "@terrace-ir/exec-wasm";
import { compile, parseModule, runPipeline } from "@terrace-ir/ir-core";
import { expect, test } from "vitest";
import { paint } from "../src/index.js";
import { antialias } from "../src/transforms.js";

const sunrise = readFileSync(new URL("../sunrise.mlir", import.meta.url), "utf8");
const [ROWS, COLUMNS] = [8, 33];

async function draw(source, options = {}) {
  const program = await compile(source, { dialects: paint, target: wasm(), threads: 1, ...options });
  const data = new Float32Array(3 * ROWS * COLUMNS);
  program.exports.draw({ data, shape: [3, ROWS, COLUMNS] });
  program.dispose();
  return data;
}

const glow = (x, y) => Math.max(0, 1 - (x / 16 - 1) ** 2 - (y / 7 - 1) ** 2);

function expectRed(image, red) {
  for (let i = 0; i < ROWS * COLUMNS; i++) expect(image[i]).toBeCloseTo(red(i % COLUMNS, Math.floor(i / COLUMNS)), 5);
}

test("the sunrise is right, and has the same bits at every level", async () => {
  const image = await draw(sunrise);
  expectRed(image, glow);
  expect(await draw(sunrise, { optimize: 0 })).toEqual(image);
});

test("the scheduler vectorizes a fill", () => {
  const reports = explain(sunrise, { dialects: paint, target: wasm() });
  expect(JSON.stringify(reports)).toContain("vectorized");
});

test("antialiasing takes the mean of the samples", async () => {
  const image = await draw((context) => {
    const module = parseModule(context, sunrise);
    runPipeline(module, [antialias.with({ samples: 2 })]);
    return module;
  });
  const sides = [-0.25, 0.25];
  expectRed(
    image,
    (x, y) => sides.flatMap((dx) => sides.map((dy) => glow(x + dx, y + dy))).reduce((a, b) => a + b) / 4,
  );
});

test("a folded mix has the bits of a computed one", async () => {
  const source = `func.func @draw(%image: memref<3x?x?xf32>) {
    %a = paint.constant <0.1, 0.7, 1.0>
    %b = paint.constant <0.9, 0.3, 1.0>
    %amount = arith.constant 0.33 : f32
    %mix = paint.mix %a, %b by %amount
    paint.fill %image { ^bb0(%x: f32, %y: f32): paint.yield %mix }
    return
  }`;
  const folded = (context) => {
    const module = parseModule(context, source);
    runPipeline(module, [context.passes.get("canonicalize")]);
    return module;
  };
  expect(await draw(folded, { optimize: 0 })).toEqual(await draw(source, { optimize: 0 }));
});

test("paint.show prints through its host function", async () => {
  let printed = "";
  const target = wasm({ write: (text) => (printed += text) });
  const program = await compile(sunrise, { dialects: paint, target, threads: 1 });
  program.exports.main();
  program.dispose();
  expect(printed.split("\n").at(-2)).toBe(".:-=++**##%%%%@@@@@%%%%##**++=-:.");
});
