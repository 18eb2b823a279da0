import { affine } from "@terrace-ir/dialect-affine";
import { For } from "@terrace-ir/dialect-affine/affine";
import { iterationGraph } from "@terrace-ir/dialect-affine/analysis";
import { Context, collect, parseModule } from "@terrace-ir/ir-core";
import { expect, test } from "vitest";

function graphOf(body, index = 0) {
  const text = `func.func @f(%a: memref<?x?xf32>, %n: index, %at: memref<?xindex>) {\n${body}\nreturn\n}`;
  const loop = collect(parseModule(new Context(affine), text), For)[index].operation;
  const { axes, iterations, edges, isExact } = iterationGraph(loop, 3);
  return {
    axes: axes.map(({ values }) => values),
    iterations: iterations.join(" "),
    edges: edges.map(({ from, to, kind }) => `${from} ${kind} ${to}`).sort(),
    isExact,
  };
}

test("a triangle has only its own iterations, and edges between those", () => {
  const triangle = `affine.for %i = 1 to %n {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %x = affine.load %a[%i - 1, %j] : memref<?x?xf32>
      affine.store %x, %a[%i, %j] : memref<?x?xf32>
    }
  }`;
  expect(graphOf(triangle)).toEqual({
    axes: [
      [1, 2, 3],
      [0, 1, 2],
    ],
    iterations: "1,0 2,0 2,1 3,0 3,1 3,2",
    edges: ["1,0 flow 2,0", "2,0 flow 3,0", "2,1 flow 3,1"],
    isExact: true,
  });
  expect(graphOf(triangle, 1)).toEqual(graphOf(triangle));
});

test("a single loop with a step has one axis", () => {
  const graph = graphOf(`affine.for %i = 4 to 100 step 2 {
    %x = affine.load %a[0, %i + 4] : memref<?x?xf32>
    affine.store %x, %a[0, %i] : memref<?x?xf32>
  }`);
  expect(graph).toEqual({ axes: [[4, 6, 8]], iterations: "4 6 8", edges: ["4 anti 8"], isExact: true });
});

test("a time loop around two sweeps is taken alone, with the dependences between them", () => {
  const sweep = (from, to) => `affine.for %i = 0 to %n {
    %x = affine.load %a[${from}, %i] : memref<?x?xf32>
    affine.store %x, %a[${to}, %i] : memref<?x?xf32>
  }`;
  const steps = `affine.for %t = 0 to 10 {\n${sweep(0, 1)}\n${sweep(1, 0)}\n}`;
  expect(graphOf(steps)).toMatchObject({ axes: [[0, 1, 2]], edges: ["0 flow 1", "1 flow 2"] });
  expect(graphOf(steps, 1)).toMatchObject({ axes: [[0, 1, 2]], edges: [] });
});

test("subscripts from memory give edges that are not exact", () => {
  const graph = graphOf(`%x = arith.constant 0.0 : f32
  affine.for %i = 0 to %n {
    %k = affine.load %at[%i] : memref<?xindex>
    memref.store %x, %a[%k, %k] : memref<?x?xf32>
  }`);
  expect(graph).toMatchObject({ edges: ["0 output 1", "1 output 2"], isExact: false });
});
