import { runMlir } from "@terrace-ir/harness";
import { dialects } from "@terrace-ir/preset";
import { checkMlir } from "@terrace-ir/testing";
import { expect, test } from "vitest";

const MATRIX = "memref<?x?xf32>";

/** A program that fills three matrices, calls a kernel at each list of sizes, and prints a hash of the third. */
const program = (kernel, sizes) => `
func.func @kernel(%a: ${MATRIX}, %b: ${MATRIX}, %c: ${MATRIX}, %m: index, %n: index, %k: index) {
  %half = arith.constant 0.5 : f32
  ${kernel}
  return
}
func.func private @matrix(%rows: index, %columns: index) -> ${MATRIX} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %matrix = memref.alloc(%rows, %columns) : ${MATRIX}
  scf.for %i = %zero to %rows step %one {
    scf.for %j = %zero to %columns step %one {
      %mixed = affine.apply affine_map<(i, j) -> ((i * 7 + j * 13) mod 29)>(%i, %j)
      %whole = arith.index_cast %mixed : index to i32
      %real = arith.sitofp %whole : i32 to f32
      %root = math.sqrt %real : f32
      memref.store %root, %matrix[%i, %j] : ${MATRIX}
    }
  }
  return %matrix : ${MATRIX}
}
func.func private @try(%m: index, %n: index, %k: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %prime = arith.constant 31 : i32
  %a = call @matrix(%m, %k) : (index, index) -> ${MATRIX}
  %b = call @matrix(%k, %n) : (index, index) -> ${MATRIX}
  %c = call @matrix(%m, %n) : (index, index) -> ${MATRIX}
  call @kernel(%a, %b, %c, %m, %n, %k) : (${MATRIX}, ${MATRIX}, ${MATRIX}, index, index, index) -> ()
  %all = scf.for %i = %zero to %m step %one iter_args(%outer = %prime) -> i32 {
    %row = scf.for %j = %zero to %n step %one iter_args(%hash = %outer) -> i32 {
      %x = memref.load %c[%i, %j] : ${MATRIX}
      %bits = arith.bitcast %x : f32 to i32
      %scaled = arith.muli %hash, %prime : i32
      %next = arith.addi %scaled, %bits : i32
      scf.yield %next : i32
    }
    scf.yield %row : i32
  }
  vector.print %all : i32
  return
}
func.func @main() {
  ${sizes.map((size, i) => `${size.map((n, d) => `%s${i}_${d} = arith.constant ${n} : index`).join("\n")}\ncall @try(%s${i}_0, %s${i}_1, %s${i}_2) : (index, index, index) -> ()`).join("\n")}
  return
}`;

const SIZES = [
  [131, 37, 19],
  [1, 1, 1],
  [5, 4, 0],
  [0, 4, 4],
];

/** Holds the mapped program against CHECK lines, and its results against those of the loops. */
async function expectMapped(flags, kernel, checks, sizes = SIZES) {
  const source = program(kernel, sizes);
  const [mapped] = checkMlir(`// RUN: ${flags}\n${checks}\n// CHECK-LABEL: func.func private @matrix\n${source}`, {
    dialects,
  });
  expect(await runMlir(mapped, { optimize: 0, check: true })).toBe(await runMlir(source, { optimize: 0 }));
}

const product = `
  %x = affine.load %a[%i, %l] : ${MATRIX}
  %y = affine.load %b[%l, %j] : ${MATRIX}
  %p = arith.mulf %x, %y : f32`;
const accumulate = (value) => `
  %old = affine.load %c[%i, %j] : ${MATRIX}
  %new = arith.addf %old, ${value} : f32
  affine.store %new, %c[%i, %j] : ${MATRIX}`;

test("a product is distributed, and tiled into workgroup memory and registers", () =>
  expectMapped(
    "--gpu-map-loops",
    `affine.for %i = 0 to %m {
       affine.for %j = 0 to %n { ${accumulate("%half")} }
       affine.for %l = 0 to %k { affine.for %j = 0 to %n { ${product} ${accumulate("%p")} } }
     }`,
    `// CHECK: gpu.launch
     // CHECK: gpu.launch {{.*}} workgroup({{.*}}memref<8x132xf32, #gpu.address_space<workgroup>>
     // CHECK: gpu.barrier
     // CHECK-COUNT-64: arith.mulf
     // CHECK: gpu.barrier`,
  ));

test("a carried sum is tiled with the ops around its loop", () =>
  expectMapped(
    "--gpu-map-loops",
    `affine.for %i = 0 to %m { affine.for %j = 0 to %n {
       %start = affine.load %c[%i, %j] : ${MATRIX}
       %sum = affine.for %l = 1 to %k step 2 iter_args(%s = %start) -> f32 { ${product}
         %t = arith.addf %s, %p : f32
         affine.yield %t : f32
       }
       ${accumulate("%sum")}
     } }`,
    "// CHECK: gpu.launch {{.*}} workgroup(",
  ));

test("many operands get tiles with fewer elements than the workgroup has invocations", () => {
  const terms = Array.from(
    { length: 14 },
    (_, t) => `${product.replace(/%([xyp])\b/g, `%$1${t}`)}
    %r${t} = math.sqrt %p${t} : f32
    %s${t + 1} = arith.addf %s${t}, %r${t} : f32`,
  );
  return expectMapped(
    "--gpu-map-loops",
    `affine.for %i = 0 to %m { affine.for %j = 0 to %n { affine.for %l = 0 to %k {
       %s0 = affine.load %c[%i, %j] : ${MATRIX}
       ${terms.join("")}
       affine.store %s14, %c[%i, %j] : ${MATRIX}
     } } }`,
    "// CHECK: gpu.launch {{.*}} workgroup({{.*}}memref<4x36xf32",
    [[33, 5, 6]],
  );
});

