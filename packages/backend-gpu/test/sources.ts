export const MATMUL = `func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}`;

export const SUM = `func.func @sum(%a: memref<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %a, %c0 : memref<?xf32>
  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %sum : f32
}`;

const sweep = (from, to) => `affine.for %i = 1 to 39 { affine.for %j = 1 to 49 {
  %up = affine.load ${from}[%i - 1, %j] : memref<40x50xf32>
  %right = affine.load ${from}[%i, %j + 1] : memref<40x50xf32>
  %x = arith.subf %up, %right : f32
  affine.store %x, ${to}[%i, %j] : memref<40x50xf32>
} }`;

export const STENCIL = `func.func @steps(%a: memref<40x50xf32>, %b: memref<40x50xf32>, %count: index) {
  affine.for %step = 0 to %count { ${sweep("%a", "%b")} ${sweep("%b", "%a")} }
  return
}`;

export const SHIFT = `func.func @shift(%from: memref<?xf32>, %to: memref<?xf32>, %by: f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %to, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %x = affine.load %from[%i] : memref<?xf32>
    %y = arith.addf %x, %by : f32
    affine.store %y, %to[%i] : memref<?xf32>
  }
  return
}
func.func @copy(%from: memref<?xf32>, %to: memref<?xf32>) {
  memref.copy %from, %to : memref<?xf32> to memref<?xf32>
  return
}
func.func @bump_first(%a: memref<?xf32>) {
  %x = affine.load %a[0] : memref<?xf32>
  %y = arith.addf %x, %x : f32
  affine.store %y, %a[0] : memref<?xf32>
  return
}`;

/** Prints the size of a subgroup, the sum of the numbers up to 104, and that of the odd lanes of the first subgroup. */
export const REDUCTIONS = `func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c105 = arith.constant 105 : index
  %out = memref.alloc() : memref<3xi32>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %c105, %sy = %c1, %sz = %c1) {
    %n = arith.index_cast %t : index to i32
    %sum = gpu.all_reduce add %n uniform {} : (i32) -> i32
    %odd = arith.trunci %n : i32 to i1
    scf.if %odd {
      %some = gpu.subgroup_reduce add %n : (i32) -> i32
      %isFirst = arith.cmpi eq, %t, %c1 : index
      scf.if %isFirst {
        %lanes = gpu.subgroup_size : index
        %size = arith.index_cast %lanes : index to i32
        %all = vector.from_elements %size, %sum, %some : vector<3xi32>
        vector.store %all, %out[%c0] : memref<3xi32>, vector<3xi32>
      }
    }
    gpu.terminator
  }
  %all = vector.load %out[%c0] : memref<3xi32>, vector<3xi32>
  vector.print %all : vector<3xi32>
  return
}`;
