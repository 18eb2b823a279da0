import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { start, TRANSPORTS, wrappers } from "./programs.ts";

const NUMBERS = {
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  ui8: Uint8Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};

const SOURCE = `
  ${wrappers({
    ...Object.fromEntries(
      [...Object.keys(NUMBERS), "f16", "bf16"].flatMap((type) =>
        ["sum", "min", "max"].map((operator) => [`co_${operator}_${type}`, [`memref<?x${type}>`]]),
      ),
    ),
    co_sum_i32_to: ["memref<?xi32>", "i32"],
    co_broadcast_i32: ["memref<?xi32>", "i32"],
    sync_images: ["memref<?xi32>"],
  })}
  func.func private @prif_co_max_character_ui8(memref<*xui8>)
  func.func @last_words(%words: memref<?x?xui8>) -> memref<?x?xui8> {
    %any = memref.cast %words : memref<?x?xui8> to memref<*xui8>
    call @prif_co_max_character_ui8(%any) : (memref<*xui8>) -> ()
    return %words : memref<?x?xui8>
  }
  func.func private @prif_co_sum_i32(memref<*xi32>)
  func.func @section(%m: memref<3x4xi32>) -> memref<3x4xi32> {
    %view = memref.subview %m[2, 1] [2, 2] [-2, 2] : memref<3x4xi32> to memref<2x2xi32, strided<[-8, 2], offset: 9>>
    %any = memref.cast %view : memref<2x2xi32, strided<[-8, 2], offset: 9>> to memref<*xi32>
    call @prif_co_sum_i32(%any) : (memref<*xi32>) -> ()
    return %m : memref<3x4xi32>
  }
  func.func private @prif_form_team_with_index_stat(i64, memref<i64>, i32) -> i32
  func.func private @prif_change_team(i64)
  func.func private @prif_end_team()
  func.func private @prif_this_image() -> i32
  func.func private @prif_num_images_with_team_number(i64) -> i32
  func.func @in_team(%number: i64, %index: i32, %m: memref<?xi32>) -> (i32, i32, i32, memref<?xi32>) {
    %variable = memref.alloca() : memref<i64>
    %stat = call @prif_form_team_with_index_stat(%number, %variable, %index) : (i64, memref<i64>, i32) -> i32
    %zero = arith.constant 0 : i32
    %ok = arith.cmpi eq, %stat, %zero : i32
    %found:2 = scf.if %ok -> (i32, i32) {
      %team = memref.load %variable[] : memref<i64>
      func.call @prif_change_team(%team) : (i64) -> ()
      %any = memref.cast %m : memref<?xi32> to memref<*xi32>
      func.call @prif_co_sum_i32(%any) : (memref<*xi32>) -> ()
      %me = func.call @prif_this_image() : () -> i32
      %one = arith.constant 1 : i64
      %size = func.call @prif_num_images_with_team_number(%one) : (i64) -> i32
      func.call @prif_end_team() : () -> ()
      scf.yield %me, %size : i32, i32
    } else {
      scf.yield %zero, %zero : i32, i32
    }
    return %stat, %found#0, %found#1, %m : i32, i32, i32, memref<?xi32>
  }
  func.func private @prif_sync_all_stat() -> i32
  func.func private @prif_errmsg(memref<*xi8>)
  func.func @unless_stopping(%stops: i1, %text: memref<?xi8>) -> (i32, i32, memref<?xi8>) {
    %stat:2 = scf.if %stops -> (i32, i32) {
      %zero = arith.constant 0 : i32
      scf.yield %zero, %zero : i32, i32
    } else {
      %first = func.call @prif_sync_all_stat() : () -> i32
      %second = func.call @prif_sync_all_stat() : () -> i32
      %any = memref.cast %text : memref<?xi8> to memref<*xi8>
      func.call @prif_errmsg(%any) : (memref<*xi8>) -> ()
      scf.yield %first, %second : i32, i32
    }
    return %stat#0, %stat#1, %text : i32, i32, memref<?xi8>
  }
  func.func private @prif_sync_all()
  func.func @talk(%me: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %lines = arith.constant 150 : index
    vector.print str "image "
    scf.for %turn = %c1 to %c4 step %c1 {
      %mine = arith.cmpi eq, %turn, %me : index
      scf.if %mine {
        scf.for %i = %c0 to %lines step %c1 {
          vector.print %me : index
        }
      }
      func.call @prif_sync_all() : () -> ()
    }
    return
  }`;

const COMBINE = { sum: (x, y) => x + y, min: (x, y) => (x < y ? x : y), max: (x, y) => (x > y ? x : y) };
const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