test("the unit-stride loop goes to thread x, wherever it stands", () =>
  expectMapped(
    "--gpu-map-loops --canonicalize",
    `affine.for %j = 0 to %n { affine.for %i = 0 to %m { ${accumulate("%half")} } }`,
    `// CHECK: threads(%[[X:[^,]*]], %[[Y:[^,]*]],
     // CHECK: %[[COLUMN:.*]] = arith.addi %{{.*}}, %[[X]]
     // CHECK: %[[ROW:.*]] = arith.addi %{{.*}}, %[[Y]]
     // CHECK: memref.store %{{.*}}[%[[ROW]], %[[COLUMN]]]`,
  ));

test("a triangle is mapped as its box", () =>
  expectMapped(
    "--gpu-map-loops",
    `affine.for %i = 0 to %m { affine.for %j = affine_map<(i) -> (i)>(%i) to %n { ${accumulate("%half")} } }`,
    "// CHECK: gpu.launch\n// CHECK-NOT: scf.for",
  ));

test("a loop that carries a dependence stays on the host", () =>
  expectMapped(
    "--gpu-map-loops",
    `affine.for %i = 1 to %m { affine.for %j = 1 to %n {
       %above = affine.load %c[%i - 1, %j - 1] : ${MATRIX}
       ${accumulate("%above")}
     } }`,
    "// CHECK: affine.for\n// CHECK: gpu.launch",
  ));

const COUNT = `
  %x = affine.load %a[%i, %l] : ${MATRIX}
  %y = math.floor %x : f32
  %old = affine.load %c[0, 0] : ${MATRIX}
  %new = arith.addf %old, %y : f32
  affine.store %new, %c[0, 0] : ${MATRIX}`;
const SUM = `affine.for %i = 0 to %m { affine.for %l = 0 to %k { ${COUNT} } }`;

test("a float sum is mapped only where it may be reordered", async () => {
  await expectMapped("--gpu-map-loops", SUM, "// CHECK-NOT: gpu.launch");
  await expectMapped("--gpu-map-loops=reorder-floats", SUM, "// CHECK-COUNT-2: gpu.all_reduce add");
});

test.each([
  `affine.for %i = 0 to %m iter_args(%s = %half) -> f32 {
     %x = affine.load %a[%i, 0] : ${MATRIX}
     %t = arith.maximumf %s, %x : f32
     affine.yield %t : f32
   }`,
  `affine.parallel (%i, %l) = (0, 0) to (symbol(%m), symbol(%k)) reduce ("maximumf") -> f32 {
     %x = affine.load %a[%i, %l] : ${MATRIX}
     affine.yield %x : f32
   }`,
  `scf.parallel (%i, %l) = (%zero, %zero) to (%m, %k) step (%one, %one) init (%half) -> f32 {
     %x = memref.load %a[%i, %l] : ${MATRIX}
     scf.reduce(%x : f32) {
     ^bb0(%s: f32, %t: f32):
       %u = arith.maximumf %s, %t : f32
       scf.reduce.return %u : f32
     }
   }`,
])("a reduction takes two kernels (%#)", (loop) =>
  expectMapped(
    "--gpu-map-loops",
    `%zero = arith.constant 0 : index
     %one = arith.constant 1 : index
     %most = ${loop}
     affine.store %most, %c[0, 0] : ${MATRIX}`,
    "// CHECK-COUNT-2: gpu.all_reduce maximumf",
    [
      [700, 1, 3],
      [1, 1, 1],
    ],
  ),
);

test("marked parallel loops become a launch, with a guard for the last tile", () =>
  expectMapped(
    "--gpu-map-parallel-loops --convert-parallel-loops-to-gpu",
    `%zero = arith.constant 0 : index
     %one = arith.constant 1 : index
     %tile = arith.constant 8 : index
     scf.parallel (%i, %start) = (%zero, %zero) to (%m, %n) step (%one, %tile) {
       %width = affine.min affine_map<(n, start) -> (8, n - start)>(%n, %start)
       scf.parallel (%offset) = (%zero) to (%width) step (%one) {
         %j = arith.addi %start, %offset : index
         memref.store %half, %c[%i, %j] : ${MATRIX}
       }
     }`,
    `// CHECK: gpu.launch {{.*}} threads({{.*}} = %c8
     // CHECK: scf.if
     // CHECK-NOT: scf.parallel`,
  ));

test("an affine nest becomes a launch only if it is parallel", () =>
  expectMapped(
    "--convert-affine-for-to-gpu",
    `affine.for %i = 0 to %m { affine.for %j = 0 to %n { ${accumulate("%half")} } }
     affine.for %i = 1 to %m { affine.for %j = 0 to %n {
       %above = affine.load %c[%i - 1, %j] : ${MATRIX}
       ${accumulate("%above")}
     } }`,
    "// CHECK: gpu.launch\n// CHECK: affine.for\n// CHECK-NEXT: affine.for\n// CHECK-NOT: gpu.launch",
  ));
