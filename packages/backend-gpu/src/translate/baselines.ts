import type { Capabilities } from "../ir/kernel.ts";

/** What every WebGPU device has: the specification's default limits, and no feature. */
export const WEBGPU_BASELINE: Capabilities = {
  name: "WebGPU",
  bits: 32,
  subgroupSize: undefined,
  hasF16: false,
  hasPointers: false,
  provesUniformity: true,
  maxInvocations: 256,
  maxWorkgroupBytes: 16384,
  maxBuffers: 8,
  maxGrid: [65535, 65535, 65535],
};

/** What every CUDA device from compute capability 6.0 has. */
export const CUDA_BASELINE: Capabilities = {
  name: "CUDA",
  bits: 64,
  subgroupSize: 32,
  hasF16: true,
  hasPointers: true,
  provesUniformity: false,
  maxInvocations: 1024,
  maxWorkgroupBytes: 49152,
  // A kernel's parameters take at most 4 KiB, and a buffer is a pointer and a base.
  maxBuffers: 240,
  maxGrid: [2 ** 31 - 1, 65535, 65535],
};
