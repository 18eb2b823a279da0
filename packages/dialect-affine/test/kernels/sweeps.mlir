// Two sweeps in each time step, over more than a cache holds.
func.func @kernel(%A: memref<1500x1500xf32>, %B: memref<1500x1500xf32>) {
  affine.for %t = 0 to 17 {
    affine.for %i = 1 to 1499 {
      affine.for %j = 1 to 1499 {
        %0 = affine.load %A[%i - 1, %j] : memref<1500x1500xf32>
        %1 = affine.load %A[%i + 1, %j] : memref<1500x1500xf32>
        %2 = arith.addf %0, %1 : f32
        %3 = affine.load %A[%i, %j - 1] : memref<1500x1500xf32>
        %4 = arith.addf %2, %3 : f32
        %5 = affine.load %A[%i, %j + 1] : memref<1500x1500xf32>
        %6 = arith.addf %4, %5 : f32
        %7 = arith.constant 0.25 : f32
        %8 = arith.mulf %6, %7 : f32
        affine.store %8, %B[%i, %j] : memref<1500x1500xf32>
      }
    }
    affine.for %i = 1 to 1499 {
      affine.for %j = 1 to 1499 {
        %9 = affine.load %B[%i - 1, %j] : memref<1500x1500xf32>
        %10 = affine.load %B[%i + 1, %j] : memref<1500x1500xf32>
        %11 = arith.addf %9, %10 : f32
        %12 = affine.load %B[%i, %j - 1] : memref<1500x1500xf32>
        %13 = arith.addf %11, %12 : f32
        %14 = affine.load %B[%i, %j + 1] : memref<1500x1500xf32>
        %15 = arith.addf %13, %14 : f32
        %16 = arith.constant 0.25 : f32
        %17 = arith.mulf %15, %16 : f32
        affine.store %17, %A[%i, %j] : memref<1500x1500xf32>
      }
    }
  }
  return
}
