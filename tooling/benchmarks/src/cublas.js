import koffi from "koffi";
import { bestTime } from "./timing.js";

const QUEUED = 10;

function load(names) {
  for (const name of names) {
    try {
      return koffi.load(name);
    } catch {}
  }
}

/** The seconds that cuBLAS takes for `c += a * b` in f32, without tensor cores. Undefined where there is no cuBLAS. */
export async function timeCublas({ data, shape: [n] }) {
  const given = process.env.TERRACE_CUBLAS;
  const blas = load(given ? [given] : ["libcublas.so.13", "libcublas.so.12", "/usr/local/cuda/lib64/libcublas.so"]);
  const driver = load(["libcuda.so.1"]);
  if (!blas || !driver) return undefined;
  const call = (library, prototype, ...args) => {
    const status = library.func(`int ${prototype}`)(...args);
    if (status !== 0) throw new Error(`${prototype} failed with status ${status}`);
  };
  const written = (library, prototype, ...args) => {
    const out = new BigUint64Array(1);
    call(library, prototype, out, ...args);
    return out[0];
  };
  call(driver, "cuInit(unsigned int)", 0);
  call(driver, "cuCtxSetCurrent(uint64_t)", written(driver, "cuDevicePrimaryCtxRetain(void*, int)", 0));
  const matrices = [0, 1, 2].map(() => written(driver, "cuMemAlloc_v2(void*, size_t)", data.byteLength));
  for (const each of matrices) call(driver, "cuMemcpyHtoD_v2(uint64_t, void*, size_t)", each, data, data.byteLength);
  const [[a, b, c], handle, one] = [matrices, written(blas, "cublasCreate_v2(void*)"), Float32Array.of(1)];
  const sgemm =
    "cublasSgemm_v2(uint64_t, int, int, int, int, int, void*, uint64_t, int, uint64_t, int, void*, uint64_t, int)";
  // The products queue up on the device, so the host's part of the time is small.
  const { seconds } = await bestTime(() => {
    for (let i = 0; i < QUEUED; i++) call(blas, sgemm, handle, 0, 0, n, n, n, one, b, n, a, n, one, c, n);
    call(driver, "cuStreamSynchronize(uint64_t)", 0);
  });
  call(blas, "cublasDestroy_v2(uint64_t)", handle);
  for (const each of matrices) call(driver, "cuMemFree_v2(uint64_t)", each);
  call(driver, "cuDevicePrimaryCtxRelease_v2(int)", 0);
  return seconds / QUEUED;
}
