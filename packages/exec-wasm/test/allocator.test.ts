import { Random } from "@terrace-ir/generators";
import { expect, test } from "vitest";
import { start } from "./program.ts";

const EMPTY = "func.func @nothing() { return }";

test("blocks are aligned, never overlap, and merge again when all are freed", async () => {
  const { host } = await start(EMPTY);
  const first = host.alloc(1 << 24);
  host.free(first);
  const random = new Random(3);
  const live = [];
  const release = ({ address, size, mark }) => {
    expect(new Uint8Array(host.buffer, address, size).every((byte) => byte === mark)).toBe(true);
    host.free(address);
  };
  for (let step = 0; step < 20_000; step++) {
    if (live.length > 0 && random.chance(live.length / 300)) {
      release(live.splice(random.integer(0, live.length - 1), 1)[0]);
      continue;
    }
    const [size, alignment] = [random.integer(0, 2 ** random.integer(0, 13)), random.pick([1, 16, 64, 4096])];
    const address = host.alloc(size, alignment);
    expect(address % Math.max(alignment, 16)).toBe(0);
    new Uint8Array(host.buffer, address, size).fill(step & 0xff);
    live.push({ address, size, mark: step & 0xff });
  }
  live.forEach(release);
  expect(host.alloc(1 << 24)).toBe(first);
});

test("buffers that keep growing reuse what was freed", async () => {
  const { host } = await start(EMPTY);
  let previous = 0;
  for (let size = 1 << 16; size < 1 << 23; size += 4099) {
    const address = host.alloc(size);
    host.free(previous);
    previous = address;
  }
  expect(host.buffer.byteLength).toBeLessThan(6 << 23);
});

test("memory above 2 GiB works, and its end is an error that the program survives", async () => {
  const program = await start(`func.func @last(%m: memref<4xi32>) -> i32 {
    %c3 = arith.constant 3 : index
    %x = memref.load %m[%c3] : memref<4xi32>
    return %x : i32
  }`);
  program.host.alloc(3 * 2 ** 30);
  expect(() => program.alloc("f64", [2 ** 27])).toThrow("out of memory: cannot allocate 1073741824 bytes");
  const array = program.alloc("i32", [4]);
  array.data[3] = 9;
  expect(array.address).toBeGreaterThan(2 ** 31);
  expect(program.exports.last(array)).toBe(9);
  array.dispose();
});
