import { webgpu } from "@terrace-ir/backend-gpu";
import { affine } from "@terrace-ir/dialect-affine";
import { wasm } from "@terrace-ir/exec-wasm";
import { compile } from "@terrace-ir/ir-core";

globalThis.sumOfOnes = async (source, length) => {
  const program = await compile(source, { dialects: affine, target: webgpu({ host: wasm() }), fastMath: true });
  try {
    const sum = await program.exports.sum(new Float32Array(length).fill(1));
    return { sum, dispatches: program.statistics.dispatches, isIsolated: crossOriginIsolated };
  } finally {
    program.dispose();
  }
};
