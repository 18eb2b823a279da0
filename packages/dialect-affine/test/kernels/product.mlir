// Sizes that leave a remainder after each tile and vector.
func.func @kernel(%A: memref<203x301xf32>, %B: memref<301x405xf32>, %C: memref<203x405xf32>) {
  affine.for %i = 0 to 203 {
    affine.for %j = 0 to 405 {
      affine.for %k = 0 to 301 {
        %0 = affine.load %C[%i, %j] : memref<203x405xf32>
        %1 = affine.load %A[%i, %k] : memref<203x301xf32>
        %2 = affine.load %B[%k, %j] : memref<301x405xf32>
        %3 = arith.mulf %1, %2 : f32
        %4 = arith.addf %0, %3 : f32
        affine.store %4, %C[%i, %j] : memref<203x405xf32>
      }
    }
  }
  return
}