for (const { transport, isSkipped } of TRANSPORTS)
  describe.skipIf(isSkipped)(`three images on ${transport}`, () => {
    let program: Awaited<ReturnType<typeof start>>;
    beforeAll(async () => {
      program = await start(SOURCE, { count: 3, transport });
    }, 120_000);
    afterAll(() => program.dispose());
    const buffers = async (name, argumentsOf) => (await program.call(name, argumentsOf)).map(([, { data }]) => data);

    test.each(Object.entries(NUMBERS))("reductions of %s, in a note and beyond one", async (type, Class) => {
      for (const length of [0, 3, 37])
        for (const [operator, combine] of Object.entries(COMBINE)) {
          const item = type === "i64" ? (x) => BigInt(x) << 40n : Number;
          const of = (image) => Class.from({ length }, (_, i) => item((((i + 1) * image * 89) % 251) - 120));
          const wanted = of(1).map((x, i) => combine(combine(x, of(2)[i]), of(3)[i]));
          expect(await buffers(`co_${operator}_${type}`, (image) => [of(image)])).toEqual([wanted, wanted, wanted]);
        }
    });

    test.each([1, 20])("%i floats of 16 bits round to even", async (length) => {
      const sum = async (name, bits) =>
        (await buffers(name, (k) => [new Uint16Array(length).fill(bits[k - 1])]))[2].at(-1);
      // 2048 + 1 is a tie that stays, and 2048 + 3 one that goes up to 2052.
      expect(await sum("co_sum_f16", [0x6800, 0x3c00, 0x4200])).toBe(0x6802);
      expect(await sum("co_sum_f16", [0x0001, 0x03ff, 0x8002])).toBe(0x03fe);
      expect(await sum("co_sum_f16", [0x7bff, 0x7bff, 0xbc00])).toBe(0x7c00);
      expect(await sum("co_sum_bf16", [0x3f80, 0x4000, 0xbf00])).toBe(0x4020);
      expect(await sum("co_min_bf16", [0x3f80, 0xc000, 0xbf00])).toBe(0xc000);
    });

    test.each([2, 300_001])("%i values go to one image, or come from one", async (length) => {
      const of = (factor) => Int32Array.from({ length }, (_, i) => (i + 1) * factor);
      const same = (arrays, factors) => arrays.map((array, k) => bytesOf(array).equals(bytesOf(of(factors[k]))));
      expect(same(await buffers("co_sum_i32", (k) => [of(k)]), [6, 6, 6])).toEqual([true, true, true]);
      expect(same(await buffers("co_sum_i32_to", (k) => [of(k), 2]), [1, 6, 3])).toEqual([true, true, true]);
      expect(same(await buffers("co_broadcast_i32", (k) => [of(k), 3]), [3, 3, 3])).toEqual([true, true, true]);
    });

    test.each(["", ".".repeat(40)])("strings compare whole", async (padding) => {
      const words = [
        ["abz", "cab"],
        ["acb", "caa"],
        ["aca", "bzz"],
      ].map((pair) => pair.map((word) => padding + word));
      const encode = (pair) => ({ data: new TextEncoder().encode(pair.join("")), shape: [2, pair[0].length] });
      const results = await program.call("last_words", (image) => [encode(words[image - 1])]);
      expect(results.map(({ data }) => bytesOf(data).toString())).toEqual(Array(3).fill(`${padding}acb${padding}cab`));
    });

    test("a section leaves the elements between alone", async () => {
      const [, { data }] = await program.call("section", (image) => [new Int32Array(12).fill(image)]);
      expect([...data]).toEqual([2, 6, 2, 6, 2, 2, 2, 2, 2, 6, 2, 6]);
    });

    test("a team has its own order and its own collectives", async () => {
      const places = [
        [1, 2],
        [7, 1],
        [1, 1],
      ];
      const results = await program.call("in_team", (k) => [...places[k - 1], new Int32Array(50).fill(10 ** k)]);
      expect(results.map(([stat, me, size, { data }]) => [stat, me, size, data[49]])).toEqual([
        [0, 2, 2, 1010],
        [0, 1, 2, 100],
        [0, 1, 2, 1010],
      ]);
    });

    test("an index that two images ask for is an error on all", async () => {
      const results = await program.call("in_team", (image) => [image === 2 ? 2 : 1, 1, new Int32Array(1)]);
      expect(results.map(([stat]) => stat)).toEqual([201, 201, 201]);
    });

    test("a stopped image is reported each time, and is back for the next call", async () => {
      const results = await program.call("unless_stopping", (image) => [image === 2, new Int8Array(46)]);
      expect(results.map(([first, second]) => [first, second])).toEqual([
        [104, 104],
        [0, 0],
        [104, 104],
      ]);
      expect(bytesOf(results[0][2].data).toString()).toBe("'sync all' needs image 2, which has stopped   ");
      expect((await program.exports.unless_stopping(false, new Int8Array(1))).map(([stat]) => stat)).toEqual([0, 0, 0]);
    });

    test("sync images tells of a stopped partner, a number out of range and a repeated one", async () => {
      const stats = async (...sets) =>
        (await program.call("sync_images", (image) => [Int32Array.from(sets[image - 1])])).map(([stat]) => stat);
      expect(await stats([2, 3], [1, 2], [1])).toEqual([0, 0, 0]);
      expect(await stats([2, 3], [1], [])).toEqual([104, 0, 0]);
      expect(await stats([4], [0], [1, 1])).toEqual([201, 201, 201]);
    });

    test("lines stay whole, and in the order of the barriers between them", async () => {
      await program.call("talk", (image) => [image]);
      expect(program.printed.join("")).toBe([1, 2, 3].map((k) => `image ${`${k}\n`.repeat(150)}`).join(""));
    });
  });
