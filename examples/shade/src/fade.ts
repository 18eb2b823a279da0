import { affine } from "@terrace-ir/dialect-affine";
import { std } from "@terrace-ir/dialect-std";
import { wasm } from "@terrace-ir/exec-wasm";
import { compile, printOp } from "@terrace-ir/ir-core";
import { shade } from "./shade.ts";

const source = `
func.func @fade(%pixels: memref<?xf32>, %to: f32, %amount: f32) {
  %zero = arith.constant 0 : index
  %count = memref.dim %pixels, %zero : memref<?xf32>
  affine.for %i = 0 to %count {
    %from = affine.load %pixels[%i] : memref<?xf32>
    %blend = shade.lerp %from, %to by %amount : f32
    affine.store %blend, %pixels[%i] : memref<?xf32>
  }
  return
}`;

/** Fades some pixels halfway to 10, and tells whether the loop became vector code. */
export async function fade(pixels: Float32Array): Promise<{ vectorized: boolean }> {
  let lowered = "";
  const program = await compile(source, {
    dialects: [std, affine, shade],
    target: wasm(),
    afterPass: ({ op }) => {
      lowered = printOp(op);
    },
  });
  program.exports.fade(pixels, 10, 0.5);
  program.dispose();
  return { vectorized: /arith.mulf .* : vector<4xf32>/.test(lowered) };
}
