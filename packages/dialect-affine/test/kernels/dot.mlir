// A sum of floats, whose order matters.
func.func @kernel(%X: memref<100003xf32>, %Y: memref<100003xf32>, %S: memref<1xf32>) {
  affine.for %i = 0 to 100003 {
    %0 = affine.load %S[0] : memref<1xf32>
    %1 = affine.load %X[%i] : memref<100003xf32>
    %2 = affine.load %Y[%i] : memref<100003xf32>
    %3 = arith.mulf %1, %2 : f32
    %4 = arith.addf %0, %3 : f32
    affine.store %4, %S[0] : memref<1xf32>
  }
  return
}
