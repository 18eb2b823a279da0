// The squared distance from each of 1,000 points to each of 1,200.
func.func @kernel(%X: memref<1000x64xf32>, %Y: memref<1200x64xf32>, %D: memref<1000x1200xf32>) {
  affine.for %i = 0 to 1000 {
    affine.for %j = 0 to 1200 {
      affine.for %k = 0 to 64 {
        %0 = affine.load %X[%i, %k] : memref<1000x64xf32>
        %1 = affine.load %Y[%j, %k] : memref<1200x64xf32>
        %2 = arith.subf %0, %1 : f32
        %3 = affine.load %D[%i, %j] : memref<1000x1200xf32>
        %4 = arith.mulf %2, %2 : f32
        %5 = arith.addf %3, %4 : f32
        affine.store %5, %D[%i, %j] : memref<1000x1200xf32>
      }
    }
  }
  return
}
