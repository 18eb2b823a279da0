// Each library has the same kernels. A kernel takes `{ data, shape }` operands and puts them in the library's own
// memory. It returns a function that computes the result and reads it into a typed array.
import { compile, einsum } from "@terrace-ir/preset";

const typeOf = (shape) => `tensor<${shape.join("x")}xf32>`;

function convolutionSource(image, filters) {
  const [n, height, width] = image.shape;
  const [rows, columns, , features] = filters.shape;
  const [I, F, O] = [image.shape, filters.shape, [n, height - rows + 1, width - columns + 1, features]].map(typeOf);
  return `func.func @convolve(%image: ${I}, %filters: ${F}) -> ${O} {
    %zeros = arith.constant dense<0.0> : ${O}
    %result = linalg.conv_2d_nhwc_hwcf ins(%image, %filters : ${I}, ${F}) outs(%zeros : ${O}) -> ${O}
    return %result : ${O}
  }`;
}

export function terrace(options) {
  const bind = (program, kernel, operands) => {
    const resident = operands.map(({ data, shape }) => {
      const array = program.alloc("f32", shape);
      array.data.set(data);
      return array;
    });
    return () => kernel(...resident).data;
  };
  const contraction = async (expression, operands) => {
    const kernel = await einsum(expression, { element: "f32", ...options });
    return bind(kernel.program, kernel, operands);
  };
  return {
    matmul: (...operands) => contraction("ik,kj->ij", operands),
    batchedMatmul: (...operands) => contraction("bik,bkj->bij", operands),
    async convolution(...operands) {
      const program = await compile(convolutionSource(...operands), options);
      return bind(program, program.exports.convolve, operands);
    },
  };
}

/** TensorFlow.js on its wasm back end. */
export async function tensorFlow() {
  const tf = await import("@tensorflow/tfjs-core");
  await import("@tensorflow/tfjs-backend-wasm");
  await tf.setBackend("wasm");
  const kernel =
    (compute) =>
    (...operands) => {
      const tensors = operands.map(({ data, shape }) => tf.tensor(data, shape));
      return () => tf.tidy(() => compute(...tensors).dataSync());
    };
  return {
    matmul: kernel(tf.matMul),
    batchedMatmul: kernel(tf.matMul),
    convolution: kernel((image, filters) => tf.conv2d(image, filters, 1, "valid")),
  };
}

/** jax-js on its wasm back end, under `jit`. */
export async function jax() {
  const { defaultDevice, init, jit, lax, numpy: np } = await import("@jax-js/jax");
  await init("wasm");
  defaultDevice("wasm");
  const kernel =
    (compute) =>
    (...operands) => {
      const arrays = operands.map(({ data, shape }) => np.array(data, { shape }));
      const compiled = jit(compute);
      return () => compiled(...arrays.map((array) => array.ref)).data();
    };
  // Its convolution puts channels first. The operands are rearranged beforehand; only the result's rearrangement is timed.
  const convolve = kernel((image, filters) => lax.conv(image, filters, [1, 1], "VALID").transpose([0, 2, 3, 1]));
  const permuted = async ({ data, shape }, order) => ({
    data: await np.array(data, { shape }).transpose(order).data(),
    shape: order.map((d) => shape[d]),
  });
  return {
    matmul: kernel(np.matmul),
    batchedMatmul: kernel(np.matmul),
    convolution: async (image, filters) =>
      convolve(await permuted(image, [0, 3, 1, 2]), await permuted(filters, [3, 2, 0, 1])),
  };
}
