import type { Descriptor, Host, HostRuntime } from "@terrace-ir/dialect-std/abi";
import { USES } from "./protocol.ts";
import type { Session } from "./session.ts";

/** The session of each running program. Its target puts it here before the first call. */
export const sessions = new WeakMap<Host, Session<unknown>>();

const runtime: HostRuntime = (host) => {
  const session = (): Session<unknown> => {
    const found = sessions.get(host);
    if (!found) throw new TypeError("the program has no device");
    return found;
  };
  return {
    terrace_device_use: (use: number, owner: number, start: number, end: number) =>
      session().residency.use(USES[use], { owner, start, end }),
    terrace_device_copy(...addresses: number[]) {
      const [source, target] = [0, 3].map((i) => ({
        owner: addresses[i],
        start: addresses[i + 1],
        end: addresses[i + 2],
      }));
      return session().residency.copy(source, target);
    },
    terrace_device_launch: (kernel: number, { aligned, offset, sizes }: Descriptor) =>
      session().launch(kernel, [...new BigInt64Array(host.buffer, aligned + 8 * offset, sizes[0])]),
    terrace_device_wait: () => session().link.driver.wait(),
    async terrace_device_leave() {
      await session().residency.leave();
      await session().link.driver.wait();
    },
  };
};

export default runtime;
