import { bind, type Koffi, NVRTC_FUNCTIONS, openLibrary, written } from "./cuda-api.ts";

const NAMES = {
  win32: ["nvrtc64_130_0.dll", "nvrtc64_120_0.dll"],
  others: ["libnvrtc.so.13", "libnvrtc.so.12", "/usr/local/cuda/lib64/libnvrtc.so"],
};

/** Compiles CUDA C to a binary for one architecture, such as `sm_90`. */
export type Compiler = (
  source: string,
  options: { readonly architecture: string; readonly fastMath: boolean },
) => Uint8Array;

export function openNvrtc(koffi: Koffi): Compiler {
  const given = process.env.TERRACE_NVRTC;
  const library = openLibrary(
    koffi,
    given ? [given] : NAMES[process.platform === "win32" ? "win32" : "others"],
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
