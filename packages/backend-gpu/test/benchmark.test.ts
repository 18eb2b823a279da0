import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lacksCuda, lacksWebGpu, usesCard } from "./devices.ts";

test.skipIf(usesCard || lacksCuda || lacksWebGpu)("the benchmark gives a software device no figures", () => {
  const script = join(import.meta.dirname, "../../../tooling/benchmarks/bin/gpu.js");
  const { status, stdout } = spawnSync(process.execPath, [script], { encoding: "utf8" });
  expect(stdout).toMatch(
    /^CUDA: the results are right.*no figures.\n\nWebGPU on .*: the results are right.*no figures.\n\n$/,
  );
  expect(status).toBe(0);
});
