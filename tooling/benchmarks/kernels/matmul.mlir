// C += A * B.
func.func @kernel(%A: memref<1024x1024xf32>, %B: memref<1024x1024xf32>, %C: memref<1024x1024xf32>) {
  affine.for %i = 0 to 1024 {
    affine.for %j = 0 to 1024 {
      affine.for %k = 0 to 1024 {
        %0 = affine.load %C[%i, %j] : memref<1024x1024xf32>
        %1 = affine.load %A[%i, %k] : memref<1024x1024xf32>
        %2 = affine.load %B[%k, %j] : memref<1024x1024xf32>
        %3 = arith.mulf %1, %2 : f32
        %4 = arith.addf %0, %3 : f32
        affine.store %4, %C[%i, %j] : memref<1024x1024xf32>
      }
    }
  }
  return
}
