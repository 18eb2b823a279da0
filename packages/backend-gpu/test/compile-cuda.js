// Usage: node packages/backend-gpu/test/compile-cuda.js FOLDER...
// Compiles the kernels of each .mlir file for sm_90 twice: `--emit=cuda` by nvcc, and by NVRTC as a run does. The run is
// on the emulator, which skips NVRTC's binaries, so this checks no result.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile, cuda, cudaSource, wasm } from "@terrace-ir/preset";
import { emulator, tools } from "./tools.js";

Object.assign(process.env, { TERRACE_LIBCUDA: emulator(), TERRACE_NVRTC: tools.nvrtc });
const scratch = mkdtempSync(join(tmpdir(), "terrace-"));

async function byNvcc(text) {
  writeFileSync(join(scratch, "kernels.cu"), text);
  const flags = ["-arch=sm_90", "-cubin", "--disable-warnings", "kernels.cu"];
  const [status] = await once(spawn(tools.nvcc, flags, { cwd: scratch, stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error("nvcc failed");
}

async function byNvrtc(source, fileName) {
  const program = await compile(source, {
    fileName,
    threads: 1,
    target: cuda({ host: wasm({ entry: "main", write() {} }) }),
  });
  try {
    await program.exports.main();
    if (program.statistics.dispatches === 0) throw new Error("the run launched nothing");
  } finally {
    program.dispose();
  }
}

const files = process.argv.slice(2).flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
let [tried, compiled] = [0, 0];
for (const fileName of files.filter((name) => name.endsWith(".mlir"))) {
  const source = readFileSync(fileName, "utf8");
  const text = await compile(source, { fileName, target: cudaSource(), onDiagnostic() {} });
  if (!text.includes("__global__")) continue;
  const failures = (await Promise.allSettled([byNvcc(text), byNvrtc(source, fileName)])).flatMap(
    ({ reason }) => reason ?? [],
  );
  for (const { message } of failures) console.error(`${fileName}: ${message}`);
  tried++;
  if (failures.length === 0) compiled++;
}
rmSync(scratch, { recursive: true });
console.log(`${compiled} of ${tried} programs with kernels compile`);
process.exitCode = tried > 0 && compiled === tried ? 0 : 1;
