import type { HostRuntime } from "../abi/host.ts";

const runner: HostRuntime = () => ({});
export default runner;
