import type { Descriptor, Host } from "@terrace-ir/dialect-std/abi";

const RAMP = ".:-=+*#%@";

export default (host: Host) => ({
  paint_show({ aligned, offset, sizes: [, rows, columns] }: Descriptor): void {
    const plane = rows * columns;
    const data = new Float32Array(host.buffer, aligned + 4 * offset, 3 * plane);
    for (let i = 0; i < plane; i++) {
      const light = (data[i] + data[plane + i] + data[2 * plane + i]) / 3;
      host.write(RAMP[Math.round(light * (RAMP.length - 1))] ?? "?");
      if ((i + 1) % columns === 0) host.write("\n");
    }
  },
});
