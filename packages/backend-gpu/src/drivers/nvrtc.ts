import { bind, type Koffi, NVRTC_FUNCTIONS, openLibrary, written } from "./cuda-api.ts";

const VERSIONS = [13, 12];

/** Where NVRTC may be. A driver cannot load the binaries of a later version of CUDA than its own. */
function candidates(driverVersion: number): string[] {
  const { TERRACE_NVRTC, CUDA_PATH, CUDA_HOME, CONDA_PREFIX } = process.env;
  if (TERRACE_NVRTC) return [TERRACE_NVRTC];
  const roots = [CUDA_PATH, CUDA_HOME, CONDA_PREFIX, "/usr/local/cuda"];
  const folders = ["", ...roots.flatMap((root) => (root ? [`${root}/lib64/`, `${root}/lib/`] : []))];
  return VERSIONS.filter((version) => version <= Math.max(driverVersion, 12)).flatMap((version) =>
    process.platform === "win32"
      ? `nvrtc64_${version}0_0.dll`
      : folders.map((folder) => `${folder}libnvrtc.so.${version}`),
  );
}

/** Compiles CUDA C to a binary for one architecture, such as `sm_90`. */
export type Compiler = (
  source: string,
  options: { readonly architecture: string; readonly fastMath: boolean },
) => Uint8Array;

export function openNvrtc(koffi: Koffi, driverVersion: number): Compiler {
  const library = openLibrary(
    koffi,
    candidates(driverVersion),
    "CUDA needs NVRTC: install the CUDA Toolkit 12 or 13, or conda-forge's 'cuda-nvrtc', and set TERRACE_NVRTC to the library if it is not found",
  );
  const statusOf = bind(library, NVRTC_FUNCTIONS);
  const describe = library.func("const char* nvrtcGetErrorString(int)");
  const call = (name: keyof typeof NVRTC_FUNCTIONS, ...args: unknown[]): void => {
    const status = statusOf(name, ...args);
    if (status !== 0) throw new Error(`${name} failed with ${describe(status)}`);
  };
  return (source, { architecture, fastMath }) => {
    const program = written((out) => call("nvrtcCreateProgram", out, source, "kernel.cu", 0, null, null));
    const product = (name: "nvrtcGetProgramLog" | "nvrtcGetCUBIN"): Uint8Array => {
      const bytes = new Uint8Array(Number(written((out) => call(`${name}Size`, program, out))));
      call(name, program, bytes);
      return bytes;
    };
    try {
      const flags = [`--gpu-architecture=${architecture}`, `--fmad=${fastMath}`];
      const status = statusOf("nvrtcCompileProgram", program, flags.length, flags);
      if (status === 0) return product("nvrtcGetCUBIN");
      const log = new TextDecoder().decode(product("nvrtcGetProgramLog").subarray(0, -1));
      throw new Error(`nvrtcCompileProgram failed with ${describe(status)}: ${log.trim()}`);
    } finally {
      call("nvrtcDestroyProgram", BigUint64Array.of(program));
    }
  };
}
