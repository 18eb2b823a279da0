// Where the stand-ins for a GPU are. `.ci/gpu-tools` installs those that Debian lacks.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const prefix = process.env.TERRACE_GPU_TOOLS ?? join(homedir(), ".cache/terrace/gpu-tools");
const cuda = process.env.CUDA_HOME ?? "/usr/local/cuda";
const first = (...paths) => paths.find(existsSync) ?? paths[0];
const program = (name) =>
  first(...[join(prefix, "bin"), ...process.env.PATH.split(delimiter)].map((folder) => join(folder, name)));
const header = (name) => first(join(prefix, "targets/x86_64-linux/include", name), join(cuda, "include", name));

/** With no card, the tests point this variable at the emulator. */
const givenNvrtc = process.env.TERRACE_TEST_CARD && process.env.TERRACE_NVRTC;

export const tools = {
  chromium: process.env.CHROMIUM ?? "/usr/bin/chromium",
  swiftShader: "/usr/lib/chromium/vk_swiftshader_icd.json",
  lavapipe: join(prefix, "share/vulkan/icd.d/lvp_icd.x86_64.json"),
  nvrtc: givenNvrtc || first(join(prefix, "lib/libnvrtc.so.13"), join(cuda, "lib64/libnvrtc.so")),
  cudaHeader: header("cuda.h"),
  nvrtcHeader: header("nvrtc.h"),
  nvcc: program("nvcc"),
  compiler: program("g++"),
};

export const includes = [tools.cudaHeader, tools.nvrtcHeader].map((path) => `-I${dirname(path)}`);

/** Whether to skip tests for want of a tool. With TERRACE_REQUIRE_TOOLS they run, and fail. */
export function lacks(...paths) {
  const missing = process.env.TERRACE_REQUIRE_TOOLS ? undefined : paths.find((path) => !existsSync(path));
  if (missing) console.warn(`Skipping the tests that need ${missing}; .ci/run installs it.`);
  return missing !== undefined;
}

/** The library that stands in for CUDA's driver and for NVRTC. It is built when its sources have changed. */
export function emulator() {
  const [sources, library] = [join(here, "emulator"), join(here, "../node_modules/.cache/libemulator.so")];
  const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (readdirSync(sources).some((name) => changed(join(sources, name)) > changed(library))) {
    mkdirSync(dirname(library), { recursive: true });
    const draft = `${library}.${process.pid}`;
    const flags = ["-std=c++20", "-O1", "-shared", "-fPIC", `-DSOURCES="${sources}"`, `-DLIBRARY="${library}"`];
    execFileSync(tools.compiler, [...flags, ...includes, join(sources, "driver.cpp"), "-o", draft]);
    renameSync(draft, library);
  }
  return library;
}
