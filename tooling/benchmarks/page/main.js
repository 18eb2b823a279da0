import { setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import plain from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url";
import simd from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url";
import threaded from "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-threaded-simd.wasm?url";
import { timeLoopKernels } from "../src/loop-kernels.js";

const sources = import.meta.glob("../kernels/*.mlir", { query: "?raw", import: "default" });
const threads = crossOriginIsolated ? navigator.hardwareConcurrency : 1;

setWasmPaths({
  "tfjs-backend-wasm.wasm": plain,
  "tfjs-backend-wasm-simd.wasm": simd,
  "tfjs-backend-wasm-threaded-simd.wasm": threaded,
});
setThreadsCount(threads);
globalThis.measure = () => timeLoopKernels({ threads, read: (name) => sources[`../kernels/${name}.mlir`]() });
