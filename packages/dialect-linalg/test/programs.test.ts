import { Bufferizable } from "@terrace-ir/dialect-linalg/bufferization";
import { arith, memref } from "@terrace-ir/dialect-std";
import { Random } from "@terrace-ir/generators";
import { AnyTensor, defineDialect, defineOp, Pure, typeVariable } from "@terrace-ir/ir-core";
import { compile, dialects } from "@terrace-ir/preset";
import { expect, test } from "vitest";
import { at, elements, randomArray, sum, tabulate, tensorType } from "./arrays.ts";

test("a caller's arrays stay as they were, though the function works in place for callers in the module", async () => {
  const { exports, alloc } = await compile(`
    func.func @double(%t: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
      %r = linalg.add ins(%t, %t : tensor<?xf32>, tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
      return %r, %r : tensor<?xf32>, tensor<?xf32>
    }
    func.func @quadruple(%t: tensor<?xf32>) -> tensor<?xf32> {
      %a:2 = call @double(%t) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
      %b:2 = call @double(%a#0) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
      return %b#1 : tensor<?xf32>
    }`);
  const x = alloc("f32", [2]);
  x.data.set([1, 2]);
  expect(exports.double(x).map(elements)).toEqual([
    [2, 4],
    [2, 4],
  ]);
  expect(exports.quadruple(x)).toEqual({ data: new Float32Array([4, 8]), shape: [2] });
  expect([...x.data]).toEqual([1, 2]);
});

test("a long loop of tensor ops runs in constant memory", async () => {
  const type = "tensor<?xi32>";
  const program = await compile(
    `func.func @fibonacci(%ones: ${type}, %steps: index) -> ${type} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %r:2 = scf.for %i = %c0 to %steps step %c1 iter_args(%a = %ones, %b = %ones) -> (${type}, ${type}) {
        %sum = arith.addi %a, %b : ${type}
        scf.yield %b, %sum : ${type}, ${type}
      }
      return %r#0 : ${type}
    }`,
    { threads: 1 },
  );
  const ones = new Int32Array(4096).fill(1);
  expect(program.exports.fibonacci(ones, 10).data[99]).toBe(89);
  const { byteLength } = program.host.buffer;
  program.exports.fibonacci(ones, 20_000);
  expect(program.host.buffer.byteLength).toBe(byteLength);
});

test("another dialect's op is bufferized in place, or on a copy, by its model", async () => {
  const T = typeVariable(AnyTensor);
  const Bump = defineOp("demo.bump", {
    summary: "Adds one to the first element.",
    operands: { input: T },
    results: { result: T },
    traits: [Pure],
    format: "$input attr-dict `:` type($input)",
    interfaces: (implement) => [
      implement(Bufferizable, (op) => ({
        access: () => ({ reads: true, writes: true, same: [op.result] }),
        bufferize(b, bufferOf) {
          const buffer = bufferOf(op.input);
          const first = memref.load(b, buffer, [0]);
          memref.store(b, arith.addi(b, first, arith.constant(b, first.type, 1)), buffer, [0]);
          return [buffer];
        },
      })),
    ],
  });
  const { exports } = await compile(
    `func.func @f(%t: tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>) {
      %a = demo.bump %t : tensor<1xi32>
      %b = demo.bump %a : tensor<1xi32>
      %c = demo.bump %b : tensor<1xi32>
      return %a, %c : tensor<1xi32>, tensor<1xi32>
    }`,
    { dialects: [dialects, defineDialect({ name: "demo", ops: [Bump] })] },
  );
  expect(exports.f(new Int32Array([10])).map(elements)).toEqual([[11], [13]]);
});

test.each([
  [2, 3, 3],
  [4, 3, 3],
  [2, 5, 5],
  [4, 1, 3],
])("Winograd's F(%i, r) on filters of %ix%i is a convolution", async (m, height, width) => {
  const random = new Random(m + width);
  const [fmr, alpha] = [`fmr(F_${m}_${width})`, m + width - 1];
  const [rows, tileRows] = height === 1 ? [2, 1] : [2 * m, alpha];
  const image = randomArray(random, [1, rows + height - 1, 2 * m + width - 1, 3], Float64Array);
  const filters = randomArray(random, [2, height, width, 3], Float64Array);
  const init = randomArray(random, [1, rows, 2 * m, 2], Float64Array);
  const [U, V, M] = ["3x2", "2x2x1x3", "2x2x1x2"].map((rest) => `tensor<${tileRows}x${alpha}x${rest}xf64>`);
  const [I, F, O] = [image, filters, init].map(tensorType);
  const maps = ["a, b, y, x, n, c", "a, b, c, f", "a, b, y, x, n, f"].map(
    (each) => `affine_map<(a, b, y, x, n, f, c) -> (${each})>`,
  );
  const source = `func.func @convolve(%image: ${I}, %filters: ${F}, %init: ${O}) -> ${O} {
    %u0 = tensor.empty() : ${U}
    %v0 = tensor.empty() : ${V}
    %m0 = arith.constant dense<0.0> : ${M}
    %u = linalg.winograd_filter_transform ${fmr} ins(%filters : ${F}) outs(%u0 : ${U}) -> ${U}
    %v = linalg.winograd_input_transform ${fmr} ins(%image : ${I}) outs(%v0 : ${V}) -> ${V}
    %m = linalg.contract indexing_maps = [${maps}] ins(%v, %u : ${V}, ${U}) outs(%m0 : ${M}) -> ${M}
    %r = linalg.winograd_output_transform ${fmr} ins(%m : ${M}) outs(%init : ${O}) -> ${O}
    return %r : ${O}
  }`;
  const { exports } = await compile(source, { optimize: 1 });
  const window = (y, x, f) =>
    sum(height, (i) => sum(width, (j) => sum(3, (c) => at(image, 0, y + i, x + j, c) * at(filters, f, i, j, c))));
  const expected = tabulate(init.shape, (n, y, x, f) => at(init, n, y, x, f) + window(y, x, f));
  expect(elements(exports.convolve(image, filters, init))).toEqual(elements(expected).map((x) => expect.closeTo(x, 8)));
});
