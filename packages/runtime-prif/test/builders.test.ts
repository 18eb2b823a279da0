import { arith, func, memref } from "@terrace-ir/dialect-std";
import { Builder, DYNAMIC, FunctionType, i1, i32, MemRefType, parseModule } from "@terrace-ir/ir-core";
import { compile, imageCalls } from "@terrace-ir/preset";
import { expect, test } from "vitest";

/** A module with one function, from a list to that list. */
const building = (element, body) => (context) => {
  const module = parseModule(context, "");
  const list = MemRefType.get([DYNAMIC], element);
  const head = { name: "run", type: FunctionType.get([list], [list]) };
  func.define(new Builder(context).atEnd(module.regions[0].entry), head, (b, [values]) => {
    body(b, imageCalls(module), values);
    return [values];
  });
  return module;
};

test("a module that TypeScript builds runs on images", async () => {
  const source = building(i32, (b, calls, values) => {
    const item = (k) => memref.subview(b, values, { offsets: [k], sizes: [1], strides: [1] });
    for (const k of [0, 1, 2, 3]) memref.store(b, calls.thisImage(b), values, [k]);
    calls.coSum(b, item(0));
    calls.syncAll(b);
    calls.coMin(b, item(1));
    calls.coMax(b, item(2), arith.constant(b, i32, 1));
    calls.syncImages(b);
    calls.coBroadcast(b, item(3), calls.numImages(b));
  });
  const program = await compile(source, { images: 3 });
  const results = await program.exports.run(new Int32Array(4));
  await program.dispose();
  expect(results.map(({ data }) => [...data])).toEqual([
    [6, 1, 3, 3],
    [6, 1, 2, 3],
    [6, 1, 3, 3],
  ]);
});

test("a collective refuses elements that it cannot combine", async () => {
  const source = building(i1, (b, { coSum }, values) => coSum(b, values));
  await expect(compile(source, { images: 2 })).rejects.toThrow("collectives take integers and floats");
});
