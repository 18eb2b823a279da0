import type { Descriptor, HostRuntime } from "@terrace-ir/dialect-std/abi";
import { ACCESS_KINDS } from "./access-kinds.ts";
import { formatLikeC } from "./printf.ts";
import { RaceDetector } from "./races.ts";

const runtime: HostRuntime = (host) => {
  const races = new RaceDetector((site) => host.readString(site));
  return {
    terrace_gpu_printf(format: number, { aligned, offset, sizes }: Descriptor): void {
      const words = new BigInt64Array(host.buffer, aligned + 8 * offset, sizes[0]);
      host.write(formatLikeC(host.readString(format), [...words]));
    },
    terrace_gpu_access(address: number, bytes: number, kind: number, invocation: number, site: number): void {
      races.access(address, bytes, { kind: ACCESS_KINDS[kind], invocation, site });
    },
    terrace_gpu_barrier: () => races.barrier(),
  };
};

export default runtime;
