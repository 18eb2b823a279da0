// C = alpha * A * B + beta * C, as plain loops. `terrace explain examples/gemm.mlir` tells what -O3 makes of them.
func.func @gemm(%alpha: f32, %beta: f32, %a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %c, %c0 : memref<?x?xf32>
  %columns = memref.dim %c, %c1 : memref<?x?xf32>
  %depth = memref.dim %a, %c1 : memref<?x?xf32>
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      %old = affine.load %c[%i, %j] : memref<?x?xf32>
      %scaled = arith.mulf %beta, %old : f32
      affine.store %scaled, %c[%i, %j] : memref<?x?xf32>
      affine.for %k = 0 to %depth {
        %x = affine.load %a[%i, %k] : memref<?x?xf32>
        %y = affine.load %b[%k, %j] : memref<?x?xf32>
        %weighted = arith.mulf %alpha, %x : f32
        %product = arith.mulf %weighted, %y : f32
        %partial = affine.load %c[%i, %j] : memref<?x?xf32>
        %sum = arith.addf %partial, %product : f32
        affine.store %sum, %c[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}

// A square matrix whose element (i, j) is (i * j + seed) mod 7.
func.func private @sample(%size: index, %seed: index) -> memref<?x?xf32> {
  %c7 = arith.constant 7 : index
  %m = memref.alloc(%size, %size) : memref<?x?xf32>
  affine.for %i = 0 to %size {
    affine.for %j = 0 to %size {
      %product = arith.muli %i, %j : index
      %sum = arith.addi %product, %seed : index
      %rest = arith.remui %sum, %c7 : index
      %integer = arith.index_cast %rest : index to i32
      %element = arith.sitofp %integer : i32 to f32
      affine.store %element, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return %m : memref<?x?xf32>
}

// Multiplies two matrices of 512 by 512, and prints four elements of the result.
func.func @main() {
  %size = arith.constant 512 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = call @sample(%size, %c1) : (index, index) -> memref<?x?xf32>
  %b = call @sample(%size, %c2) : (index, index) -> memref<?x?xf32>
  %c = call @sample(%size, %c3) : (index, index) -> memref<?x?xf32>
  %alpha = arith.constant 1.5 : f32
  %beta = arith.constant 0.5 : f32
  call @gemm(%alpha, %beta, %a, %b, %c) : (f32, f32, memref<?x?xf32>, memref<?x?xf32>, memref<?x?xf32>) -> ()
  %corner = affine.vector_load %c[510, 0] : memref<?x?xf32>, vector<4xf32>
  vector.print %corner : vector<4xf32>
  memref.dealloc %a : memref<?x?xf32>
  memref.dealloc %b : memref<?x?xf32>
  memref.dealloc %c : memref<?x?xf32>
  return
}
