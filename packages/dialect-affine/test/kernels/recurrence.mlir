// Each element needs its neighbours above and to the left.
func.func @kernel(%A: memref<403x1001xf32>) {
  affine.for %i = 1 to 403 {
    affine.for %j = 1 to 1001 {
      %0 = affine.load %A[%i - 1, %j] : memref<403x1001xf32>
      %1 = affine.load %A[%i, %j - 1] : memref<403x1001xf32>
      %2 = arith.addf %0, %1 : f32
      %3 = affine.load %A[%i, %j] : memref<403x1001xf32>
      %4 = arith.addf %2, %3 : f32
      %5 = arith.constant 3.0 : f32
      %6 = arith.divf %4, %5 : f32
      affine.store %6, %A[%i, %j] : memref<403x1001xf32>
    }
  }
  return
}
