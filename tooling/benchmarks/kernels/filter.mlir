// A filter of 64 taps over a million samples.
func.func @kernel(%X: memref<1000063xf32>, %H: memref<64xf32>, %Y: memref<1000000xf32>) {
  affine.for %i = 0 to 1000000 {
    affine.for %k = 0 to 64 {
      %0 = affine.load %Y[%i] : memref<1000000xf32>
      %1 = affine.load %H[%k] : memref<64xf32>
      %2 = affine.load %X[%i + %k] : memref<1000063xf32>
      %3 = arith.mulf %1, %2 : f32
      %4 = arith.addf %0, %3 : f32
      affine.store %4, %Y[%i] : memref<1000000xf32>
    }
  }
  return
}
