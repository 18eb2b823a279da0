import { affine } from "@terrace-ir/dialect-affine";
import { constantTripCount, For, Store } from "@terrace-ir/dialect-affine/affine";
import { Legality, outermostLoops, perfectNest } from "@terrace-ir/dialect-affine/analysis";
import { distribute, interchange, skew, unrollFully } from "@terrace-ir/dialect-affine/transforms";
import { runMlir } from "@terrace-ir/harness";
import { Context, collect, parseModule, printOp, SourceFile, verify } from "@terrace-ir/ir-core";
import { expect, test } from "vitest";

const parse = (text) => parseModule(new Context(affine), new SourceFile("test.mlir", text));

const WAVE = `memref.global @m : memref<3x4xi32> = dense<[[1, 2, 3, 4], [0, 0, 0, 5], [0, 0, 0, 6]]>
func.func @main() {
  %m = memref.get_global @m : memref<3x4xi32>
  affine.for %i = 1 to 3 {
    affine.for %j = 0 to 3 {
      %x = affine.load %m[%i - 1, %j + 1] : memref<3x4xi32>
      affine.store %x, %m[%i, %j] : memref<3x4xi32>
    }
  }
  %row = affine.vector_load %m[2, 0] : memref<3x4xi32>, vector<4xi32>
  vector.print %row : vector<4xi32>
  return
}`;

test("skewing makes an interchange legal, and the result stays", async () => {
  const module = parse(WAVE);
  const legality = new Legality(module);
  const band = perfectNest(outermostLoops(module)[0]);
  expect(legality.permute(band, [1, 0])?.reason).toContain("(1, -1)");
  skew(band[0], band[1], 1);
  expect(legality.permute(band, [1, 0])).toBeUndefined();
  expect(constantTripCount(interchange(band, [1, 0])[0])).toBe(4);
  verify(module);
  expect(await runMlir(printOp(module), { optimize: 0 })).toBe("( 3, 4, 5, 6 )\n");
});

test("a store cannot be distributed away from the load that feeds it", () => {
  const module = parse(WAVE);
  const [, inner] = collect(module, For);
  const [load, store] = inner.region.entry.operations;
  expect(new Legality(module).distribute(inner, [[load], [store]])?.reason).toContain("is used in another group");
  expect(() => distribute(inner, [[load]])).toThrow("must be in a group");
});

test("unrolling stops at its limit", () => {
  const copies = (trips) => {
    const module = parse(`func.func @f(%m: memref<?xindex>) {
      affine.for %i = 0 to ${trips} { affine.store %i, %m[%i] : memref<?xindex> }
      return
    }`);
    return [unrollFully(collect(module, For)[0]), collect(module, Store).length];
  };
  expect([copies(5), copies(1e9)]).toEqual([
    [true, 5],
    [false, 1],
  ]);
});
